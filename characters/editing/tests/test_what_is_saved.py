"""What is saved is what the page showed, however it was redrawn on the way."""

import pytest

from characters.editing.tests.pages import generated, level_up, page_of, saved, sheet_now
from characters.rules.build import Prepared, SpellPicks
from characters.storage import database
from characters.tests.factories import CharacterFactory

CLEVER = {"str": 10, "dex": 10, "con": 10, "int": 12, "wis": 12, "cha": 10}


def with_picks(owner, class_key, choices):
    character = CharacterFactory(owner=owner, classes=[class_key], scores=CLEVER)
    database.change(character, lambda data: data.build.levels[0].choices.update(choices))
    return character


@pytest.mark.parametrize(
    ("class_key", "choices"),
    [
        ("fighter", {"languages": ["elven"]}),
        ("wizard", {"specialty": ["evocation"], "prohibited-schools": ["illusion", "necromancy"]}),
        ("cleric", {"domains": ["war", "luck"], "war-weapon": ["longsword"]}),
    ],
)
def test_cleared_picks_keep_a_picker_and_stay_cleared(owner, owner_client, class_key, choices):
    character = with_picks(owner, class_key, choices)
    page = page_of(owner_client, character, "edit/level/1/")
    cleared = {f"pick-{group}": [""] for group in choices}
    checked = page.send(cleared, check="1")
    assert cleared.keys() <= checked.values.keys()
    for name in cleared:  # as after "Pick the rest for me", which draws the page from the draft alone
        del checked.values[name]
    checked.send()
    assert saved(character).build.levels[0].choices == {}


def test_a_bonus_language_that_is_due_has_a_picker(owner, owner_client):
    page = page_of(owner_client, with_picks(owner, "fighter", {}), "edit/level/1/")
    assert page.values["pick-languages"] == [""]


def test_a_first_wizard_level_picked_by_hand_brings_the_0_level_spells(book, owner, owner_client):
    def known():
        return set(saved(character).build.spells["wizard"].known)

    character = CharacterFactory(owner=owner, classes=["fighter"] * 4, scores=CLEVER)
    level_up(owner_client, character, character_class="wizard", choose="1")
    everything = known()
    assert len(everything) == 19 and {book.spells[key].levels["wizard"] for key in everything} == {0}

    schools = {"pick-specialty": "evocation", "pick-prohibited-schools": ["illusion", "enchantment"]}
    page_of(owner_client, character, "edit/level/5/").send(schools)
    assert everything - known() == {"ghost-sound", "daze"}
    page_of(owner_client, character, "edit/level/5/").send(dict.fromkeys(schools, ""))
    assert known() == everything


def test_saving_a_level_leaves_a_spellbook_as_it_is(book, owner, owner_client):
    character = generated(book, owner, "wizard", 1)
    database.change(character, lambda data: data.build.spells["wizard"].known.pop(0))
    before = saved(character).build.spells
    page_of(owner_client, character, "edit/level/1/").send(hit_die="3")
    assert saved(character).build.spells == before


def test_spells_without_a_slot_do_not_push_out_those_picked(book, owner, owner_client):
    orisons = [
        "light",
        "guidance",
        "virtue",
        "mending",
        "resistance",
        "detect-poison",
        "purify-food-and-drink",
    ]
    spells = {"cleric": SpellPicks(prepared=[Prepared(key) for key in orisons])}
    character = CharacterFactory(owner=owner, classes=["cleric"], scores=CLEVER, spells=spells)
    page = page_of(owner_client, character, "edit/prepare/")
    # Three orisons, a 1st-level spell and a bonus one, and the domain slot.
    slots = ["create-water", "detect-magic", "read-magic", "bless", "command", ""]
    spare = page.values["prepared-cleric"][len(slots) :]
    page.send({"prepared-cleric": slots + spare})
    (casting,) = sheet_now(book, character).casting
    assert {line.spell.key for tier in casting.tiers for line in tier.prepared} == set(slots) - {""}
    assert [line.spell.key for line in casting.without_slot] == ["detect-poison", "purify-food-and-drink"]
