"""What sets one creature apart in its name, its treasure and its stat block."""

from random import Random

import pytest

from characters.formats.personal_rules import add_rule, make_rule
from characters.formats.stat_block import stat_block
from characters.generator.advance import add_level
from characters.generator.chance import draw
from characters.generator.generate import generate
from characters.generator.monster_treasure import with_treasure
from characters.generator.monsters import make_monster
from characters.generator.names import random_name
from characters.generator.request import Request
from characters.generator.reroll import REROLLS
from characters.rules.book.creature_races import race_of
from characters.rules.build import FeatPick
from characters.rules.compute import compute_sheet
from characters.rules.personal.overlay import book_for, faults_in
from inventory.goods.gear import Coins


def rows_of(book, data):
    return dict(stat_block(book, data, compute_sheet(book, data)).rows)


def test_a_creature_is_named_in_its_own_tongue(book):
    def names(key):
        return {random_name(book, race_of(book, key), "female", Random(seed)) for seed in range(20)}

    assert names("ogre") <= set(book.languages["giant"].names)
    assert names("kobold") <= set(book.languages["draconic"].names)
    assert names("orc") <= set(book.races["half-orc"].female_names)


@pytest.mark.parametrize(
    ("template", "words"),
    [("ghost", "None"), ("skeleton", "None"), ("zombie", "None"), ("vampire", "Double standard")],
)
def test_a_template_replaces_the_treasure(book, template, words):
    data = make_monster(book, "minotaur", templates=[template], seed=1)
    assert rows_of(book, data)["Treasure"] == words
    found = [with_treasure(book, data, Random(seed)).loadout != data.loadout for seed in range(3)]
    assert any(found) == (words != "None")


@pytest.mark.parametrize(("alignment", "verb"), [("le", "Rebuke"), ("lg", "Turn")])
def test_a_stat_block_says_turn_or_rebuke_and_each_immunity_once(book, alignment, verb):
    request = Request(race="elf", character_class="cleric", level=1, alignment=alignment, seed=1)
    rows = rows_of(book, generate(book, request))
    assert f"{verb} undead" in rows["Special Attacks"] and " or rebuke undead" not in rows["Special Attacks"]
    assert rows["Special Qualities"].count("sleep") == 1


def test_a_weight_below_zero_counts_as_none():
    assert {draw({"bad": -1000, "good": 1}, Random(seed)) for seed in range(9)} == {"good"}
    assert draw({"bad": -1000}, Random(1)) == "bad"


def test_an_overload_of_coins_says_so(book):
    data = generate(book, Request(race="elf", character_class="wizard", level=1, seed=1))
    data.loadout.purse, data.loadout.coins_weigh = Coins(gp=15_000), True
    (problem,) = compute_sheet(book, data).problems
    assert "Coins are 300 lb of that" in problem.message


@pytest.mark.slow
@pytest.mark.parametrize("amount", [-1000, 1000])
@pytest.mark.parametrize("character_class", ["fighter", "druid", "wizard"])
def test_the_largest_personal_effects_do_not_stop_the_generator(book, character_class, amount):
    everything = ["attack", "damage", "ac", "hp", "will", "initiative", "skill:spot"]
    for targets in (
        everything,
        ["score:str", "score:dex"],
        ["score:con", "score:int", "score:wis"],
    ):
        data = generate(book, Request(race="human", character_class=character_class, level=2, seed=1))
        rule = make_rule("feat", "Vast", effects=[{"target": each, "amount": amount} for each in targets])
        add_rule(data.build, rule)
        data.build.levels[0].feats[0] = FeatPick(rule.key)
        own = book_for(book, data)
        assert not faults_in(own)
        for reroll in REROLLS.values():
            assert len(reroll(own, data, Random(1)).build.levels) == 2
        assert len(add_level(own, data, character_class, Random(1)).build.levels) == 3


@pytest.mark.parametrize(
    ("key", "ability", "row"), [("orc", "Light sensitivity", "Qualities"), ("badger", "Rage", "Attacks")]
)
def test_an_ability_that_is_a_switch_is_listed_where_the_srd_has_it(book, key, ability, row):
    assert ability in rows_of(book, make_monster(book, key, seed=1))[f"Special {row}"]
