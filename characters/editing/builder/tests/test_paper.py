"""A character from what a paper sheet holds."""

from dataclasses import replace
from random import Random

import pytest

from characters.editing.builder.paper.character import Paper, Unreadable, copy_from_paper
from characters.editing.builder.tests.flatten import flatten, totals
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.rules.book.variants import Variants
from characters.rules.build import Prepared
from characters.rules.compute import compute_sheet

# Int 10: (2 + 1) × 4 points, and 3 at each later level. Feats: one each for levels 1 and 3, one for a
# human, and two for a fighter.
FIGHTER = Paper(
    name="Ann",
    gender="female",
    race="human",
    classes="Ftr 3",
    scores={"str": 16, "dex": 13, "con": 14, "int": 10, "wis": 10, "cha": 8},
    hit_points=27,
    skills="Climb 6, Jump: 6\n6 ranks in Ride",
    feats="Cleave, Power Atk, Weapon Focus (longsword), Imp. Init, Iron Will, Martial Weapon Proficiency",
    gear="+1 flaming longsword, 2 potions of cure light wounds, chainmail, 12 gp",
)


def read(book, decisions=None, **changes):
    copy = copy_from_paper(book, replace(FIGHTER, **changes), decisions or {}, "seed")
    return copy, compute_sheet(book, copy.data)


def test_a_fighter_has_the_numbers_of_the_rules(book):
    copy, sheet = read(book)
    assert not sheet.problems
    assert (sheet.hp.total, sheet.ac.total, sheet.initiative.total, sheet.will.total) == (27, 16, 5, 3)
    assert next(each.bonuses for each in sheet.attacks if each.item == "+1 flaming longsword") == [8]
    assert copy.data.loadout.purse.gp == 12


def _asked(book, seed):
    rng = Random(seed)
    keys = [key for key, row in book.classes.items() if row.kind in ("base", "npc")]
    return "/".join(f"{key} {rng.randint(1, 6)}" for key in rng.choices(keys, k=rng.randint(2, 4)))


def _survives(book, classes, seed, **more):
    try:
        data = generate(book, Request(character_class=classes, seed=seed, wealth="pc", **more))
    except ValueError:  # such as a paladin and a barbarian
        return False
    copy = copy_from_paper(book, flatten(book, data, with_items=seed % 2), {}, "seed")
    assert totals(book, copy.data) == totals(book, data), (classes, seed)
    return True


@pytest.mark.parametrize("start", range(4))
def test_a_generated_character_of_each_class_has_the_same_totals_after_paper(book, start):
    keys = [key for key, row in book.classes.items() if row.kind != "racial"]
    assert all(_survives(book, key, seed) for seed, key in list(enumerate(keys))[start::4])


def test_a_generated_mix_of_classes_has_the_same_totals_after_paper(book):
    assert sum(_survives(book, _asked(book, seed), seed) for seed in range(16)) > 10


def test_a_tables_variants_survive_paper(book):
    variants = Variants(point_buy=32, hit_points="half", fractional=True, extra_feats=2)
    assert _survives(book, "rogue 3/wizard 6", 1, variants=variants)


def test_scores_are_with_or_without_items_as_the_player_says(book):
    gear = "gauntlets of ogre power, amulet of health +2"
    _, without = read(book, gear=gear)
    copy, with_them = read(book, gear=gear, with_items=True)
    assert (without.scores["str"].total, without.hp.total) == (18, 30)
    assert (with_them.scores["str"].total, with_them.hp.total) == (16, 27)
    assert "Strength is 14 without items, and 16 with them." in copy.remarks


def test_where_nothing_is_legal_what_was_typed_is_kept_and_the_problems_are_listed(book):
    feats = f"{FIGHTER.feats}, Whirlwind Attack"
    _, sheet = read(book, hit_points=60, skills="Climb 9, Jump 6, Ride 6, Spot 2.5", feats=feats)
    assert sheet.hp.total == 60
    assert (sheet.skills["climb"].ranks, sheet.skills["spot"].ranks) == (9, 2.5)
    assert "whirlwind-attack" in [pick.feat for level in sheet.build.levels for pick in level.feats]
    assert {each.code for each in sheet.problems} == {"hit-die", "skill-ranks", "skill-points", "feat-slot"}


