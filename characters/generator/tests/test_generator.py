import os
import subprocess
import sys
from dataclasses import replace
from pickle import dumps
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.generator.generate import generate, generate_with_sheet
from characters.generator.request import Request
from characters.generator.scores import roll_scores
from characters.rules.book.words import ABILITIES, modifier
from characters.rules.compute import compute_sheet
from characters.tests.generated import CLASSES, RACES, faults, feats_of, make, picks_of, several, wealth_cp

WEALTH = st.sampled_from(["class", "npc", "pc"]) | st.integers(0, 300_00) | st.integers(0, 5_000_000_00)

POINT_COSTS = {8: 0, 9: 1, 10: 2, 11: 3, 12: 4, 13: 5, 14: 6, 15: 8, 16: 10, 17: 13, 18: 16}


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(
    race=st.sampled_from(RACES),
    character_class=st.sampled_from(CLASSES),
    level=st.integers(1, 20),
    seed=st.integers(0, 2**40),
    wealth=WEALTH,
    scores=st.sampled_from(["4d6", "points", "elite"]),
)
def test_every_character_is_legal_finished_and_paid_for(
    book, race, character_class, level, seed, wealth, scores
):
    data = make(book, character_class, level, seed, race=race, wealth=wealth, scores=scores)
    assert faults(book, data, but=["casting-ability"] * (scores == "elite")) == []
    assert [each.character_class for each in data.build.levels] == [character_class] * level
    assert sum(pick.slot == "level" for pick in feats_of(data)) == 1 + level // 3
    assert wealth_cp(book, data) == data.build.budget_cp
    assert data.loadout.purse.total_cp <= 1000_00
    names = [gear.name.casefold() for gear in data.loadout.items]
    assert len(set(names)) == len(names)
    assert all(gear.generated for gear in data.loadout.items)


@pytest.mark.parametrize(
    "inputs",
    [
        {"character_class": "wizard", "level": 20},
        {"character_class": "cleric 4/sorcerer 3/ranger 6"},
        {"character_class": "mystic theurge", "level": 12},
        {"character_class": "archmage", "level": 18},
        {"character_class": "fighter", "level": 2, "race": "ogre"},
        {"character_class": "druid", "level": 7, "race": "human", "templates": ("vampire",)},
    ],
)
def test_a_sheet_that_comes_with_its_character_is_the_one_computed_afterwards(book, inputs):
    request = Request(**inputs, seed=1, wealth="pc")
    data = generate(book, request)
    assert generate_with_sheet(book, request) == (data, compute_sheet(book, data))


def test_all_77_pairs_work_at_first_level(book):
    for race in RACES:
        for character_class in CLASSES:
            assert faults(book, make(book, character_class, 1, race=race)) == []


def test_a_seed_repeats_its_character_with_or_without_the_drawn_inputs(book):
    for seed in range(10):
        drawn = generate(book, Request(seed=seed))
        build = drawn.build
        given_in_full = Request(
            build.name, build.gender, build.race, build.levels[0].character_class, len(build.levels), seed
        )
        assert generate(book, given_in_full) == drawn
        assert generate(book, Request(seed=seed, race=build.race.upper())) == drawn


def test_without_a_seed_one_is_drawn_and_kept(book):
    data = generate(book, Request())
    assert generate(book, Request(seed=data.build.seed)) == data


def test_a_seed_does_not_depend_on_the_hash_seed_or_on_earlier_characters(book, tmp_path):
    (tmp_path / "book").write_bytes(dumps(replace(book)))
    script = (
        "import pickle, sys\n"
        "from characters.generator.generate import generate\n"
        "from characters.generator.request import Request\n"
        "book = pickle.load(open(sys.argv[1], 'rb'))\n"
        "made = {seed: generate(book, Request(seed=seed, wealth='pc')) for seed in range(25)[::-1]}\n"
        "print(ascii([made[seed] for seed in range(25)]))"
    )
    expected = ascii([generate(book, Request(seed=seed, wealth="pc")) for seed in range(25)])
    for hash_seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        command = [sys.executable, "-c", script, tmp_path / "book"]
        printed = subprocess.run(command, env=environment, capture_output=True, text=True, check=True).stdout
        assert printed.strip().split("CharacterData") == expected.split("CharacterData")


def test_generating_takes_no_queries(db, book, django_assert_num_queries):
    with django_assert_num_queries(0):
        make(replace(book), "wizard", 20, wealth="pc")


