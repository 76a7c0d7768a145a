"""Saved encounters, through their pages."""

import io
import json
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.fights.encounters import saved
from characters.fights.tests.table import Table, text_of
from characters.formats.character_file import read_character
from characters.models import Character, Encounter, FoeGroup, Party
from characters.parties import membership
from characters.tests.factories import CharacterFactory
from inventory.models import Receipt
from rpgsite.accounts.belongings import delete_everything, hand_over
from rpgsite.accounts.download import everything_of


class Saved:
    def __init__(self, client, sentence=""):
        self.client = client
        client.get("/encounters/")  # for the cookie that tells one browser from another
        self.url = client.post("/encounters/", {"sentence": sentence, "save": 1}).url

    @property
    def row(self):
        return Encounter.objects.get(pk=self.url.split("/")[2])

    @property
    def foes(self):
        return [str(group) for group in self.row.groups.all()]

    def get(self, path=""):
        return " ".join(text_of(self.client.get(self.url + path)).split())

    def post(self, path, status=200, **data):
        reply = self.client.post(f"{self.url}{path}/", data, follow=True)
        assert reply.status_code == status, text_of(reply)[-400:]
        return " ".join(text_of(reply).split())


@pytest.fixture
def ambush(owner_client):
    return Saved(owner_client, "2 ogres")


def test_the_level_difficulty_and_xp_follow_each_change(ambush):
    ambush.post("change/party", levels="4 4 4 5")
    shown = ambush.get()
    assert "Encounter Level 5" in shown
    assert "Very difficult</span> for a party of level 4" in shown
    assert (shown.count(">400 XP"), shown.count(">375 XP")) == (3, 1)
    assert "Encounter Level 6" in ambush.post("change/monster", creature="ogre")
    assert ambush.foes == [ambush.row.name] == ["Ogre ×3"]
    shown = ambush.post("change/count", group=ambush.row.groups.get().pk, count=1)
    assert "Encounter Level 3" in shown
    assert "Easy</span>" in shown
    group = ambush.row.groups.get().pk
    assert "No foes yet" in ambush.post("change/count", group=group, remove=1)
    assert "already removed" in ambush.post("change/count", group=group, remove=1)


def test_it_is_measured_against_the_partys_members(owner_client, ann, bo):
    shown = Saved(owner_client, "2 orcs").get()
    assert "Ann</bdi>, level 1" in shown
    assert shown.count(">150 XP") == 2


def test_foes_come_from_a_sentence_the_bestiary_and_saved_characters(ambush, owner, book):
    villain = CharacterFactory(owner=owner, name="Grask")
    assert 'aria-label="Add Dire wolf"' in ambush.get("?q=wolf+dire")
    ambush.post("change/monster", creature="dire-wolf", count=2)
    ambush.post("change/sentence", sentence="3 human fighters, level 2")
    ambush.post("change/characters", character=villain.pk)
    villain.delete()
    assert ambush.foes == ["Ogre ×2", "Dire wolf ×2", "Human Fighter 2 ×3", "Grask"]
    assert len(saved.foes_of(book, ambush.row)) == 8


def test_each_run_has_fresh_foes_and_none_is_among_my_characters(ambush, owner_client, party, ann):
    table = Table(owner_client, party)
    ambush.post("run")
    table.tick("Ogre 1", do="damage", points="9")
    assert table.lost("Ogre 1") == 9
    owner_client.post(f"{table.url}end/", {"fight": table.fight.pk})
    assert ambush.row.name in text_of(owner_client.get(table.url))
    ambush.post("run", party=party.pk, hidden="on")
    assert party.fights.count() == 2
    assert (set(table.rows), table.lost("Ogre 1")) == ({"Ann", "Ogre 1", "Ogre 2"}, 0)
    assert table.rows["Ogre 2"].combatant.hidden
    assert not Character.objects.kept().filter(owner=party.game_master)


def test_a_visitor_gets_one_party_and_one_fight_from_a_double_tap(client, db):
    client.get("/encounters/")
    for _ in range(2):
        reply = client.post("/encounters/", {"sentence": "6 orcs", "token": "t"})
    party = Party.objects.get()
    assert reply.url == f"{party.get_absolute_url()}fight/"
    assert party.fights.get().combatants.count() == 6
    assert not Encounter.objects.exists()


def test_a_resent_addition_counts_once(ambush):
    for _ in range(2):
        ambush.post("change/monster", creature="ogre", count=2, token="t")
    assert ambush.foes == ["Ogre ×4"]


def test_name_notes_copy_print_and_delete(ambush):
    ambush.post("change/describe", name=" The <b>ford ", notes="They wait.\r\nOne sleeps.", revision=1)
    refused = ambush.post("change/describe", 422, name="Other", notes="Typed in an old tab", revision=1)
    assert "changed in another tab" in refused
    assert "Typed in an old tab" in refused
    printed = ambush.get("stat-blocks/")
    assert all(each in printed for each in ("The <b>ford", "Encounter Level 5", "One sleeps.", "Ogre ×2"))
    ambush.post("change/count", group=ambush.row.groups.get().pk, count=2)
    ambush.post("copy")
    ambush.post("delete")
    copy = Encounter.objects.get()
    assert (copy.name, copy.notes) == ("The <b>ford 2", "They wait.\nOne sleeps.")
    assert [str(each) for each in FoeGroup.objects.all()] == ["Ogre ×2"]


