"""The shipped magic items, as they show on a sheet."""

import pytest

from characters.rules.book.vocabulary import acts_on_use
from characters.rules.compute import compute_sheet
from characters.tests.builds import armor, attack, character, item, main, sheet_of
from inventory.goods.hands import slots_for


def test_every_item_with_effects_changes_somebodys_sheet(book):
    def changes(key, classes):
        data = character(book, classes, item(key, weight_lb=0), main("longbow"), int=18, wis=14)
        worn, bow = data.loadout.items
        bow.slot = None
        before = repr(compute_sheet(book, data))
        worn.slot = slots_for(worn, book.catalogue)[0]
        return repr(compute_sheet(book, data)) != before

    wearers = ("wizard 7", "cleric 5", "druid 5")
    rows = book.item_effects.items()
    keys = [key for key, effects in rows if any(not acts_on_use(each.target) for each in effects)]
    assert [key for key in keys if not any(changes(key, classes) for classes in wearers)] == []


@pytest.mark.parametrize(("classes", "ac", "dice"), [("fighter 1", 13, "1d8"), ("monk 7", 14, "2d6")])
def test_a_monks_belt_adds_five_monk_levels(book, classes, ac, dice):
    sheet = sheet_of(book, classes, item("belt-monks", "waist"), wis=14)
    assert (sheet.ac.total, attack(sheet, "unarmed").dice) == (ac, dice)


def test_only_adamantine_armor_gives_damage_reduction(book):
    [reduction] = sheet_of(book, "fighter 1", armor("dwarven-plate"), str=16).damage_reduction
    assert reduction.startswith("3/")
    assert not sheet_of(book, "fighter 1", armor("leather"), main("adamantine-dagger")).damage_reduction


@pytest.mark.parametrize(("race", "con"), [("human", 12), ("dwarf", 10)])
def test_a_belt_of_dwarvenkind_toughens_everyone_but_dwarves(book, race, con):
    sheet = sheet_of(book, "fighter 1", item("belt-of-dwarvenkind", "waist"), race=race)
    assert sheet.scores["con"].total == con


@pytest.mark.parametrize(("classes", "ac"), [("wizard 1", 15), ("cleric 1", 10)])
def test_a_robe_of_the_archmagi_serves_only_arcane_casters(book, classes, ac):
    assert sheet_of(book, classes, armor("robe-of-the-archmagi")).ac.total == ac


def test_plate_armor_of_the_deep_does_not_hinder_swimming(book):
    sheet = sheet_of(book, "fighter 1", armor("plate-armor-of-the-deep"), str=14)
    assert sheet.skills["swim"].stat.total == 2


def test_silver_takes_a_point_off_the_damage(book):
    assert attack(sheet_of(book, "fighter 1", main("silver-dagger-masterwork"))).damage == "1d4-1"