@pytest.mark.parametrize(
    "bad", [{"level": 0}, {"level": 21}, {"race": "zzz"}, {"name": "R2D2"}, {"scores": "x"}, {"wealth": -1}]
)
def test_a_bad_input_is_refused(book, bad):
    with pytest.raises(ValueError, match=r"must|no race|only letters"):
        generate(book, Request(**bad))


def test_scores_follow_their_method():
    for seed in range(60):
        rolled = roll_scores("4d6", ABILITIES, {}, Random(seed)).values()
        assert max(rolled) > 13 and sum(map(modifier, rolled)) > 0 and min(rolled) >= 3 and max(rolled) <= 18
        bought = roll_scores("points", ABILITIES, {"wis": 12 + seed % 7}, Random(seed))
        assert sum(POINT_COSTS[score] for score in bought.values()) == 25
        assert bought["wis"] >= 12 + seed % 7
    assert sorted(roll_scores("elite", ABILITIES, {"wis": 18}, Random(1)).values()) == [8, 10, 12, 13, 14, 15]


def test_a_rolled_score_is_raised_after_the_last_try():
    assert roll_scores("4d6", ABILITIES, {"cha": 19}, Random(1))["cha"] == 19


@pytest.mark.parametrize("scores", ["4d6", "points"])
def test_a_half_orc_wizard_reaches_ninth_level_spells_without_items(book, scores):
    for data, _ in several(book, "wizard", 17, race="half-orc", scores=scores):
        increases = sum(level.ability_increase == "int" for level in data.build.levels)
        assert data.build.base_scores["int"] - 2 + increases >= 19


def test_looks_come_from_the_dice_for_race_gender_and_class(book):
    for data, _ in several(book, "wizard", 1, race="dwarf", gender="female"):
        looks = data.build.appearance
        inches = looks.height_in - 43
        assert 47 <= looks.age <= 82 and 2 <= inches <= 8
        assert (looks.weight_lb - 100) / inches in range(2, 13)
        assert looks.eyes in book.races["dwarf"].eye_colors


def test_skills_are_mostly_class_skills(book):
    ranked = [line for _, sheet in several(book, "rogue", 10) for line in sheet.skills.values() if line.ranks]
    outside = sum(line.ranks for line in ranked if line.skill.key not in book.classes["rogue"].class_skills)
    assert 0 < outside < sum(line.ranks for line in ranked) / 10


def test_fighters_differ_and_hold_the_weapon_that_their_feats_name(book):
    fighters = several(book, "fighter", 8, seeds=30)
    assert len({data.build.plan for data, _ in fighters}) == 4
    for data, _ in fighters:
        (held,) = [book.catalogue.types[gear.type] for gear in data.loadout.items if gear.slot == "main-hand"]
        named = {pick.choice for pick in feats_of(data) if pick.choice}
        assert named == {held.counts_as or held.key}


def test_a_war_cleric_wields_the_weapon_of_the_domain(book):
    warlike = [data for data, _ in several(book, "cleric", 1, seeds=30) if "war" in picks_of(data, "domains")]
    assert warlike
    for data in warlike:
        assert [gear.type for gear in data.loadout.items if gear.slot == "main-hand"] == picks_of(
            data, "war-weapon"
        )


def test_a_wizards_book_holds_the_free_spells(book):
    for data, _ in several(book, "wizard", 5, race="human"):
        levels = [book.spells[key].levels["wizard"] for key in data.build.spells["wizard"].known]
        to_start = 3 + modifier(data.build.base_scores["int"])
        assert [levels.count(at) for at in (1, 2, 3, 4)] == [to_start + 2, 4, 2, 0]


@pytest.mark.parametrize("character_class", ["cleric", "druid", "wizard", "sorcerer"])
def test_spell_picks_are_mixed_and_vary(book, character_class):
    lists = set()
    for data, _ in several(book, character_class, 9):
        picks = data.build.spells[character_class]
        keys = [each.spell for each in picks.prepared] or picks.known
        assert {"attack", "defense", "utility"} <= {book.spells[key].role for key in keys}
        lists.add(frozenset(keys))
    assert len(lists) == 8


def test_a_good_cleric_prepares_no_cure_spell_outside_a_domain_slot(book):
    good = [
        data for data in (make(book, "cleric", 7, seed) for seed in range(20)) if "g" in data.build.alignment
    ]
    assert good
    for data in good:
        lines = [line for tier in compute_sheet(book, data).casting[0].tiers for line in tier.prepared]
        cures = sum(len(line.indexes) for line in lines if line.spell.key.startswith("cure-"))
        assert cures <= 4 * ("healing" in picks_of(data, "domains"))
