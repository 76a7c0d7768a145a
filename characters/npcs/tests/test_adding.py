"""Making saved characters NPCs."""

from characters.models import Member
from characters.npcs import saving
from characters.parties import membership
from characters.parties.tests.table import npc_in, seat_in
from characters.tests.factories import CharacterFactory


def address(party):
    return f"{party.get_absolute_url()}npcs/add/"


def test_any_of_ones_characters_becomes_an_npc_once(party, owner, owner_client, ann_client):
    other = membership.start(owner, "Red Company")
    four = [
        CharacterFactory(owner=owner, name="Loner"),
        seat_in(party, CharacterFactory(owner=owner, name="Turncoat")),
        seat_in(other, CharacterFactory(owner=owner, name="Guest")),
        npc_in(other),
    ]
    page = owner_client.get(address(party)).text
    assert (page.count("Would leave Red Company"), page.count("Would stop playing")) == (2, 1)
    for _ in range(2):
        done = owner_client.post(address(party), {"character": [each.pk for each in four]}, follow=True)
        assert "Grask, Guest, Loner and Turncoat are NPCs of Grey Company" in done.text
    assert (party.members.filter(npc=True).count(), other.members.count()) == (4, 0)
    assert "Loner" not in ann_client.get(party.get_absolute_url()).text
    assert "You have no other characters" in owner_client.get(address(party)).text


def test_the_list_is_searched_by_name(party, owner, owner_client):
    for name in ("Red Mira", "Tom"):
        CharacterFactory(owner=owner, name=name)
    found = owner_client.get(address(party), {"q": "mira RED"}).context["page"]
    assert [each.name for each in found] == ["Red Mira"]


def test_a_refusal_moves_nobody(party, owner, owner_client, ann, monkeypatch):
    mine = seat_in(party, CharacterFactory(owner=owner))
    monkeypatch.setattr(saving, "MOST_NPCS", 0)
    for ticked, said in (
        ([], "Tick at least"),
        ([ann.pk], "nobody was added"),
        ([mine.pk], "can have 0 NPCs"),
    ):
        assert said in owner_client.post(address(party), {"character": ticked}).text
    assert Member.objects.players().count() == 2
