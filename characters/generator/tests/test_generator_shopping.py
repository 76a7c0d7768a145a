from statistics import median

import pytest

from benchmarks.shopping import outcome_of, sample
from characters.tests.generated import CLASSES, make, several, types_of
from inventory.goods.qualities import made_of


@pytest.mark.parametrize("character_class", CLASSES)
def test_a_level_20_player_character_is_well_equipped(book, character_class):
    made = several(book, character_class, 20, seeds=11, wealth="pc")
    outcomes = [outcome_of(book, data, sheet) for data, sheet in made]
    least_ac = 33 if character_class in ("fighter", "cleric", "paladin") else 27
    assert median(each.ac for each in outcomes) >= least_ac
    assert median(each.spent for each in outcomes) >= 0.85
    assert all(each.main_item and each.resistance and each.top_spells for each in outcomes)
    for _, sheet in made:
        stats = [sheet.ac, sheet.fort, sheet.will, sheet.speed, sheet.initiative, *sheet.scores.values()]
        stats += [line.stat for line in sheet.skills.values()]
        parts = [part for stat in stats for part in stat.parts if part.origin == "item" and part.value > 0]
        assert [part for part in parts if not part.applies and part.type != "untyped"] == []


@pytest.mark.parametrize(("character_class", "ability"), [("barbarian", "str"), ("wizard", "int")])
def test_most_of_the_rich_have_read_a_tome_for_their_main_ability(book, character_class, ability):
    made = several(book, character_class, 20, seeds=11, wealth="pc")
    read = [any(part.type == "inherent" for part in sheet.scores[ability].parts) for _, sheet in made]
    assert sum(read) > len(read) / 2


def test_100_dwarf_clerics_wear_at_least_50_different_sets(book):
    assert len({each.equipped for each in sample(book, "cleric", 10, "npc", 100, race="dwarf")}) >= 50


@pytest.mark.parametrize(
    ("character_class", "tools"),
    [
        ("wizard", {"spellbook-wizards", "spell-component-pouch"}),
        ("cleric", {"holy-symbol-wooden"}),
        ("druid", {"holly-and-mistletoe"}),
        ("rogue", {"thieves-tools"}),
        ("bard", {"musical-instrument-common"}),
    ],
)
def test_a_beginner_carries_the_tools_of_its_class(book, character_class, tools):
    assert all(tools <= types_of(data) for data, _ in several(book, character_class, 1))


def test_the_penniless_get_only_what_is_free(book):
    assert "spellbook-wizards" in types_of(make(book, "wizard", 20, wealth=0))
    assert "holy-symbol-wooden" not in types_of(make(book, "cleric", 1, wealth=99))
    assert "holy-symbol-wooden" in types_of(make(book, "cleric", 1, wealth=100))


def test_a_full_spellbook_is_followed_by_another(book):
    items = make(book, "wizard", 20, wealth="pc").loadout.items
    assert sum(gear.type == "spellbook-wizards" for gear in items) >= 2


def test_every_bow_has_its_ammunition(book):
    launchers = 0
    for data, _ in several(book, "ranger", 1, seeds=20):
        needed = {book.catalogue.types[key].ammunition for key in types_of(data)} - {""}
        launchers += len(needed)
        assert needed <= types_of(data)
    assert launchers > 10


def test_druids_wear_no_metal(book):
    for data, _ in several(book, "druid", 12, wealth="pc"):
        worn = [gear for gear in data.loadout.items if book.catalogue.types[gear.type].armor_category]
        assert worn and all(made_of(gear, book.catalogue) != "metal" for gear in worn)


@pytest.mark.parametrize("character_class", ["bard", "sorcerer", "wizard"])
def test_arcane_casters_risk_no_spell_failure(book, character_class):
    assert {
        sheet.casting[0].spell_failure for _, sheet in several(book, character_class, 14, wealth="pc")
    } == {0}


@pytest.mark.parametrize("character_class", ["monk", "rogue", "ranger", "bard"])
@pytest.mark.parametrize(("level", "wealth"), [(1, "class"), (7, "class"), (16, "pc")])
def test_the_nimble_stay_unencumbered(book, character_class, level, wealth):
    assert {sheet.load.category for _, sheet in several(book, character_class, level, wealth=wealth)} == {
        "light"
    }


def test_a_halfling_gets_small_gear(book):
    assert {gear.size for gear in make(book, "fighter", 9, race="halfling", wealth="pc").loadout.items} == {
        "small"
    }


def test_only_what_passes_1000_gp_becomes_gems(book):
    data = make(book, "monk", 3, wealth=5_000_000_00)
    assert 990_00 < data.loadout.purse.total_cp <= 1000_00
    assert "gem-5000" in types_of(data)
    assert not any(key.startswith("gem-") for key in types_of(make(book, "monk", 3, wealth=1000_00)))


def test_the_well_off_carry_a_few_consumables_that_they_can_use(book):
    for data, _ in several(book, "fighter", 10, wealth="pc"):
        kinds = [gear.type for gear in data.loadout.items if gear.spell]
        assert set(kinds) == {"potion"} and len(kinds) <= 5
