"""Spells that change size, base attack or gear, and bonuses on ability checks."""

import pytest

from characters.rules.build import PlayState
from characters.rules.playing.roller import Roller
from characters.rules.playing.rolls import roll_check
from characters.tests.builds import armor, armor_classes, attack, item, main, off, sheet_of


def on(key, amount=0):
    return PlayState(active={key: amount})


def swing(sheet, name, mode=""):
    line = attack(sheet, name, mode)
    return line.bonuses, line.damage


def test_an_enlarged_fighter_has_larger_weapons_until_they_are_thrown(book):
    sheet = sheet_of(book, "fighter 1", main("greatsword"), item("spear"), str=16, play=on("enlarge-person"))
    assert (sheet.size, sheet.ac.total, sheet.grapple.total, sheet.speed.total) == ("large", 8, 9, 30)
    assert swing(sheet, "greatsword") == ([4], "3d6+6")
    assert swing(sheet, "unarmed") == ([4], "1d4+4")
    assert swing(sheet, "spear", "thrown") == ([-1], "1d8+4")
    assert sheet.skills["hide"].stat.total == -5


@pytest.mark.parametrize(
    ("spell", "size", "ac", "expected"),
    [("enlarge-person", "medium", 9, ([2], "2d6+1")), ("reduce-person", "tiny", 13, ([2], "1d8-1"))],
)
def test_a_halfling_changes_size_from_small(book, spell, size, ac, expected):
    sheet = sheet_of(book, "fighter 1", main("greatsword"), race="halfling", play=on(spell))
    assert (sheet.size, sheet.ac.total, swing(sheet, "greatsword")) == (size, ac, expected)


def test_righteous_might_does_not_add_to_another_growth(book):
    play = PlayState(active={"righteous-might": 12, "enlarge-person": 0})
    sheet = sheet_of(book, "cleric 12", alignment="ne", play=play)
    assert (sheet.size, sheet.scores["str"].total, sheet.ac.total) == ("large", 18, 13)
    assert sheet.damage_reduction == ["10/good"]


def test_divine_power_gives_a_fighters_attacks(book):
    sheet = sheet_of(book, "cleric 11", main("mace-heavy"), play=on("divine-power"))
    assert (sheet.base_attack.total, sheet.grapple.total) == (11, 14)
    assert swing(sheet, "mace") == ([14, 9, 4], "1d8+3")


def test_a_magic_weapon_spell_reaches_one_weapon_and_replaces_its_own_bonus(book):
    gear = main("longsword", enhancement=1), item("dagger")
    sheet = sheet_of(book, "fighter 1", *gear, play=on("magic-weapon-greater", 12))
    assert (swing(sheet, "longsword"), swing(sheet, "dagger")) == (([4], "1d8+3"), ([1], "1d4"))
    sheet = sheet_of(book, "fighter 1", main("longsword", masterwork=True), play=on("magic-weapon"))
    assert swing(sheet, "longsword") == ([2], "1d8+1")


@pytest.mark.parametrize(
    ("gear", "spell", "ac"),
    [
        ([armor("chain-shirt", enhancement=1)], "magic-vestment", 17),
        ([armor("chain-shirt", enhancement=4)], "magic-vestment", 18),
        ([item("bracers-of-armor-2", "arms")], "magic-vestment", 13),
        ([off("shield-heavy-steel", enhancement=1)], "magic-vestment-shield", 15),
        ([], "magic-vestment-shield", 10),
    ],
)
def test_magic_vestment_replaces_a_lesser_enhancement(book, gear, spell, ac):
    assert armor_classes(sheet_of(book, "cleric 12", *gear, play=on(spell, 12))) == (ac, 10, ac)


def test_a_weapon_of_speed_strikes_again_in_the_off_hand_and_haste_does_not(book):
    quick = off("dagger", enhancement=1, abilities=("speed",))
    assert attack(sheet_of(book, "fighter 1", main("longsword"), quick), "dagger").bonuses == [-6, -6]
    hasted = sheet_of(book, "fighter 1", main("longsword"), off("dagger"), play=on("haste"))
    assert [attack(hasted, name).bonuses for name in ("longsword", "dagger")] == [[-2, -2], [-6]]


def test_bonuses_on_ability_checks_reach_initiative_turning_and_rolls(book):
    gear = item("stone-of-good-luck-luckstone", "slotless"), item("circlet-of-persuasion", "helmet")
    sheet = sheet_of(book, "cleric 1", *gear, cha=14, play=on("shaken"))
    assert (sheet.checks["cha"].total, sheet.checks["str"].total, sheet.initiative.total) == (4, -1, -1)
    assert "-2 on checks (Shaken)" in sheet.scores["str"].notes
    assert next(each.detail for each in sheet.features if each.key == "turning-check") == "1d20+4"
    assert " + 4 = " in roll_check(sheet, "ability:cha", Roller())[1]


def test_armor_worn_untrained_hinders_only_checks_of_the_body(book):
    checks = sheet_of(book, "wizard 1", armor("chain-shirt")).checks
    assert [checks[ability].total for ability in ("str", "dex", "con")] == [-2, -2, 0]
