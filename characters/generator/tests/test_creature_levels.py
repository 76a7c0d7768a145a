from random import Random

import pytest

from characters.generator.advance import add_level
from characters.generator.creatures import trainable_creatures
from characters.generator.generate import generate
from characters.generator.monsters import make_monster
from characters.generator.request import Request
from characters.rules.book.words import ABILITIES
from characters.rules.compute import compute_sheet
from characters.rules.levels.standing import Standing
from inventory.goods.pricing import price_cp


def made(book, race, character_class, level, seed=1, **more):
    request = Request(
        race=race, character_class=character_class, level=level, seed=seed, wealth="npc", **more
    )
    data = generate(book, request)
    return data, compute_sheet(book, data)


def test_hit_dice_and_level_adjustment_count_for_xp_and_wealth(book):
    data, sheet = made(book, "ogre", "barbarian", 4)
    assert (sheet.level, sheet.hit_dice, sheet.effective_level, sheet.challenge_rating) == (4, 8, 10, 7)
    assert (sheet.xp, data.build.budget_cp, sheet.base_attack.total) == (45_000, 16_000_00, 7)
    assert {gear.size for gear in data.loadout.items if gear.slot in ("main-hand", "chestpiece")} == {"large"}


def test_a_single_hit_die_gives_way_to_the_class(book):
    _, sheet = made(book, "drow", "wizard", 5)
    assert (sheet.hit_dice, sheet.effective_level) == (5, 7)


def test_random_creatures_with_random_classes_are_legal(book):
    rng = Random(1)
    for row in rng.sample(trainable_creatures(book), 25):
        _, sheet = made(book, row.key, None, rng.randint(1, 12), rng.randrange(1000))
        assert sheet.problems == [], row.key


def test_what_has_no_hands_holds_nothing(book):
    data, _ = made(book, "unicorn", "fighter", 5)
    assert not any(book.catalogue.type_of(gear).kind in ("weapon", "shield") for gear in data.loadout.items)


def test_armor_for_a_large_nonhumanoid_costs_four_times_as_much(book):
    data, _ = made(book, "centaur", "fighter", 3)
    (armor,) = [gear for gear in data.loadout.items if gear.slot == "chestpiece"]
    assert armor.price_cp == 4 * book.catalogue.types[armor.type].price_cp <= price_cp(armor, book.catalogue)


@pytest.mark.parametrize(
    ("race", "ability", "rolled", "score"),
    [("griffon", "int", 9, 5), ("griffon", "int", 18, 12), ("worg", "int", 5, 5), ("griffon", "cha", 4, 2),
     ("chimera", "int", 3, 3), ("ogre", "cha", 8, 4)],
)  # fmt: skip
def test_a_low_roll_in_a_weak_ability_goes_by_the_tables(book, race, ability, rolled, score):
    assert Standing(book, race, dict.fromkeys(ABILITIES, 10) | {ability: rolled}).scores[ability] == score


@pytest.mark.parametrize(
    ("race", "level", "cause"),
    [
        ("wolf", 1, "its own is 2"),
        ("clay golem", 1, "it is mindless"),
        ("werewolf", 1, "human with a template"),
        ("black dragon", 1, "Young black dragon"),
        ("griffon", 20, "needs Intelligence 19"),
    ],
)
def test_what_cannot_take_the_levels_says_why(book, race, level, cause):
    with pytest.raises(ValueError, match=cause):
        made(book, race, "wizard", level)


def test_a_stat_block_gains_a_class_only_if_it_has_the_wits(book):
    def problems(key):
        data = add_level(book, make_monster(book, key, seed=1), "fighter", Random(1))
        return " ".join(each.message for each in compute_sheet(book, data).problems)

    assert problems("ogre") == ""
    assert "needs Intelligence 3" in problems("wolf")
