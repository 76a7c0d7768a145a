"""NPC classes, and the way into every prestige class."""

from dataclasses import replace
from random import Random

import pytest

from characters.generator.reroll import REROLLS
from characters.rules.book.tables import Prerequisite
from characters.rules.levels.replay import standing_after
from characters.tests.generated import CLASSES, faults, make

# The first level in each class comes no sooner than this, by its requirements in the SRD.
LOWEST = {
    "adept": 1, "aristocrat": 1, "commoner": 1, "expert": 1, "warrior": 1,
    "arcane-archer": 8, "arcane-trickster": 9, "archmage": 14, "assassin": 6, "blackguard": 7,
    "dragon-disciple": 6, "duelist": 8, "dwarven-defender": 8, "eldritch-knight": 7, "hierophant": 14,
    "horizon-walker": 6, "loremaster": 8, "mystic-theurge": 7, "shadowdancer": 8, "thaumaturgist": 8,
}  # fmt: skip


def check(book, key, level, seed, **more):
    data = make(book, key, level, seed, wealth="npc", **more)
    classes = [each.character_class for each in data.build.levels]
    assert len(classes) == level
    assert standing_after(book, data.build, classes.index(key)).why_not_class(book.classes[key]) == ""
    assert faults(book, data, but=["casting-ability"] if more.get("scores") == "elite" else []) == []
    return data


@pytest.mark.parametrize("key", LOWEST)
def test_a_new_class_is_legal_at_its_lowest_and_highest_level(book, key):
    check(book, key, LOWEST[key], seed=1)
    highest = check(book, key, 20, seed=2)
    assert highest.build.class_levels()[key] == book.classes[key].last_level


@pytest.mark.slow
@pytest.mark.parametrize("key", LOWEST)
def test_a_new_class_is_legal_over_many_seeds(book, key):
    for seed in range(24):
        for level in (LOWEST[key], 20):
            check(book, key, level, seed, scores=("4d6", "points", "elite")[seed % 3])


def test_what_is_drawn_suits_the_class_and_giving_it_changes_nothing(book):
    for seed in range(3):
        build = (data := make(book, "dwarven defender", seed=seed)).build
        assert (build.race, build.alignment[0]) == ("dwarf", "l")
        given = {"race": "dwarf", "alignment": build.alignment, "plan": build.plan}
        assert make(book, "dwarven defender", len(build.levels), seed, **given) == data


def test_a_class_that_is_left_out_is_a_base_class(book):
    assert {make(book, None, 1, seed).build.levels[0].character_class for seed in range(30)} <= {*CLASSES}


@pytest.mark.parametrize(
    ("typed", "level", "levels"),
    [
        ("assassin 3", None, {"rogue": 5, "assassin": 3}),
        ("ranger/assassin", 7, {"ranger": 5, "assassin": 2}),
        ("rogue 7/assassin 2", None, {"rogue": 7, "assassin": 2}),
        ("wizard 7/loremaster 6/archmage 2", None, {"wizard": 7, "loremaster": 6, "archmage": 2}),
    ],
)
def test_the_way_in_can_be_given(book, typed, level, levels):
    data = make(book, typed, level, race="human", wealth="npc")
    assert data.build.class_levels() == levels
    assert faults(book, data) == []


def test_steering_chooses_the_way_in(book):
    assert "sorcerer" in make(book, "sorcerer/archmage", 16).build.class_levels()
    assert "cleric" in make(book, "loremaster", 10, domains="knowledge").build.class_levels()
    assert make(book, "assassin", 8, plan="archer").build.plan in ("rogue-sniper", "ranger-archer")


@pytest.mark.parametrize(("rating", "level"), [("1/2", 1), (0.5, 1), (3, 4)])
def test_an_npc_class_rates_one_below_its_level(book, rating, level):
    assert len(make(book, "warrior", challenge_rating=rating).build.levels) == level


@pytest.mark.parametrize(
    ("typed", "inputs", "message"),
    [
        ("assassin", {"level": 5}, r"^An assassin is at least level 6\.$"),
        ("assassin", {"alignment": "good"}, "An assassin cannot be good"),
        ("dwarven defender", {"race": "elf"}, "needs the dwarf race"),
        ("assassin 11", {}, "ends at level 10"),
        ("rogue 3/assassin 1", {}, "Assassin needs 8 ranks in Hide.* by level 3"),
        ("assassin 1/rogue 5", {}, "Assassin cannot be a first class"),
        ("fighter/archmage", {}, "cannot be reached by level 20 through fighter"),
    ],
)
def test_what_cannot_be_done_says_why(book, typed, inputs, message):
    with pytest.raises(ValueError, match=message):
        make(book, typed, **inputs)


@pytest.mark.parametrize("key", ["loremaster", "shadowdancer"])
@pytest.mark.parametrize("part", ["scores", "skills", "feats", "spells"])
def test_a_reroll_keeps_the_requirements(book, key, part):
    data = make(book, key, 10, wealth="npc")
    assert faults(book, REROLLS[part](book, data, Random(1))) == []


def with_class(book, needs, **columns):
    needs = tuple(Prerequisite(kind=kind, subject=subject, minimum=least) for kind, subject, least in needs)
    row = replace(book.classes["thaumaturgist"], key="adventurer", name="Adventurer", features=())
    row = replace(row, **{"prerequisites": needs, "advances": "", **columns})
    return replace(book, classes={**book.classes, row.key: row})


@pytest.mark.parametrize(
    ("needs", "level"),
    [
        ([], 2),
        ([("feat", "spirited-charge", 0), ("ability", "cha", 15), ("skill-ranks", "ride", 6)], 4),
        ([("feat", "weapon-specialization:greataxe", 0), ("language", "infernal", 0)], 5),
        ([("feature", "domain-fire", 0), ("spell", "fireball", 0), ("alignment", "chaotic", 0)], 7),
        ([("class-level", "expert", 2), ("skill-ranks", "forgery", 5), ("race", "gnome", 0)], 3),
    ],
)
def test_a_homebrew_class_is_entered_by_its_rows_alone(book, needs, level):
    changed = with_class(book, needs)
    for seed in range(3):
        check(changed, "adventurer", level, seed)


def test_a_homebrew_class_that_advances_casting_is_entered_by_a_caster(book):
    changed = with_class(book, [("skill-ranks", "knowledge-arcana", 8)], advances="arcane")
    for seed in range(3):
        has = standing_after(changed, check(changed, "adventurer", 9, seed).build)
        assert has.caster_level("arcane") == 9
