"""The shipped races, against the SRD."""

from itertools import product

import pytest

from characters.generator.request import clean_name
from characters.rules.book.words import ABILITIES

# Size, speed, ability adjustments, favored class.
BASICS = {
    "dwarf": ("medium", 20, {"con": 2, "cha": -2}, "fighter"),
    "elf": ("medium", 30, {"dex": 2, "con": -2}, "wizard"),
    "gnome": ("small", 20, {"str": -2, "con": 2}, "bard"),
    "half-elf": ("medium", 30, {}, ""),
    "half-orc": ("medium", 30, {"str": 2, "int": -2, "cha": -2}, "barbarian"),
    "halfling": ("small", 20, {"str": -2, "dex": 2}, "rogue"),
    "human": ("medium", 30, {}, ""),
}
# Adulthood and its three dice; male and female inches and their dice; the same for pounds.
VITALS = {
    "dwarf": "40 3d6 5d6 7d6  45 43 2d4  130 100 2d6",
    "elf": "110 4d6 6d6 10d6  53 53 2d6  85 80 1d6",
    "gnome": "40 4d6 6d6 9d6  36 34 2d4  40 35 1",
    "half-elf": "20 1d6 2d6 3d6  55 53 2d8  100 80 2d4",
    "half-orc": "14 1d4 1d6 2d6  58 53 2d12  150 110 2d6",
    "halfling": "20 2d4 3d6 4d6  32 30 2d4  30 25 1",
    "human": "15 1d4 1d6 2d6  58 53 2d10  120 85 2d4",
}


def test_the_seven_races_ship(book):
    assert set(book.races) == set(BASICS)


@pytest.mark.parametrize("key", BASICS)
def test_a_race_has_the_srds_numbers(book, key):
    race = book.races[key]
    adjustments = {ability: race.adjustment(ability) for ability in ABILITIES if race.adjustment(ability)}
    assert (race.size, race.speed, adjustments, race.favored_class) == BASICS[key]
    vitals = (
        *(race.adult_age, race.age_dice_quick, race.age_dice_trained, race.age_dice_studied),
        *(race.male_height_in, race.female_height_in, race.height_dice),
        *(race.male_weight_lb, race.female_weight_lb, race.weight_dice),
    )
    assert [str(cell) for cell in vitals] == VITALS[key].split()


def test_humans_have_every_eye_and_hair_color(book):
    human = book.races["human"]
    assert (len(human.eye_colors), len(human.hair_colors)) == (6, 21)
    for race in book.races.values():
        assert set() < set(race.eye_colors) <= set(human.eye_colors)
        assert set() < set(race.hair_colors) <= set(human.hair_colors)


@pytest.mark.parametrize("key", BASICS)
def test_every_name_that_a_race_can_draw_passes_the_name_rule(book, key):
    race = book.races[key]
    names = [" ".join(pair) for pair in product(race.male_names + race.female_names, race.family_names)]
    assert len(set(names)) >= 1000
    assert [clean_name(name) for name in names] == names
