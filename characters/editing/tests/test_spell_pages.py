"""Spells known, spellbooks and the prepared list."""

import pytest

from characters.editing.tests.pages import generated, page_of, saved, sheet_now
from characters.rules.build import Prepared, SpellPicks
from characters.storage import database
from characters.tests.factories import CharacterFactory

CLEVER = {"str": 10, "dex": 10, "con": 10, "int": 16, "wis": 10, "cha": 10}


@pytest.fixture
def wizard(owner):
    """Three 1st-level slots and two 2nd-level ones; the shield has been cast."""
    picks = SpellPicks(["sleep", "shield", "magic-missile"], [Prepared("sleep"), Prepared("shield")])
    wizard = CharacterFactory(
        owner=owner, classes=["wizard"] * 3, scores=CLEVER, items=[], spells={"wizard": picks}
    )
    database.change(wizard, lambda data: data.play.prepared_cast.update(wizard=[1]))
    return wizard


def test_there_is_a_picker_for_each_slot_with_the_spellbook_first(owner_client, wizard):
    pickers = page_of(owner_client, wizard, "edit/prepare/").options["prepared-wizard"]
    assert len(pickers) == 4 + 3 + 2
    assert pickers[4][1:5] == ["Magic missile", "Shield", "Sleep", "Alarm: is not in the spellbook"]


def test_a_cast_spell_stays_cast_when_the_list_around_it_changes(owner_client, wizard):
    page_of(owner_client, wizard, "edit/prepare/").send(
        {"prepared-wizard": ["magic-missile", "shield", "shield"]}
    )
    data = saved(wizard)
    assert [each.spell for each in data.build.spells["wizard"].prepared] == [
        "shield",
        "magic-missile",
        "shield",
    ]
    assert data.play.prepared_cast == {"wizard": [0]}


def test_a_spell_in_place_of_a_cast_one_is_ready(owner_client, wizard):
    page_of(owner_client, wizard, "edit/prepare/").send({"prepared-wizard": ["sleep", "magic-missile"]})
    assert saved(wizard).play.prepared_cast == {}


def test_metamagic_takes_a_higher_slot_and_survives_the_next_edit(owner_client, wizard, book):
    page = page_of(owner_client, wizard, "edit/prepare/")
    page.send({"add-wizard": "sleep", "with-wizard-heighten-spell": "1"}, add="1").send().send()
    [line] = sheet_now(book, wizard).casting[0].tiers[2].prepared
    assert (line.spell.key, line.metamagic, line.dc.total, line.left) == ("sleep", ("Heighten Spell",), 15, 1)


def test_unknown_and_slotless_spells_survive_edits_of_others(owner_client, wizard):
    strays = [Prepared("ice lance", ("cold spell",)), Prepared("wish"), Prepared("bless")]

    def import_homebrew(data):
        data.build.spells["wizard"].known += ["ice lance", "bless"]
        data.build.spells["wizard"].prepared += strays
        data.build.spells["witch"] = SpellPicks(["hex"])

    database.change(wizard, import_homebrew)
    page = page_of(owner_client, wizard, "edit/spells/")
    page.send({"known-wizard": [*page.values["known-wizard"], "web"]})
    page = page_of(owner_client, wizard, "edit/prepare/")
    page.send({"prepared-wizard": [*page.values["prepared-wizard"], "web"]})
    spells = saved(wizard).build.spells
    assert spells["wizard"].known[3:] == ["ice lance", "bless", "web"]
    assert spells["wizard"].prepared[2:] == [*strays, Prepared("web")]
    assert "witch" in spells
    page_of(owner_client, wizard, "edit/spells/").send(drop="witch")
    assert "witch" not in saved(wizard).build.spells


@pytest.mark.parametrize(
    ("class_key", "place", "field"),
    [("cleric", "edit/prepare/", "prepared-cleric"), ("sorcerer", "edit/spells/", "known-sorcerer")],
)
def test_an_emptied_list_can_be_filled_for_the_player(owner_client, owner, book, class_key, place, field):
    caster = generated(book, owner, class_key, 7)
    page = page_of(owner_client, caster, place).send({field: []})
    assert sheet_now(book, caster).problems
    page.send(fill="1").send()
    assert not sheet_now(book, caster).problems
