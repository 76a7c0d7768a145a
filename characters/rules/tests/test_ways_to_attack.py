"""Reloading, shooting in one hand, throwing with two, range increments, and haste."""

import pytest

from characters.rules.tests.playing import on, swings
from characters.tests.builds import attack, item, main, messages, off, sheet_of

ARCHER = ["point-blank-shot", "rapid-shot"]


@pytest.mark.parametrize(
    ("weapon", "feat", "expected"),
    [
        ("crossbow-heavy", "run", [13]),
        ("crossbow-heavy", "rapid-reload:crossbow-heavy", [13]),
        ("crossbow-light", "run", [13]),
        ("crossbow-light", "rapid-reload:crossbow-light", [11, 11, 6, 1]),
        ("crossbow-repeating-light", "exotic-weapon-proficiency:crossbow-repeating-light", [11, 11, 6, 1]),
        ("sling", "run", [13]),
        ("javelin", "run", [13]),
        ("javelin", "quick-draw", [11, 11, 6, 1]),
        ("shuriken", "exotic-weapon-proficiency:shuriken", [11, 11, 6, 1]),
        ("longbow", "run", [11, 11, 6, 1]),
    ],
)
def test_reloading_limits_rapid_shot(book, weapon, feat, expected):
    sheet = sheet_of(book, "fighter 11", main(weapon), dex=14, feats=[*ARCHER, feat], play=on("rapid-shot"))
    assert sheet.attacks[0].bonuses == expected


@pytest.mark.parametrize(("crossbow", "bonus"), [("crossbow-light", 2), ("crossbow-heavy", 0)])
def test_a_crossbow_beside_a_shield(book, crossbow, bonus):
    sheet = sheet_of(book, "fighter 2", main(crossbow), off("shield-heavy-wooden"), str=14, dex=14)
    assert (swings(sheet, "crossbow"), sheet.ac.total, messages(sheet, "equipment")) == ([bonus], 14, [])


def test_one_hand_cannot_reload(book):
    gear = main("crossbow-light"), off("shield-heavy-wooden")
    sheet = sheet_of(book, "fighter 6", *gear, feats=["rapid-reload:crossbow-light"])
    assert (swings(sheet, "crossbow"), attack(sheet, "crossbow").limit) == ([4], "reloading takes both hands")


@pytest.mark.parametrize(("crossbow", "expected"), [("light", [[0], [-4]]), ("heavy", [[-4], [-8]])])
def test_a_crossbow_in_each_hand(book, crossbow, expected):
    sheet = sheet_of(
        book, "fighter 6", main(f"crossbow-{crossbow}"), off(f"crossbow-{crossbow}", name="Left")
    )
    assert [line.bonuses for line in sheet.attacks[:2]] == expected


def test_far_shot_and_distance_multiply(book):
    gear = item("longbow-composite"), item("javelin"), item("shortbow", enhancement=1, abilities=["distance"])
    sheet = sheet_of(book, "fighter 4", *gear, feats=["point-blank-shot", "far-shot"])
    assert [line.range_ft for line in sheet.attacks[:3]] == [165, 60, 180]


def test_throwing_from_both_hands_is_fighting_with_two_weapons(book):
    gear = main("dagger"), off("axe-throwing")
    sheet = sheet_of(book, "fighter 2", *gear, str=14, dex=16, feats=["two-weapon-fighting"])
    assert (swings(sheet, "dagger", "thrown"), swings(sheet, "axe", "thrown")) == ([3], [3])
    assert attack(sheet, "axe", "thrown").damage == "1d6+1"


def test_the_off_hand_throws_once(book):
    gear = main("dagger"), off("dagger", name="Left")
    sheet = sheet_of(book, "fighter 11", *gear, dex=16, feats=["two-weapon-fighting", "quick-draw"])
    assert (swings(sheet, "dagger", "thrown"), swings(sheet, "left", "thrown")) == ([12, 7, 2], [12])


@pytest.mark.parametrize(
    ("sword", "dagger", "expected"),
    [
        ([], [], ([6, 6, 1], [6])),
        ([], ["speed"], ([6, 1], [6, 6])),
        (["speed"], [], ([6, 6, 1], [6])),
        (["speed"], ["speed"], ([6, 6, 1], [6])),
    ],
)
def test_haste_and_speed_give_one_extra_attack_in_all(book, sword, dagger, expected):
    gear = main("longsword", enhancement=1, abilities=sword), off("dagger", enhancement=1, abilities=dagger)
    sheet = sheet_of(book, "fighter 6", *gear, dex=15, feats=["two-weapon-fighting"], play=on("haste"))
    assert (swings(sheet, "longsword"), swings(sheet, "dagger")) == expected
