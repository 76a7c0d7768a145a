"""The shipped items, against the SRD's counts and price formulas."""

from collections import Counter

import pytest

from characters.rules.book.vocabulary import acts_on_use
from inventory.goods import qualities, words
from inventory.goods.crafting import crafting_problems, new_gear
from inventory.goods.pricing import price_cp


def test_every_table_is_complete(book):
    items = [item for item in book.catalogue.types.values() if item.key not in words.CREATED_TYPES]
    # Armor's own weapons are parts of it, and a ring that names no energy is only for reading files.
    items = [item for item in items if "built-in" not in item.traits and not item.retired]
    kinds = Counter(item.kind for item in items)
    specific = Counter(item.kind for item in items if item.masterwork or item.magic)
    assert (kinds["armor"], specific["armor"]) == (12 + 12, 12)
    assert (kinds["shield"], specific["shield"]) == (6 + 8, 8)
    assert specific["weapon"] + specific["ammunition"] == 34
    assert kinds["weapon"] - specific["weapon"] == 19 + 30 + 19 + 1  # by group, and the locked gauntlet
    assert kinds["ring"] == 46 + 3 * 4  # each ring of energy resistance comes in five energies
    assert kinds["wondrous"] == 300 + 1  # the shrouds of disintegration are in no table
    assert (kinds["rod"], kinds["staff"], kinds["gem"], kinds["trade-good"]) == (36, 21, 6, 22)
    assert len(book.catalogue.materials) == 6


@pytest.mark.parametrize(
    ("family", "target", "gp", "bonuses"),
    [
        ("ring-of-protection", "ac", 2000, range(1, 6)),
        ("amulet-of-natural-armor", "ac", 2000, range(1, 6)),
        ("bracers-of-armor", "ac", 1000, range(1, 9)),
        ("cloak-of-resistance", "saves", 1000, range(1, 6)),
        ("amulet-of-mighty-fists", "attack:unarmed", 6000, range(1, 6)),
        ("belt-of-giant-strength", "score:str", 1000, (4, 6)),
        ("gloves-of-dexterity", "score:dex", 1000, (2, 4, 6)),
        ("amulet-of-health", "score:con", 1000, (2, 4, 6)),
        ("headband-of-intellect", "score:int", 1000, (2, 4, 6)),
        ("periapt-of-wisdom", "score:wis", 1000, (2, 4, 6)),
        ("cloak-of-charisma", "score:cha", 1000, (2, 4, 6)),
    ],
)
def test_a_bonus_item_gives_its_bonus_and_costs_its_square(book, family, target, gp, bonuses):
    for bonus in bonuses:
        key = f"{family}-{bonus}"
        assert book.catalogue.types[key].price_cp == bonus**2 * gp * 100
        assert (target, bonus) in [(effect.target, effect.amount) for effect in book.item_effects[key]]


@pytest.mark.parametrize(
    "key",
    [
        "mithral-shirt", "elven-chain", "dragonhide-plate", "adamantine-breastplate", "dwarven-plate",
        "darkwood-shield", "adamantine-dagger", "adamantine-battleaxe", "silver-dagger-masterwork",
        "cold-iron-longsword-masterwork",
    ],
)  # fmt: skip
def test_a_specific_item_without_magic_matches_one_made_to_order(book, key):
    catalogue = book.catalogue
    item = catalogue.types[key]
    specific = new_gear(catalogue, key)
    ordered = new_gear(catalogue, item.counts_as, masterwork=True, material=item.material)
    assert crafting_problems(ordered, catalogue) == []
    assert price_cp(specific, catalogue) == price_cp(ordered, catalogue)
    assert qualities.armor_values(specific, catalogue) == qualities.armor_values(ordered, catalogue)
    assert qualities.max_hp(specific, catalogue) == qualities.max_hp(ordered, catalogue)


def test_every_item_is_legal_as_it_comes_and_has_a_name_of_its_own(book):
    items = [new_gear(book.catalogue, key) for key in book.catalogue.types]
    assert [gear.name for gear in items if crafting_problems(gear, book.catalogue)] == []
    assert len({gear.name.casefold() for gear in items}) == len(items)


def test_every_magic_item_says_what_it_does(book):
    magic = [item for item in book.catalogue.types.values() if item.magic]
    assert [item.key for item in magic if not item.summary] == []


def test_an_item_with_effects_can_be_equipped(book):
    rows = book.item_effects.items()
    with_effects = [key for key, effects in rows if not all(acts_on_use(each.target) for each in effects)]
    assert len(with_effects) > 100
    assert [key for key in with_effects if not book.catalogue.types[key].worn_at] == []


def test_keys_in_lists_name_real_rows(book):
    spells = {key for item in book.catalogue.types.values() for key in item.spells}
    barred = {key for stuff in book.catalogue.materials.values() for key in stuff.not_for}
    assert spells - set(book.spells) == set()
    assert barred - set(book.catalogue.types) == set()
