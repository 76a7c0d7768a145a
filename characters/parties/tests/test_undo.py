"""Taking back what was done at the table."""

import re
from random import Random

from characters.models import Character, Hoard, Party
from characters.parties import loot, membership
from characters.parties.tests.table import HTMX, everything, names_in, post, purse_of, seat_in, stock
from characters.tests.factories import CharacterFactory
from inventory.models import Inventory


def undo_address(client, party):
    found = re.search(r'action="([^"]+/undo/\d+/)"', client.get(party.get_absolute_url()).text)
    return found and found[1]


def undo(client, party):
    return client.post(undo_address(client, party), headers=HTMX)


def test_a_dropped_hoard_waits_again_and_can_be_dropped_again(party, owner_client):
    hoard = loot.new_hoard(party, 12, Random(5))
    post(owner_client, party, f"hoard/{hoard.pk}/drop/")
    dropped = everything()
    assert "The hoard is waiting again." in undo(owner_client, party).text
    again = Hoard.objects.get()
    assert (again.level, loot.contents_of(again)) == (12, loot.contents_of(hoard))
    assert not names_in(party.stash_id) and not purse_of(party.stash_id).count
    post(owner_client, party, f"hoard/{again.pk}/drop/")
    assert everything() == dropped


def test_a_hoard_that_comes_back_joins_one_rolled_since(party, owner_client):
    first = loot.new_hoard(party, 12, Random(5))
    post(owner_client, party, f"hoard/{first.pk}/drop/")
    one, other = loot.contents_of(first), loot.contents_of(loot.new_hoard(party, 9, Random(1)))
    assert "together with the one rolled since" in undo(owner_client, party).text
    both = loot.contents_of(Hoard.objects.get())
    assert both.items == one.items + other.items
    assert both.purse.total_cp == one.purse.total_cp + other.purse.total_cp


def test_a_hoard_is_not_undone_into_a_party_that_is_closed(party, owner, owner_client):
    post(owner_client, party, f"hoard/{loot.new_hoard(party, 12, Random(5)).pk}/drop/")
    address, dropped = undo_address(owner_client, party), everything()
    membership.close(owner, party)
    assert (owner_client.post(address, headers=HTMX).status_code, everything()) == (409, dropped)


def test_only_the_game_master_undoes_a_players_split(party, ann, bo, owner_client, bo_client):
    stock(party, gp=10)
    post(bo_client, party, "split/")
    assert not undo_address(bo_client, party)
    assert 'id="undo"' not in bo_client.get(bo.get_absolute_url()).text
    assert bo_client.post(undo_address(owner_client, party), headers=HTMX).status_code == 409
    assert "Undone: Split the coins" in undo(owner_client, party).text
    assert [purse_of(pk).gp for pk in (party.stash_id, ann.inventory_id, bo.inventory_id)] == [10, 100, 100]


def test_news_of_the_party_does_not_stand_in_the_way(party, ann, owner_client):
    stock(party, gp=10)
    post(owner_client, party, "split/")
    seat_in(party, CharacterFactory())
    post(owner_client, party, "rename/", name="Red Company")
    assert "Undone: Split the coins" in undo(owner_client, party).text


def test_an_award_of_xp_is_undone_for_all_or_for_none(party, ann, bo, owner_client):
    def xp():
        return [Character.objects.get(pk=each.pk).play.get("xp") for each in (ann, bo)]

    for amount in (100, 250):
        post(owner_client, party, "award/xp/", to=[ann.pk, bo.pk], xp=amount)
    assert "Undone: Awarded 250 XP each" in undo(owner_client, party).text
    assert xp() == [100, 100]
    membership.leave(bo.owner, bo)
    assert "has left the party" in undo(owner_client, party).text
    assert xp() == [100, 100]


def test_closing_the_party_keeps_a_waiting_hoard_and_says_so_first(party, owner_client):
    notice = "The hoard that is waiting goes into the stash."
    assert notice not in owner_client.get(party.get_absolute_url()).text
    treasure = loot.contents_of(loot.new_hoard(party, 30, Random(1)))
    Inventory.objects.filter(pk=party.stash_id).update(max_items=1)
    assert notice in owner_client.get(party.get_absolute_url()).text
    owner_client.post(f"{party.get_absolute_url()}close/")
    assert not Party.objects.exists()
    assert names_in(party.stash_id) == {gear.name for gear in treasure.items}
    assert purse_of(party.stash_id) == treasure.purse
