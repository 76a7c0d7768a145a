"""Feats whose prerequisites have gone, and what ex-members of a class lose."""

from dataclasses import replace

import pytest

from characters.rules.tests.playing import monk_with_stunning_fist, on, power, swings
from characters.tests.builds import armor, attack, item, main, off, sheet_of


def test_fatigue_takes_power_attack_and_two_weapon_fighting(book):
    sheet = sheet_of(
        book, "fighter 4", main("longsword"), off("dagger"), str=13, dex=15,
        feats=["power-attack", "two-weapon-fighting"], play=on("fatigued", "power-attack 2"),
    )  # fmt: skip
    assert (attack(sheet, "longsword").damage, swings(sheet, "dagger")) == ("1d8", [-4])
    assert power(sheet, "power-attack").inactive == "needs Strength 13"


def test_enlarging_takes_only_the_improved_feat(book):
    sheet = sheet_of(
        book, "fighter 6", main("longsword"), off("sword-short"), str=16, dex=17,
        feats=["two-weapon-fighting", "improved-two-weapon-fighting"], play=on("enlarge-person"),
    )  # fmt: skip
    assert swings(sheet, "short") == [7]


def test_the_entangled_lose_rapid_shot(book):
    feats, play = ["point-blank-shot", "rapid-shot"], on("rapid-shot", "entangled")
    sheet = sheet_of(book, "fighter 6", main("longbow"), dex=13, feats=feats, play=play)
    assert swings(sheet, "longbow") == [3, -2]


def test_a_feat_takes_those_that_rest_on_it_and_an_item_brings_them_back(book):
    details = {"str": 13, "feats": ["power-attack", "cleave", "great-cleave"], "play": on("fatigued")}
    assert all(feat.inactive for feat in sheet_of(book, "fighter 4", **details).feats)
    helped = sheet_of(book, "fighter 4", item("gauntlets-of-ogre-power", "hands"), **details)
    assert not any(feat.inactive for feat in helped.feats)


def test_a_feat_that_came_without_its_prerequisites_stays(book):
    house_rule = sheet_of(book, "fighter 1", str=12, feats=["power-attack"], play=on("fatigued"))
    monk = monk_with_stunning_fist(book, 12, dex=13, wis=13, play=on("fatigued"))
    assert (power(house_rule, "power-attack").inactive, power(monk, "stunning-fist").inactive) == ("", "")


def test_armor_takes_a_feat_that_rests_on_a_combat_style(book):
    sheet = sheet_of(
        book, "ranger 2", main("longsword"), off("dagger"), armor("breastplate"), str=16, dex=15,
        choices={"combat-style": ["two-weapon-combat"]}, feats=["two-weapon-defense"],
    )  # fmt: skip
    assert sheet.ac.total == 17


def test_a_bastard_sword_in_one_hand_takes_strength(book):
    feats = ["exotic-weapon-proficiency:sword-bastard"]
    sheet = sheet_of(book, "fighter 1", main("sword-bastard"), str=13, feats=feats, play=on("fatigued"))
    assert swings(sheet, "bastard") == [-3]


@pytest.mark.parametrize("alignment", ["n", "ce"])
def test_an_ex_paladin_keeps_only_her_training(book, alignment):
    gear, play = main("longsword"), on("smite-evil")
    sheet = sheet_of(book, "paladin 5", gear, alignment=alignment, wis=14, cha=16, play=play)
    assert (sheet.fort.total, sheet.companions, sheet.immunities) == (4, [], [])
    assert (swings(sheet, "longsword"), attack(sheet, "longsword").damage) == ([5], "1d8")
    assert sheet.casting[0].blocked == "spells are lost as an ex-paladin"


def test_an_ex_paladin_still_turns_undead_as_a_cleric(book):
    turning = power(sheet_of(book, "paladin 5/cleric 3", alignment="ng"), "turn-undead")
    assert (turning.detail, turning.uses.total) == ("(turning level 3)", 3)


def test_an_ex_druid_loses_spells_shapes_and_companion(book):
    sheet = sheet_of(book, "druid 5", alignment="lg", choices={"animal-companion": ["wolf"]})
    assert (sheet.wild_shape, sheet.companions, sheet.skills["survival"].stat.total) == (None, [], 0)
    assert sheet.casting[0].blocked


def test_an_ex_barbarian_loses_only_rage_unless_the_table_allows_the_alignment(book):
    sheet = sheet_of(book, "barbarian 1", alignment="ln", play=on("rage"))
    assert (sheet.scores["str"].total, sheet.speed.total) == (10, 40)
    lenient = replace(book, classes={"barbarian": replace(book.classes["barbarian"], alignments=())})
    assert sheet_of(lenient, "barbarian 1", alignment="ln", play=on("rage")).scores["str"].total == 14


@pytest.mark.parametrize(("classes", "alignment"), [("monk 5", "cn"), ("bard 1", "lg"), ("paladin 5", "")])
def test_these_lose_nothing(book, classes, alignment):
    assert not any(feature.lost for feature in sheet_of(book, classes, alignment=alignment).features)


@pytest.mark.parametrize("classes", ["wizard 1", "sorcerer 1", "druid 1", "ranger 4"])
def test_going_without_a_companion_is_no_problem(book, classes):
    assert not {"familiar", "animal-companion"} & {each.group for each in sheet_of(book, classes).problems}
