"""Every party route, for a game master, a member, a former member, a stranger and a visitor."""

import re
from random import Random

import pytest
from django.db import transaction
from django.test import Client

from characters.models import Character, Member, Party
from characters.parties import loot, membership, urls
from characters.parties.tests.table import HTMX, everything, item_id, npc_in, seat_in, stock
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from inventory.models import LedgerLine, MerchantKind, SettlementSize
from inventory.services.merchants import roll_merchant

TABLE, GAME_MASTER, ANN, NOBODY = {"game master", "ann", "bo"}, {"game master"}, {"ann"}, set()
ROUTES = [
    ("get", "{party}", {}, TABLE),
    ("get", "{party}poll/", {}, TABLE),
    ("post", "{party}split/", {}, TABLE),
    ("post", "{party}sell-and-split/", {"item": "{torch}", "accept": "sure-1-0"}, TABLE),
    ("get", "{party}takings/", {}, GAME_MASTER),
    ("get", "{stash}many/", {}, TABLE),
    ("post", "{stash}items/{torch}/want/", {"to": "{pack}"}, ANN),
    ("post", "{party}put/", {"pack": "{pack}", "item": "{armor}"}, ANN),
    ("post", "{party}coins/", {"pack": "{pack}", "amount": "1", "direction": "take"}, ANN),
    ("post", "{party}members/{ann}/leave/", {}, GAME_MASTER | ANN),
    ("post", "{party}invitation/", {}, GAME_MASTER),
    ("post", "{party}rename/", {"name": "Ours"}, GAME_MASTER),
    ("post", "{party}close/", {}, GAME_MASTER),
    ("post", "{party}award/coins/", {"to": "{ann}", "amount": "5"}, GAME_MASTER),
    ("post", "{party}award/xp/", {"to": "{ann}", "xp": "5"}, GAME_MASTER),
    ("post", "{party}roll/", {"roll": "will"}, GAME_MASTER),
    ("post", "{party}time/", {"rest": "1"}, GAME_MASTER),
    ("post", "{party}variants/", {"own": "1"}, GAME_MASTER),
    ("post", "{party}store/", {"store": "closed"}, GAME_MASTER),
    ("post", "{party}notes/", {"text": "A clue"}, TABLE),
    ("post", "{party}notes/{note}/", {"remove": "1"}, {"game master", "ann"}),
    ("post", "{party}hoard/", {"level": "3"}, GAME_MASTER),
    ("post", "{party}hoard/{hoard}/drop/", {}, GAME_MASTER),
    ("post", "{party}hoard/{hoard}/discard/", {}, GAME_MASTER),
    ("post", "{party}merchants/open/", {"merchant": "{merchant}"}, GAME_MASTER),
    ("post", "{party}merchants/{merchant}/close/", {}, GAME_MASTER),
    ("post", "/parties/stashes/{stash_id}/delete/", {}, NOBODY),
    ("get", "/parties/sheets/{ann}/poll/", {}, GAME_MASTER | ANN),
    ("get", "{stash}history/", {}, TABLE),
    ("post", "{stash}items/{torch}/take/", {"to": "{pack}"}, GAME_MASTER | ANN),
    ("post", "{stash}items/{torch}/rename/", {"name": "Brand"}, GAME_MASTER),
    ("post", "{stash}coins/", {"amount": "5"}, GAME_MASTER),
    ("post", "{stash}loot/add/", {"type": "dagger"}, GAME_MASTER),
    ("get", "/characters/{ann}/", {}, GAME_MASTER | ANN),
    ("post", "/characters/{ann}/play/xp/", {"amount": "5"}, ANN),
    ("post", "/inventories/{pack}/items/{armor}/equip/", {}, ANN),
    ("post", "/inventories/{pack}/items/{armor}/take/", {"to": "{stash_id}"}, NOBODY),
    ("post", "/inventories/{pack}/coins/", {"amount": "5", "direction": "remove"}, ANN),
    ("post", "/inventories/{pack}/loot/add/", {"type": "dagger"}, GAME_MASTER | ANN),
    ("get", "/characters/{npc}/", {}, GAME_MASTER),
    ("get", "/inventories/{pack}/trade/?with={npc_pack}", {}, NOBODY),
    ("get", "/merchants/{merchant}/", {}, GAME_MASTER),
]


def state():
    characters = list(Character.objects.order_by("pk").values_list("play", flat=True))
    parties = list(Party.objects.values_list("name", "invitation", "hoard", "merchants"))
    return everything(), characters, parties, Member.objects.count(), LedgerLine.objects.count()


@pytest.mark.parametrize(("method", "address", "data", "allowed"), ROUTES, ids=[route[1] for route in ROUTES])
def test_only_those_allowed_get_through(party, ann, bo, stranger, client_for, method, address, data, allowed):
    former = seat_in(party, CharacterFactory())
    membership.leave(former.owner, former)
    stock(party, Gear(type="torch", name="Torch"), gp=10)
    npc = npc_in(party)
    merchant = roll_merchant(
        party.game_master, MerchantKind.objects.first(), SettlementSize.objects.first(), Random(1)
    )
    party.merchants.add(merchant)
    names = {
        "party": party.get_absolute_url(),
        "stash": party.stash.get_absolute_url(),
        "stash_id": party.stash_id,
        "ann": ann.pk,
        "pack": ann.inventory_id,
        "armor": item_id(ann.inventory_id, "Breastplate"),
        "torch": item_id(party.stash_id, "Torch"),
        "hoard": loot.new_hoard(party, 5, Random(1)).pk,
        "note": party.notes.create(writer=ann, who=ann.name, text="A debt").pk,
        "merchant": merchant.pk,
        "npc": npc.pk,
        "npc_pack": npc.inventory_id,
    }
    users = {
        "game master": party.game_master,
        "ann": ann.owner,
        "bo": bo.owner,
        "former member": former.owner,
        "stranger": stranger,
    }
    sent = {name: value.format(**names) for name, value in data.items()}
    for role, client in [("visitor", Client()), *((role, client_for(user)) for role, user in users.items())]:
        before = state()
        with transaction.atomic():
            status = getattr(client, method)(address.format(**names), sent or None, headers=HTMX).status_code
            if role in allowed:
                assert status in (200, 302), role
            else:
                assert status in ((403, 404, 409) if role in TABLE else (404,)), role
                assert state() == before, role
            transaction.set_rollback(True)


def test_no_route_of_the_party_page_is_left_out():
    tried = {re.sub(r"{\w+}", "*", address) for _, address, _, _ in ROUTES}
    # The cast's routes are included from a list of their own.
    routes = [route for route in urls.party_patterns if route.callback]
    assert {"*" + re.sub("<.+?>", "*", str(route.pattern)) for route in routes} <= tried


def test_players_never_see_an_npc_a_hoard_or_the_invitation(party, ann, bo, ann_client):
    npc_in(party, "Grask")
    loot.new_hoard(party, 20, Random(1))
    for address in (
        party.get_absolute_url(),
        f"{party.get_absolute_url()}poll/",
        f"/inventories/{ann.inventory_id}/trade/",
    ):
        page = ann_client.get(address).text
        assert "Bo" in page
        assert not any(secret in page for secret in ("Grask", "hoard", party.invitation))


def test_the_game_master_reads_a_sheet_without_its_buttons(ann, owner_client):
    page = owner_client.get(ann.get_absolute_url()).text
    assert "Read-only" in page and ">Equip<" not in page


def test_a_share_link_does_not_show_the_party(party, ann):
    Character.objects.filter(pk=ann.pk).update(share_token="secret")
    assert str(party.pk) not in Client().get("/shared/secret/").text
