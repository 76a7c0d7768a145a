"""What becomes of parties when an account is deleted, merged or downloaded."""

import io
import json
import zipfile

from characters.models import Party
from characters.parties import membership
from characters.parties.tests.table import names_in, npc_in, offer_to_buy, post, purse_of, seat_in, stock
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from inventory.models import Inventory, Offer
from rpgsite.accounts.belongings import delete_everything, hand_over
from rpgsite.tests.factories import UserFactory


def test_a_deleted_game_masters_party_passes_to_the_first_player(
    party, owner, ann, bo, ann_client, bo_client
):
    stock(party, Gear(type="torch", name="Torch"), gp=7)
    npc_in(party)
    delete_everything(owner)
    assert Party.objects.get().game_master == ann.owner
    assert (names_in(party.stash_id), purse_of(party.stash_id).gp) == ({"Torch"}, 7)
    assert "/join/" in ann_client.get(party.get_absolute_url()).text
    assert "the player of Ann now runs the party" in bo_client.get(party.get_absolute_url()).text


def test_a_party_without_other_players_goes_with_its_game_master(party, owner):
    seat_in(party, CharacterFactory(owner=owner))
    delete_everything(owner)
    assert not Party.objects.exists() and not Inventory.objects.exists()


def test_a_deleted_player_strands_no_offer(party, ann, bo):
    offer_to_buy(ann, bo, "Breastplate", 50)
    delete_everything(ann.owner)
    assert not Offer.objects.exists() and "Breastplate" in names_in(bo.inventory_id)
    assert [member.character for member in party.members.all()] == [bo]


def test_signing_in_brings_a_guests_party_and_seat_along(party, stranger, stranger_client):
    guest = UserFactory(is_guest=True)
    own = membership.start(guest, "Mine")
    seat_in(party, CharacterFactory(owner=guest))
    hand_over(guest.pk, stranger)
    assert stranger_client.get(party.get_absolute_url()).status_code == 200
    assert post(stranger_client, own, "invitation/").status_code == 200


def test_a_game_masters_download_has_the_stash_and_no_players_character(party, ann, owner_client):
    stock(party, Gear(type="torch", name="Torch"), gp=7)
    archive = zipfile.ZipFile(io.BytesIO(owner_client.get("/accounts/download/").content))
    [stash] = [
        json.loads(archive.read(name)) for name in archive.namelist() if name.startswith("inventories/")
    ]
    assert (stash["purse"]["gp"], stash["items"][0]["name"]) == (7, "Torch")
    assert not any(name.startswith("characters/") for name in archive.namelist())
