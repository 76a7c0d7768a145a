"""Floors, opposed spells, immunities, and spells that the creature cannot take."""

from dataclasses import replace

import pytest

from characters.rules.book.tables import Condition, Effect
from characters.rules.build import CustomModifier
from characters.rules.tests.playing import on, swings
from characters.tests.builds import armor, item, main, messages, sheet_of


@pytest.mark.parametrize(
    ("switch", "ability", "damage", "left"),
    [
        ("enlarge-person", "dex", 6, 1),
        ("enlarge-person", "dex", 7, 1),
        ("enlarge-person", "dex", 8, 0),
        ("reduce-person", "str", 6, 1),
        ("ray-of-enfeeblement 11", "str", 0, 1),
        ("touch-of-idiocy 6", "wis", 3, 1),
        ("exhausted", "str", 5, 0),
    ],
)
def test_a_score_of_eight_stops_at_its_floor(book, switch, ability, damage, left):
    sheet = sheet_of(book, "fighter 2", play=on(switch, ability_damage={ability: damage}), **{ability: 8})
    assert sheet.scores[ability].total == left


@pytest.mark.parametrize(
    "pair",
    [
        ("haste", "slow"),
        ("enlarge-person", "reduce-person"),
        ("bless", "bane"),
        ("good-hope", "crushing-despair"),
    ],
)
def test_opposed_spells_cancel(book, pair):
    sheet = sheet_of(book, "fighter 6", main("longsword"), play=on(*pair))
    assert (sheet.speed.total, swings(sheet, "longsword"), sheet.ac.total) == (30, [6, 1], 10)
    assert (set(sheet.suspended), sheet.forbidden) == (set(pair), {})


@pytest.mark.parametrize("fear", ["shaken", "frightened", "panicked", "cowering", "bane"])
def test_a_paladin_knows_no_fear(book, fear):
    sheet = sheet_of(book, "paladin 3", alignment="lg", play=on(fear))
    assert (sheet.will.total, swings(sheet, "unarmed"), sheet.forbidden) == (1, [3], {})


def test_the_parts_name_the_immunity(book):
    sheet = sheet_of(book, "paladin 3", play=on("shaken"))
    assert [part.reason for part in sheet.will.parts if not part.applies] == [
        "immune to fear (Aura of courage)"
    ]


@pytest.mark.parametrize("ward", ["heroes-feast", "remove-fear"])
def test_a_spell_holds_off_fear(book, ward):
    assert sheet_of(book, "fighter 1", play=on("shaken", ward)).fort.total == 2


def test_freedom_of_movement_holds_off_paralysis_and_slow(book):
    sheet = sheet_of(
        book, "fighter 1", item("ring-of-freedom-of-movement", "ring-1"), play=on("paralyzed", "slow")
    )
    assert (sheet.states, sheet.speed.total, sheet.ac.total) == ([], 30, 10)


def test_enlarge_person_does_nothing_to_a_wolf(book):
    sheet = sheet_of(book, "druid 5", play=on("enlarge-person", shape="wolf"))
    assert (sheet.size, sheet.scores["str"].total, sheet.scores["dex"].total) == ("medium", 13, 15)
    assert messages(sheet, "switch") == [
        "Enlarge person works only on the humanoid type, and this character's is animal."
    ]


def test_a_perfect_monk_is_no_person_to_enlarge(book):
    assert sheet_of(book, "monk 20", play=on("enlarge-person")).size == "medium"


def with_conditions(book, *rows):
    return replace(book, conditions={**book.conditions, **{row.key: row for row in rows}})


def test_homebrew_gets_descriptors_opposites_and_states(book):
    sleep = (Effect(target="flag:unconscious", operation="grant"),)
    book = with_conditions(
        book, Condition(key="dread", name="Dread", descriptors=("fear",), opposes="heroism", effects=sleep)
    )
    assert sheet_of(book, "fighter 3", play=on("dread")).states == ["unconscious", "helpless"]
    assert sheet_of(book, "paladin 3", play=on("dread")).states == []
    assert sheet_of(book, "fighter 3", play=on("dread", "heroism")).states == []


def test_a_notes_bonus_type_decides_where_it_shows_and_not_its_words(book):
    notes = (
        Effect(
            target="ac",
            operation="note",
            amount=2,
            bonus_type="deflection",
            text="when you cannot dodge arrows",
        ),
        Effect(target="ac", operation="note", amount=1, bonus_type="dodge", text="against bats"),
    )
    book = with_conditions(book, Condition(key="ward", name="Ward", effects=notes))
    assert sheet_of(book, play=on("ward")).flat_footed_ac.notes == [
        "+2 deflection when you cannot dodge arrows (Ward)"
    ]


def test_a_modifier_named_like_the_armor_is_no_share_of_total_defense(book):
    play = on(modifiers=[CustomModifier("Chain shirt", "ac", "shield", 3)])
    assert sheet_of(book, "fighter 1", armor("chain-shirt"), play=play).total_defense.total == 4
