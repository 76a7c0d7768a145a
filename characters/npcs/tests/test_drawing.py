from collections import Counter
from dataclasses import replace

from characters.generator.request import clean_name
from characters.npcs.drawing import Brief, draw_group


def test_a_group_covers_its_ranges_evenly(book):
    for seed in range(10):
        group = draw_group(book, Brief(6, ("dwarf", "human"), ("cleric", "fighter"), 3, 5), seed)
        assert Counter(each.race for each in group) == {"dwarf": 3, "human": 3}
        assert Counter(each.character_class for each in group) == {"cleric": 3, "fighter": 3}
        assert Counter(each.level for each in group) == {3: 2, 4: 2, 5: 2}
        assert {each.wealth for each in group} == {"npc"}
        assert len({word for each in group for word in each.name.split()}) == 12


def test_a_hundred_names_suit_race_and_gender_and_differ(book):
    dwarf = book.races["dwarf"]
    names = {each.name for each in draw_group(book, Brief(100, ("dwarf",), gender="female"), 1)}
    assert len(names) == 100
    assert {name.split()[0] for name in names} <= set(dwarf.female_names)


def test_a_race_with_one_name_numbers_its_people(book):
    race = replace(book.races["human"], male_names=("W" * 25,), female_names=(), family_names=())
    names = [each.name for each in draw_group(replace(book, races={"human": race}), Brief(100), 1, [1, 2, 2])]
    assert len(set(names)) == 100
    assert list(map(clean_name, names)) == names


def test_a_reroll_changes_one_place_only(book):
    first, second, third = (draw_group(book, Brief(5), 7, rerolled) for rerolled in ([], [2], [2, 4]))
    assert [a == b for a, b in zip(first, second, strict=True)] == [True, False, True, True, True]
    assert [a == b for a, b in zip(second, third, strict=True)] == [True, True, True, False, True]
