"""The overview, and the polls that keep it and a member's sheet up to date."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.fights.tests.table import Table, foe
from characters.models import Race
from characters.parties import membership
from characters.parties.access import members_of
from characters.parties.overview import glances
from characters.parties.tests.table import npc_in, offer_to_buy, post, seat_in, stock
from characters.storage import database, versions
from characters.tests.factories import CharacterFactory
from inventory.models import SettlementSize


def poll_of(client, address):
    """The poll that the page at this address would send."""
    page = client.get(address).text
    poll, seen = re.search(r'data-poll="(.+?)" data-seen="(.+?)"', page).groups()
    headers = {"X-Panels": " ".join(re.findall(r'data-digest="(\w+)"', page))}
    return lambda: client.get(poll, {"seen": seen}, headers=headers)


def count_queries(request):
    with CaptureQueriesContext(connection) as queries:
        request()
    return len(queries)


def test_the_overview_has_each_members_numbers(book, party):
    seat_in(party, CharacterFactory(classes=("fighter",) * 2))
    [glance] = glances(book, members_of(party))
    assert (glance.sheet.health.current, glance.sheet.ac.total) == (12, 16)
    assert glance.modifiers == [
        ("Fort", "+5"),
        ("Ref", "+2"),
        ("Will", "+0"),
        ("Listen", "+0"),
        ("Spot", "+0"),
    ]
    # A longsword, scale mail, a breastplate and 100 gold coins.
    assert (glance.weight, glance.wealth, glance.customary, glance.percent) == (
        "66 lb",
        "365 gp",
        "900 gp",
        41,
    )


def test_the_customary_wealth_at_level_1_is_the_classs_average(book, party, ann):
    assert glances(book, members_of(party))[0].customary == "150 gp"


@pytest.mark.parametrize("who", ["owner_client", "ann_client"])
def test_more_members_cost_no_more_queries(party, ann, request, who):
    client, address = request.getfixturevalue(who), party.get_absolute_url()

    def costs():
        unchanged = poll_of(client, address)
        reply = unchanged()
        assert (reply.status_code, reply.content, reply.templates) == (204, b"", [])
        pages = [lambda: client.get(address), lambda: client.get(f"{address}poll/"), unchanged]
        return [count_queries(page) for page in pages]

    few = costs()
    for _ in range(6):
        seat_in(party, CharacterFactory())
    assert costs() == few
    assert few[-1] <= 5  # the session, the user, the party, its members and its merchants


def test_each_kind_of_change_reaches_the_poll(party, ann, bo, ann_client, bo_client, owner_client):
    changes = {
        "7 gp": lambda: stock(party, gp=7),
        "Cyd": lambda: seat_in(party, CharacterFactory(name="Cyd")),
        "250 XP": lambda: bo_client.post(f"{bo.get_absolute_url()}play/xp/", {"amount": 250}),
        "Offer from Bo": lambda: offer_to_buy(bo, ann, "Breastplate", 5),
        "Armorer, village": lambda: post(
            owner_client, party, "merchants/open/", kind="armorer", settlement="village"
        ),
        "Bo left": lambda: membership.leave(bo.owner, bo),
    }
    for shown, change in changes.items():
        poll = poll_of(ann_client, party.get_absolute_url())
        change()
        assert shown in poll().text


def test_a_poll_leaves_out_the_panels_that_have_not_changed(party, ann, owner_client):
    poll = poll_of(owner_client, party.get_absolute_url())
    stock(party, gp=7)
    assert re.findall(r'id="party-(\w+)" data-digest', poll().text) == ["share", "ledger", "together"]


def test_an_npc_does_not_stir_a_players_poll(party, ann_client):
    poll = poll_of(ann_client, party.get_absolute_url())
    npc_in(party)
    assert poll().status_code == 204


def test_awards_appear_on_the_sheet(party, ann, ann_client, owner_client):
    poll = poll_of(ann_client, ann.get_absolute_url())
    assert poll().status_code == 204 and count_queries(poll) <= 3
    post(owner_client, party, "award/xp/", to=[ann.pk], xp=777)
    assert "777" in poll().text
    post(owner_client, party, "award/coins/", to=[ann.pk], amount=23)
    assert "<b>123</b> gp" in poll().text


def test_only_its_owner_is_told_what_others_did_to_a_character(party, ann, bo, client_for):
    def news(user, page):
        return re.search(r'data-news="(.*?)"', client_for(user).get(page.get_absolute_url()).text)[1]

    offer_to_buy(bo, ann, "Breastplate", 5)
    assert news(ann.owner, party) == news(ann.owner, ann) == "Bo offered 5 gp for Breastplate."
    assert news(bo.owner, party) == news(party.game_master, ann) == ""


def test_only_the_sheet_that_changed_is_read_again(party, ann, bo, owner_client, monkeypatch):
    npc, other, read = npc_in(party), npc_in(party, "<fields>"), []
    address, loadouts_of = party.get_absolute_url(), versions.loadouts_of
    owner_client.get(address)
    monkeypatch.setattr(versions, "loadouts_of", lambda packs: read.extend(packs) or loadouts_of(packs))
    page = owner_client.get(address).text
    assert not read and "&lt;fields&gt;" in page and f'action="{address}npcs/{other.pk}/loot/"' in page
    assert "777 XP" in post(owner_client, party, "award/xp/", to=[bo.pk], xp=777).text
    assert "Looted" in post(owner_client, party, f"npcs/{npc.pk}/loot/").text
    assert read == [npc.inventory]  # a step hands its result over, and looting is no step


def test_a_reply_has_only_the_rows_of_the_npcs_that_changed(party, owner_client):
    def listed(reply):
        return re.findall(r'<li id="npc-([\w-]+)" data-digest="\w+"( hx-swap-oob)?', reply.text)

    first, second = npc_in(party), npc_in(party, "Mog")
    poll = poll_of(owner_client, party.get_absolute_url())
    post(owner_client, party, f"npcs/{second.pk}/loot/")
    assert listed(reply := poll()) == [(str(second.pk), " hx-swap-oob")]
    assert "party-npcs" not in reply.text and "Looted" in reply.text
    membership.leave(party.game_master, second)
    assert listed(reply := poll()) == [(str(first.pk), "")] and "party-npcs" in reply.text


def test_a_new_name_reaches_every_list_of_the_players(party, ann, owner_client):
    owner_client.get(party.get_absolute_url())
    database.change(ann, lambda data: setattr(data.build, "name", "Zed"))
    page = owner_client.get(party.get_absolute_url()).text
    assert "Remove Zed" in page and page.count("checked> <bdi>Zed</bdi>") == 2
    assert "<bdi>Ann</bdi>" not in page and "to Ann" not in page


def test_a_rule_edit_reaches_the_rows(party, ann, owner_client):
    npc_in(party)
    owner_client.get(party.get_absolute_url())
    Race.objects.filter(pk=ann.race_id).update(name="Tallfolk")
    SettlementSize.objects.filter(pk="village").update(name="Clachan")
    page = owner_client.get(party.get_absolute_url()).text
    assert page.count("Tallfolk Fighter") == 2 and page.count(">Clachan") == 2


def test_anothers_turn_draws_only_the_fight_on_a_sheet(party, ann, ann_client, owner_client):
    table = Table(owner_client, party)
    table.add(foe())
    table.start(Grask=20, Ann=10)
    poll = poll_of(ann_client, ann.get_absolute_url())
    table.next()
    reply = poll()
    assert "Your turn" in reply.text and "pack-items" not in reply.text
    table.tick("Ann", do="damage", points="3")
    assert 'id="panel-health"' in poll().text
