import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.parties import membership
from characters.parties.tests.table import everything, names_in, npc_in, post, purse_of, seat_in
from characters.tests.factories import CharacterFactory


@pytest.fixture
def party(owner):
    return membership.start(owner, "Grey Company")


def test_the_game_master_sees_hit_points_and_armor_class(party, owner_client):
    npc_in(party)
    # A rolled 4 and +2 for Constitution; 10, +2 for Dexterity and +4 for scale mail.
    assert "<b>6</b> / 6 hp · AC <b>16</b>" in owner_client.get(party.get_absolute_url()).text
    assert "Grask" in owner_client.get(f"{party.get_absolute_url()}npcs/stat-blocks/").text


def test_players_see_nothing_of_an_npc(party, owner_client, client_for):
    player = client_for(seat_in(party, CharacterFactory()).owner)
    owner_client.post("/cast/?count=1&seed=1", {"keep": "all", "party": party.pk})
    npc, url = party.members.get(npc=True).character, party.get_absolute_url()
    for address in (url, f"{url}poll/"):
        assert npc.name.split()[0] in owner_client.get(address).text
        assert npc.name.split()[0] not in player.get(address).text
    for address in (npc.get_absolute_url(), npc.inventory.get_absolute_url(), f"{url}npcs/stat-blocks/"):
        assert player.get(address).status_code == 404
    assert post(player, party, f"npcs/{npc.pk}/loot/").status_code == 404


def test_looting_moves_all_gear_and_coins_once(party, owner_client):
    npc = npc_in(party)
    before = everything()
    assert post(owner_client, party, f"npcs/{npc.pk}/loot/").status_code == 200
    assert "Grask has nothing left." in post(owner_client, party, f"npcs/{npc.pk}/loot/").text
    assert names_in(party.stash_id) == {"Longsword", "Scale mail", "Breastplate"}
    assert purse_of(party.stash_id).gp == 100
    assert everything() == before


def test_a_players_character_cannot_be_looted(party, owner_client):
    ann = seat_in(party, CharacterFactory())
    assert post(owner_client, party, f"npcs/{ann.pk}/loot/").status_code == 404


def test_more_npcs_take_no_more_queries(party, owner_client):
    counts = []
    for _ in range(3):
        npc_in(party)
        with CaptureQueriesContext(connection) as queries:
            owner_client.get(party.get_absolute_url())
        counts.append(len(queries))
    assert counts[1] == counts[2]