@pytest.mark.parametrize(
    ("path", "sent", "cause"),
    [
        ("change/sentence", {"sentence": "6 zzyzx"}, "zzyzx"),
        ("change/sentence", {"sentence": " "}, "Say who the foes are"),
        ("change/monster", {"creature": "rat", "count": 99}, "101 foes, and an encounter holds 100"),
        ("change/monster", {"creature": "tarrasque", "count": 21}, "1,008 Hit Dice in all"),
        ("change/monster", {"creature": "ogre", "count": "1.5"}, "whole number"),
        ("change/characters", {}, "Tick at least one"),
        ("change/count", {"group": "x", "count": 1}, "no longer in the encounter"),
        ("change/describe", {"name": " ", "revision": 1}, "Give it a name"),
        ("change/describe", {"name": "A", "notes": "n" * 10_001, "revision": 1}, "10,000 characters"),
        ("change/party", {"levels": "seven"}, "“seven” will not do"),
        ("run", {"party": "gone"}, "That party is closed"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(ambush, path, sent, cause):
    before = ambush.row.updated_at
    assert cause in ambush.post(path, 422, token="t", **sent)
    assert (ambush.row.updated_at, ambush.foes, Receipt.objects.count()) == (before, ["Ogre ×2"], 0)


def test_there_is_a_limit_to_how_many_are_kept(ambush, monkeypatch):
    monkeypatch.setattr(saved, "MOST_ENCOUNTERS", 1)
    assert "You can keep 1 encounters" in ambush.post("copy", 422)
    assert ambush.client.post("/encounters/", {"save": 1}).status_code == 422


def test_nothing_of_anothers_can_be_used(ambush, stranger, stranger_client):
    assert stranger_client.get(ambush.url).status_code == 404
    for path in ("change/describe", "run", "copy", "delete"):
        assert stranger_client.post(f"{ambush.url}{path}/").status_code == 404
    sent = {"creature": "ogre", "encounter": ambush.row.pk}
    assert stranger_client.post("/encounters/monster/", sent).status_code == 404
    ambush.post("change/characters", 422, character=CharacterFactory(owner=stranger).pk)
    ambush.post("run", 422, party=membership.start(stranger, "Theirs").pk)


def test_a_foe_whose_race_is_gone_is_named_and_can_be_removed(ambush):
    group = ambush.row.groups.get()
    FoeGroup.objects.update(files=[group.files[0] | {"race": "gone"}])
    assert "Ogre can no longer be made" in ambush.get()
    assert "Ogre can no longer be made" in ambush.post("run", 422)
    assert "No foes yet" in ambush.post("change/count", group=group.pk, remove=1)


def test_it_follows_a_guest_is_downloaded_and_goes_with_the_account(client, book, owner):
    ambush = Saved(client, "2 ogres")
    hand_over(ambush.row.owner_id, owner)
    with zipfile.ZipFile(io.BytesIO(everything_of(owner))) as archive:
        (name,) = [each for each in archive.namelist() if each.startswith("encounters/")]
        foes = json.loads(archive.read(name))["foes"]
    assert [read_character(book, json.dumps(foe).encode()).build.race for foe in foes] == ["ogre"] * 2
    delete_everything(owner)
    assert not FoeGroup.objects.exists()


def test_a_monsters_page_adds_to_a_new_encounter_or_an_old_one(ambush):
    address = "/encounters/monster/?creature=troll"
    assert f'href="{address}"' in text_of(ambush.client.get("/reference/monsters/troll/"))
    assert ambush.row.name in text_of(ambush.client.get(address))
    sent = {"creature": "troll", "count": 2, "save": 1}
    ambush.client.post("/encounters/monster/", sent | {"encounter": ambush.row.pk})
    ambush.client.post("/encounters/monster/", sent | {"encounter": ""})
    assert ambush.foes == ["Ogre ×2", "Troll ×2"]
    assert Encounter.objects.first().name == "Troll ×2"


def test_a_surprise_saves_the_foes_that_it_showed(owner_client):
    asked = {"difficulty": "very difficult", "environment": "Underground", "levels": "5,5,5,5"}
    reply = owner_client.get("/encounters/surprise/", asked, follow=True)
    shown = [str(group) for group in reply.context["groups"]]
    assert not Encounter.objects.exists()
    after = owner_client.post(reply.redirect_chain[-1][0], {"save": 1, "levels": "5,5,5,5"}, follow=True)
    assert [str(each) for each in FoeGroup.objects.all()] == shown
    assert "Very difficult</span>" in text_of(after)
    lacking = owner_client.get("/encounters/surprise/?difficulty=easy&seed=1")
    assert "Type the party’s levels" in text_of(lacking)


def test_queries_do_not_grow_with_encounters_or_foes(ambush, party, ann):
    def queries():
        ambush.get()
        with CaptureQueriesContext(connection) as made:
            ambush.get()
            ambush.client.get("/encounters/")
        return len(made)

    few = queries()
    ambush.post("change/sentence", sentence="a troll, a wolf and 3 orcs")
    ambush.post("copy")
    assert queries() == few