def test_what_is_missing_is_listed_or_picked(book):
    assert {each.code for each in read(book, skills="Climb 6", feats="Dodge")[1].problems} == {"unspent"}
    _, sheet = read(book, skills="Climb 6", feats="Dodge", fill=True)
    assert not sheet.problems
    assert sheet.skills["climb"].ranks == 6


def test_a_name_without_a_match_becomes_a_personal_rule_unless_a_near_one_is_chosen(book):
    feats = FIGHTER.feats.replace("Iron Will", "Improved Toughness")
    copy, sheet = read(book, feats=feats, gear="2 healing belts", skills=f"{FIGHTER.skills}, Basketry 2")
    assert sorted(rule.values["name"] for rule in sheet.build.personal) == [
        "Healing belts",
        "Improved Toughness",
    ]
    assert (sheet.build.notes, sheet.problems) == ("Skill: Basketry 2", [])
    doubt = next(each for each in copy.doubts if each.typed == "Improved Toughness")
    assert ("toughness", "Toughness") in doubt.options
    _, sheet = read(book, {doubt.field: "toughness"}, feats=feats)
    assert (sheet.build.personal, sheet.hp.total) == ((), 27)
    assert "Toughness" in [power.title for power in sheet.feats]


def test_an_unknown_race_class_and_spell_lose_no_level(book):
    _, sheet = read(
        book, race="Goliath", classes="Scout2 Wiz3", spells="2nd: orb of sparks", prepared="Orb of sparks"
    )
    assert (sheet.race.name, sheet.class_line) in [
        ("Goliath", "Scout 2/Wizard 3"),
        ("Goliath", "Wizard 3/Scout 2"),
    ]
    assert sorted(rule.table for rule in sheet.build.personal) == ["class", "race", "spell"]


def test_a_creature_gets_its_racial_hit_dice(book):
    _, sheet = read(book, race="ogre", classes="1st-level barbarian", hit_points=40)
    assert (sheet.hit_dice, sheet.size, sheet.hp.total, sheet.scores["str"].total) == (5, "large", 40, 16)


def test_a_creatures_feat_can_name_a_natural_attack(book):
    _, sheet = read(book, race="gargoyle", feats="Weapon Focus (claws)")
    assert [(pick.feat, pick.choice) for level in sheet.build.levels for pick in level.feats] == [
        ("weapon-focus", "claw")
    ]


def test_prepared_spells_are_read_with_counts_and_metamagic(book):
    _, sheet = read(
        book, classes="Cleric 5", prepared="1st: bless x2\n2nd: extended bless (DC 13)", picks="war, good"
    )
    assert sheet.build.spells["cleric"].prepared == [
        *[Prepared("bless")] * 2,
        Prepared("bless", ("extend-spell",)),
    ]
    assert sheet.build.levels[0].choices["domains"] == ["war", "good"]


@pytest.mark.parametrize(
    ("field", "text", "said"),
    [
        ("classes", "Fighter", "needs a class and a level"),
        ("classes", "Fighter 15/Rogue 6", "21 levels"),
        ("skills", "Climb", "needs a skill and its ranks"),
        ("skills", "Climb 2, climb 3", "twice"),
        ("feats", "Toughness x999", "60 feats"),
        ("gear", "torch," * 401, "400 entries"),
        ("gear", ",".join(f"qqq{'z' * (n % 11)}{'x' * (n // 11)}" for n in range(101)), "100 personal rules"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_names_its_field(book, field, text, said):
    with pytest.raises(Unreadable, match=said) as refusal:
        read(book, **{field: text})
    assert refusal.value.field == field
