"""Effects count down and end."""

import pytest

from characters.formats.character_file import file_bytes, read_character, write_character
from characters.rules.build import Timer
from characters.rules.compute import compute_sheet
from characters.rules.playing import clock, play, shapes
from characters.rules.tests.playing import on
from characters.tests.builds import character


def passes(book, data, rounds):
    return clock.pass_time(book, compute_sheet(book, data), rounds)


def raging(book, level):
    data = character(book, f"barbarian {level}", con=14)
    play.switch_on(book, compute_sheet(book, data), "rage")
    return data


def test_a_rage_lasts_three_rounds_and_the_raised_constitution_modifier(book):
    data = raging(book, 1)
    assert [passes(book, data, 1) for _ in range(6)] == [[]] * 6
    assert passes(book, data, 1) == ["Rage has ended.", "Fatigued follows."]
    assert passes(book, data, 1) == []
    assert passes(book, data, 10) == ["Fatigued has ended."]
    assert (data.play.active, data.play.timers) == ({}, {})


def test_an_hour_outlasts_both_a_rage_and_its_fatigue(book):
    data = raging(book, 1)
    passes(book, data, 600)
    assert data.play.active == {}


def test_a_tireless_rage_leaves_no_fatigue(book):
    data = raging(book, 17)
    assert passes(book, data, data.play.timers["rage"].rounds) == ["Rage has ended."]


def test_rest_is_eight_hours(book):
    timers = {"mage-armor": Timer(rounds=9 * 600), "shield": Timer(rounds=90)}
    data = character(book, "wizard 9", play=on("mage-armor", "shield", "bless", timers=timers))
    assert "Shield has ended." in play.rest(book, compute_sheet(book, data))
    assert (data.play.active, data.play.timers) == ({"mage-armor": 0}, {"mage-armor": Timer(rounds=600)})


def test_a_day_in_bed_heals_twice_as_much(book):
    data = character(book, "fighter 5", play=on(damage=20, ability_damage={"str": 3, "dex": 2}))
    play.rest(book, compute_sheet(book, data), whole_day=True)
    assert (data.play.damage, data.play.ability_damage) == (10, {"str": 1})


def test_nonlethal_damage_heals_by_the_hour(book):
    data = character(book, "fighter 5", play=on(nonlethal=12))
    passes(book, data, 1200)
    assert data.play.nonlethal == 2


@pytest.mark.parametrize(("left", "after"), [(19, 10), (12, 10), (4, 4)])
def test_temporary_hit_points_end_with_their_spell(book, left, after):
    timers = {
        "divine-power": Timer(rounds=1, temporary_hp=9),
        "spell:false-life": Timer(rounds=50, temporary_hp=10),
    }
    data = character(book, "cleric 9", play=on("divine-power", timers=timers, temporary_hp=left))
    passes(book, data, 1)
    assert data.play.temporary_hp == after


def test_a_wild_shape_lasts_an_hour_a_level(book):
    data = character(book, "druid 5")
    shapes.take_shape(book, compute_sheet(book, data), "wolf")
    assert passes(book, data, 2999) == []
    assert passes(book, data, 1) == ["Wild shape has ended."]
    assert data.play.shape == ""


def test_only_a_file_with_timers_is_of_version_2(book):
    data = character(book, "cleric 1", play=on("bless"))
    assert write_character(book, data, compute_sheet(book, data))["version"] == 1
    data.play.timers["bless"] = Timer("Bless", 3, 30)
    file = write_character(book, data, compute_sheet(book, data))
    assert file["version"] == 2
    assert read_character(book, file_bytes(file)).play == data.play


@pytest.mark.parametrize(
    ("rounds", "words"),
    [
        (1, "1 round"),
        (19, "19 rounds"),
        (89, "8 minutes 9 rounds"),
        (601, "1 hour"),
        (15_000, "1 day 1 hour"),
    ],
)
def test_time_in_words(rounds, words):
    assert clock.in_words(rounds) == words
