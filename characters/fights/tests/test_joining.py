import io
import zipfile

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.fights.tests.table import foe, text_of
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Character, Effect, Member
from characters.parties import membership
from characters.sheet.play_log import undo_step
from characters.sheet.tests.casters import cast, do, saved
from characters.storage import database, minions
from characters.tests.factories import CharacterFactory
from inventory.models import Inventory
from inventory.services.action import act


def test_a_sentence_makes_foes_that_no_list_shows(table, party):
    assert "Encounter Level 4, very difficult" in table.post("add", sentence="4 half-orc barbarians")
    foes = [row for row in table.rows.values() if row.is_foe]
    assert [row.shown_as for row in foes] == [f"Half-orc {n}" for n in range(1, 5)]
    url = party.get_absolute_url()
    for address in ("/characters/", url, party.invitation_url):
        assert foes[0].name not in text_of(table.client.get(address))
    download = table.client.get("/accounts/download/").getvalue()
    assert not [name for name in zipfile.ZipFile(io.BytesIO(download)).namelist() if "characters/" in name]
    assert table.client.get(foes[0].character.get_absolute_url()).status_code == 200


def test_a_sentence_that_is_not_understood_begins_no_fight(table):
    table.post("add", 422, sentence="6 flumphs of doom")
    table.post("add", 422, sentence="")
    assert table.fight is None


def test_a_saved_character_is_copied_and_only_ones_own(table, owner, ann):
    saved = CharacterFactory(owner=owner, name="Vex")
    table.post("add", 422, character=ann.pk)
    table.post("add", character=saved.pk)
    table.tick("Vex", do="damage", points=2)
    saved.refresh_from_db()
    assert (table.lost("Vex"), saved.play.get("damage", 0)) == (2, 0)


def test_a_companion_comes_in_behind_its_master(table, book):
    table.add(generate(book, Request(name="Vex", character_class="druid", level=3, seed=1)))
    table.start(Vex=20, Ann=19)
    table.post("do/companion", key=table.rows["Vex"].id, kind="animal")
    _, animal, _ = table.rows.values()
    assert (animal.is_foe, animal.combatant.initiative) == (True, 20)
    table.post("do/companion", 422, key=table.rows["Vex"].id, kind="animal")


def test_a_fight_holds_a_hundred(table):
    table.post("add", name="Kobold", count=99, hp=4)
    assert "room for 0 more" in table.post("add", 422, name="One more")
    table.start()
    table.tick("foes", do="damage", points=1, dc=30)
    assert [row.summary.current for row in table.rows.values() if row.is_foe] == [3] * 99


def test_a_steps_queries_do_not_grow_with_the_combatants(table):
    def queries():
        table.client.get(table.url)
        ids = {name: row.id for name, row in table.rows.items()}
        with CaptureQueriesContext(connection) as asked:
            table.post("do/ticked", who=ids["Mog"], do="damage", points=1)
            table.post("do/next", turn=table.fight.turns)
            table.undo()
        return len(asked)

    table.add(foe("Grask"), foe("Mog"))
    table.start(Grask=90, Mog=80)
    few = queries()
    table.add(*(foe() for _ in range(27)))
    assert queries() == few


def test_the_list_follows_a_change_of_gear_and_of_rules(table, ann):
    table.add(foe())
    assert table.rows["Ann"].summary.armor.usual == 16
    act(
        ann.owner,
        [(ann.inventory_id, "manage")],
        lambda pack: setattr(pack.named("Scale mail"), "slot", None),
    )
    assert table.rows["Ann"].summary.armor.usual == 12
    Effect.objects.create(race_id="human", target="ac", amount=1)
    assert table.rows["Ann"].summary.armor.usual == 13


def test_foes_go_with_a_party_that_is_closed(table, party, owner):
    table.add(foe())
    membership.close(owner, party)
    assert not Character.objects.filter(owner=owner).exists()
    assert not Inventory.objects.filter(owner=owner, kind="character").exists()


def test_a_players_companion_and_summons_fight_with_their_own_sheets(table, ann):
    druid = saved(
        ann.owner,
        "druid 3",
        wis=14,
        prepared=["summon-natures-ally-i"],
        choices={"animal-companion": ["dog"]},
    )
    Member.objects.create(party=table.party, character=druid)
    table.add(foe("Grask"))
    table.start(Mira=20, Ann=19, Grask=1)
    table.post("do/companion", key=table.rows["Mira"].id, kind="animal")
    druid = Character.objects.get(pk=druid.pk)
    do(druid, "creature", key=cast(druid, "summon-natures-ally-i").pk, creature="summon-natures-ally-i wolf")
    assert list(table.rows)[:4] == ["Mira", "Dog", "Wolf", "Ann"]
    table.tick("Dog", do="damage", points=4)
    assert druid.minions.get(post="animal").play["damage"] == 4
    do(table.rows["Wolf"].character, "attack", roll="attack::Bite", target=table.rows["Grask"].id)
    assert table.blow
    for _ in range(15):
        table.next()
    assert "Wolf" not in table.rows


def watch_locks(monkeypatch):
    lock_all, locked = database.lock_all, []
    monkeypatch.setattr(
        database, "lock_all", lambda rows: locked.extend(each.pk for each in rows) or lock_all(rows)
    )
    return locked


def test_undoing_a_rest_locks_the_master_before_its_companion(owner, monkeypatch):
    druid = saved(owner, "druid 3", choices={"animal-companion": ["dog"]})
    dog = minions.minion_at(druid, "animal")
    rest, locked = do(druid, "rest"), watch_locks(monkeypatch)
    undo_step(druid, rest.pk)
    assert list(dict.fromkeys(locked)) == [druid.pk, dog.pk]


@pytest.mark.parametrize("undoing", [False, True])
def test_a_move_locks_a_master_before_its_companion_that_acts_first(table, book, monkeypatch, undoing):
    table.add(generate(book, Request(name="Vex", character_class="druid", level=3, seed=1)))
    table.start(Vex=20, Ann=19)
    table.post("do/companion", key=table.rows["Vex"].id, kind="animal")
    master, animal, _ = table.rows.values()
    table.post("do/correct", key=animal.id, count=30, shown_as="Beast")
    assert next(iter(table.rows)) == animal.name
    locked = watch_locks(monkeypatch)
    table.tick("foes", do="damage", points=1)
    if undoing:
        locked.clear()
        table.undo()
    assert list(dict.fromkeys(locked)) == [master.character.pk, animal.character.pk]


def test_the_foundry_link_shows_only_while_there_are_foes(table):
    assert "foundry.zip" not in table.client.get(table.url).text
    assert "foundry.zip" in table.post("add", sentence="an orc")
