import pytest

from characters.rules.book.load import load_limits
from characters.rules.build import PlayState
from characters.rules.numbers.movement import reduced
from characters.tests.builds import armor, sheet_of


@pytest.mark.parametrize(
    ("worn", "human", "run", "halfling"),
    [("chain-shirt", 30, 120, 20), ("breastplate", 20, 80, 15), ("full-plate", 20, 60, 15)],
)
def test_armor_slows_its_wearer(book, worn, human, run, halfling):
    sheet = sheet_of(book, "fighter 1", armor(worn), str=16)
    assert (sheet.speed.total, sheet.run.total) == (human, run)
    assert sheet_of(book, "fighter 1", armor(worn), race="halfling", str=16).speed.total == halfling


def test_reduced_speeds_follow_the_table():
    assert [reduced(speed) for speed in range(20, 101, 10)] == [15, 20, 30, 35, 40, 50, 55, 60, 70]


def test_a_dwarf_keeps_speed_but_not_agility_under_a_heavy_load(book):
    sheet = sheet_of(book, "fighter 1", armor("full-plate"), race="dwarf", dex=16, weight=100)
    assert (sheet.load.category, sheet.speed.total) == ("heavy", 20)
    assert (sheet.touch_ac.total, sheet.check_penalty.total) == (11, -6)


def test_losing_strength_makes_the_same_load_heavier(book):
    def numbers(lost):
        play = PlayState(ability_damage={"str": lost})
        sheet = sheet_of(book, "fighter 1", str=14, dex=18, weight=110, play=play)
        return sheet.load.category, sheet.ac.total, sheet.check_penalty.total, sheet.run.total

    assert numbers(0) == ("medium", 13, -3, 80)
    assert numbers(2) == ("heavy", 11, -6, 60)


@pytest.mark.parametrize(
    ("strength", "size", "limits"),
    [
        (6, "small", (15, 30, 45)),
        (30, "small", (399, 798, 1200)),
        (1, "medium", (3, 6, 10)),
        (11, "medium", (38, 76, 115)),
        (19, "medium", (116, 233, 350)),
        (27, "medium", (346, 693, 1040)),
        (14, "large", (116, 232, 350)),
    ],
)
def test_carrying_capacity_follows_the_table(strength, size, limits):
    assert load_limits(strength, size) == limits


def test_an_overloaded_character_staggers(book):
    sheet = sheet_of(book, "fighter 1", dex=14, weight=101)
    assert (sheet.load.category, sheet.speed.total, sheet.run.total, sheet.ac.total) == (
        "overloaded",
        5,
        0,
        10,
    )


def test_a_barbarians_speed_is_added_before_armor_reduces_it(book):
    worn = ("leather", "breastplate", "full-plate")
    assert [sheet_of(book, "barbarian 1", armor(each), str=16).speed.total for each in worn] == [40, 30, 20]


def test_the_run_feat_adds_one_to_the_multiplier(book):
    assert sheet_of(book, "fighter 1", feats=["run"]).run.total == 150
    assert sheet_of(book, "fighter 1", armor("full-plate"), str=16, feats=["run"]).run.total == 80


def test_haste_at_most_doubles_speed(book):
    play = PlayState(active={"haste": 0})
    assert sheet_of(book, play=play).speed.total == 60
    assert sheet_of(book, race="gnome", play=play).speed.total == 40


def test_jump_counts_full_ten_feet_of_speed(book):
    assert sheet_of(book, race="dwarf").skills["jump"].stat.total == -6
    assert sheet_of(book, "barbarian 1").skills["jump"].stat.total == 4
    slowed = sheet_of(book, "fighter 1", race="gnome", weight=30).skills["jump"].stat
    assert [part.value for part in slowed.parts if part.source == "Speed 15 ft."] == [-6]


def test_haste_doubles_a_barbarians_fast_movement_too(book):
    sheet = sheet_of(book, "barbarian 1", race="halfling", play=PlayState(active={"haste": 0}))
    assert sheet.speed.total == 60
