from collections import Counter
from dataclasses import replace

from characters.generator.request import clean_name
from characters.npcs.drawing import Brief, draw_group


def test_a_group_covers_its_ranges_evenly(book):
    for seed in range(10):
        group = draw_group(book, [Brief(6, ("dwarf", "human"), ("cleric", "fighter"), 3, 5)], seed)
        assert Counter(each.race for each in group) == {"dwarf": 3, "human": 3}
        assert Counter(each.character_class for each in group) == {"cleric": 3, "fighter": 3}
        assert Counter(each.level for each in group) == {3: 2, 4: 2, 5: 2}
        assert {each.wealth for each in group} == {"npc"}
        assert len({word for each in group for word in each.name.split()}) == 12


def test_a_hundred_names_suit_race_and_gender_and_differ(book):
    dwarf = book.races["dwarf"]
    names = {each.name for each in draw_group(book, [Brief(100, ("dwarf",), gender="female")], 1)}
    assert len(names) == 100
    assert {name.split()[0] for name in names} <= set(dwarf.female_names)


def test_a_race_with_one_name_numbers_its_people(book):
    race = replace(book.races["human"], male_names=("W" * 25,), female_names=(), family_names=())
    names = [
        each.name for each in draw_group(replace(book, races={"human": race}), [Brief(100)], 1, [1, 2, 2])
    ]
    assert len(set(names)) == 100
    assert list(map(clean_name, names)) == names


def test_a_reroll_changes_one_place_only(book):
    first, second, third = (draw_group(book, [Brief(5)], 7, rerolled) for rerolled in ([], [2], [2, 4]))
    assert [a == b for a, b in zip(first, second, strict=True)] == [True, False, True, True, True]
    assert [a == b for a, b in zip(second, third, strict=True)] == [True, True, True, False, True]


def test_a_bookmark_of_the_first_release_draws_from_the_same_stream():
    released = "Brief(count=2, races=('elf',), classes=(), lowest=1, highest=3, gender='', wealth='npc')"
    assert Brief(2, ("elf",), (), 1, 3).seed_text == released


def test_each_brief_fills_its_own_places_and_rerolls_within_them(book):
    briefs = [Brief(2, classes=("monk",)), Brief(1, classes=("bard",)), Brief(2, classes=("monk",))]
    group = draw_group(book, briefs, 3, [3, 4])
    assert [each.character_class for each in group] == ["monk", "monk", "bard", "monk", "monk"]
    assert len({each.seed for each in group}) == len({each.name for each in group}) == 5


def test_any_class_means_those_that_can_be_what_was_asked(book):
    drawn = {each.character_class for each in draw_group(book, [Brief(30, alignment="chaotic evil")], 1)}
    assert drawn == {"barbarian", "bard", "cleric", "fighter", "ranger", "rogue", "sorcerer", "wizard"}


def test_a_class_that_is_bound_to_a_race_gets_that_race(book):
    group = draw_group(book, [Brief(8, classes=("dwarven-defender", "monk"), lowest=12, highest=12)], 1)
    assert [each.race for each in group if each.character_class == "dwarven-defender"] == ["dwarf"] * 4
