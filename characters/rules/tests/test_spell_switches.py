"""What the switches of spells do to a sheet, worked out from the SRD."""

import pytest

from characters.rules.build import PlayState
from characters.rules.tests.test_condition_rows import SCORES, changes, saves
from characters.tests.builds import attack, main, sheet_of


def under(book, on, *gear, classes="wizard 12"):
    return sheet_of(book, classes, *gear, play=PlayState(active=on), **SCORES)


@pytest.mark.parametrize(
    ("switch", "expected"),
    [
        ("bestow-curse", {"attack": -4, "initiative": -4} | saves(-4)),
        ("bestow-curse-str", {"attack": -3, "damage": -3}),
        ("foresight", {"ac": 2, "ref": 2}),
        ("holy-aura", {"ac": 4} | saves(4)),
        ("injured-feet", {"speed": -15}),
        ("magic-fang", {"attack": 1, "damage": 1}),
        ("mind-fog", {"will": -10}),
        ("prayer-foe", {"attack": -1, "damage": -1} | saves(-1)),
        ("protection-from-good", {}),
        ("rage-spell", {"attack": 1, "damage": 1, "fort": 1, "will": 1, "ac": -2, "hp": 4}),
        ("shield-other", {"ac": 1} | saves(1)),
        ("true-strike", {"attack": 20}),
    ],
)
def test_a_switch_changes_these_numbers_and_no_others(book, switch, expected):
    assert changes(book, "fighter 4", {switch: 0}) == expected


def test_every_switch_leaves_a_sheet_that_can_be_worked_out(book):
    for key in {row.condition for spell in book.spells.values() for row in spell.conditions}:
        assert key in under(book, {key: book.conditions[key].amount_max}, classes="fighter 1").switches


@pytest.mark.parametrize(("level", "bonus"), [(4, 10), (5, 20), (9, 30), (20, 30)])
def test_jump_grows_with_the_caster(book, level, bonus):
    assert under(book, {"jump": level}).skills["jump"].stat.total == 3 + bonus


def test_feeblemind_leaves_scores_of_1(book):
    scores = under(book, {"feeblemind": 0}).scores
    assert (scores["int"].total, scores["cha"].total) == (1, 1)


def test_transformation_makes_a_wizard_a_fighter(book):
    # Base attack 12 and Strength 20, with no penalty for the martial weapon.
    assert attack(under(book, {"transformation": 0}, main("longsword")), "longsword").bonuses == [17, 12, 7]


def test_weapon_spells_change_the_weapon(book):
    assert attack(under(book, {"keen-edge": 0}, main("longsword")), "longsword").threat == 17
    assert attack(under(book, {"shillelagh": 0}, main("club")), "club").dice == "2d6"
    for weapon in ("longbow", "crossbow-light", "sling"):
        (shot,) = [
            line for line in under(book, {"flame-arrow": 0}, main(weapon)).attacks if line.extra_damage
        ]
        assert list(shot.extra_damage) == ["1d6 fire"]


def test_an_iron_body_hinders_like_armor(book):
    sheet = under(book, {"iron-body": 0})
    assert (sheet.check_penalty.total, sheet.spell_failure.total, sheet.speed.total) == (-8, 50, 15)
    assert sheet.casting[0].spell_failure == 50


def test_foresight_goes_with_the_dexterity_bonus(book):
    assert under(book, {"foresight": 0, "stunned": 0}).ac.total == under(book, {"stunned": 0}).ac.total


def test_a_death_ward_leaves_old_negative_levels(book):
    assert changes(book, "fighter 4", {"death-ward": 0, "negative-levels": 1})["attack"] == -1
