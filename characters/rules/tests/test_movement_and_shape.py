"""Every mode of movement, and how size, shape and load combine."""

from dataclasses import replace

import pytest

from characters.rules.book.load import load_limits
from characters.rules.tests.playing import on, speeds
from characters.tests.builds import attack, messages, sheet_of


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        (on("haste", "fly"), (60, "fly 90 ft.")),
        (on("slow", "fly"), (15, "fly 30 ft.")),
        (on("expeditious-retreat", "fly"), (60, "fly 60 ft.")),
        (on("haste", shape="eagle"), (20, "fly 110 ft. (average)")),
        (on("haste", shape="leopard"), (70, "climb 40 ft.")),
        (on("exhausted", shape="crocodile"), (10, "swim 15 ft.")),
        (on("fly", shape="leopard"), (40, "climb 20 ft.", "fly 60 ft.")),
        (on("longstrider", "haste", shape="porpoise"), (0, "swim 110 ft.")),
    ],
)
def test_effects_reach_every_mode(book, play, expected):
    assert speeds(sheet_of(book, "druid 5", play=play)) == expected


def test_a_homebrew_speed_in_other_words_is_kept(book):
    wolf = replace(book.creatures["wolf"], other_speeds="Swim 20 feet, glides downhill")
    sheet = sheet_of(replace(book, creatures={"wolf": wolf}), "druid 5", play=on("haste", shape="wolf"))
    assert sheet.movement == ["swim 40 ft.", "glides downhill"]


def test_righteous_might_makes_a_bear_huge(book):
    sheet = sheet_of(book, "druid 8/cleric 9", wis=16, play=on("righteous-might 9", shape="bear-brown"))
    assert (sheet.size, sheet.scores["str"].total, sheet.ac.total) == ("huge", 35, 18)
    assert (attack(sheet, "claw").damage, sheet.load.limits[2]) == ("2d6+12", 800 * 4 * 6)


@pytest.mark.parametrize(("shape", "heavy"), [("wolf", 225), ("ape", 920), ("eagle", 75)])
def test_four_legs_carry_more(book, shape, heavy):
    assert sheet_of(book, "druid 8", play=on(shape=shape)).load.limits[2] == heavy


def test_the_colossal_carry_sixteen_times_as_much():
    assert load_limits(10, "colossal")[2] == 1600


@pytest.mark.parametrize(
    ("classes", "shape", "reason"),
    [
        ("druid 5/fighter 5", "bear-brown", "brown bear: this character cannot take a Large shape"),
        ("druid 8", "dire-bear", "dire bear: it has 12 Hit Dice, and the most is 8"),
        ("fighter 8", "wolf", "wolf: this character has no power to take it"),
    ],
)
def test_a_shape_out_of_reach_is_a_problem(book, classes, shape, reason):
    assert messages(sheet_of(book, classes, play=on(shape=shape)), "shape") == [f"Wild shape, {reason}."]
