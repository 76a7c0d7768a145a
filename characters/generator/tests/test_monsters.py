"""Monsters against the totals that the SRD prints."""

import json
from dataclasses import replace
from random import Random

import pytest

from characters.formats.character_file import read_character, write_character
from characters.formats.stat_block import stat_block
from characters.generator.advance import add_level
from characters.generator.monsters import find_creature, make_monster
from characters.generator.request import find_class
from characters.rules.book.creature_races import race_of
from characters.rules.compute import compute_sheet
from characters.rules.playing.attacking import Order, make_attack
from characters.rules.playing.roller import Roller
from inventory.goods import pricing, qualities
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear

# Hit points, initiative, the three ACs, base attack, the three saves, and the challenge rating.
PRINTED = {
    "ogre": (29, -1, 16, 8, 16, 3, 6, 0, 1, 3),
    "ogre barbarian": (79, 0, 19, 10, 19, 7, 12, 2, 2, 7),
    "orc": (5, 0, 13, 10, 13, 1, 3, 0, -2, 0.5),
    "wolf": (13, 2, 14, 12, 12, 1, 5, 5, 1, 1),
    "troll": (63, 2, 16, 11, 14, 4, 11, 4, 3, 5),
    "marilith": (216, 4, 29, 13, 25, 16, 19, 14, 14, 17),
    "wraith": (32, 7, 15, 15, 12, 2, 1, 4, 6, 5),
    "iron golem": (129, -1, 30, 8, 30, 13, 6, 5, 6, 13),
    "giant octopus": (47, 2, 18, 11, 16, 6, 7, 8, 3, 8),
    "manticore": (57, 2, 17, 11, 15, 6, 9, 7, 3, 5),
    "five-headed hydra": (55, 1, 15, 9, 14, 5, 9, 5, 3, 4),
    "gelatinous cube": (54, -5, 3, 3, 3, 3, 9, -4, -4, 3),
    "dark naga": (58, 2, 14, 11, 12, 6, 5, 7, 8, 8),
}


def sheet_of(book, name, **play):
    data = make_monster(book, name, seed=1)
    data.play = replace(data.play, **play)
    return compute_sheet(book, data)


def rows_of(book, name):
    data = make_monster(book, name, seed=1)
    return dict(stat_block(book, data, compute_sheet(book, data)).rows)


def with_levels(book, name, class_key, levels):
    data = make_monster(book, name, seed=1)
    for number in range(levels):
        data = add_level(book, data, class_key, Random(number))
    return compute_sheet(book, data)


@pytest.mark.parametrize("name", PRINTED)
def test_the_totals_are_the_printed_ones(book, name):
    sheet = sheet_of(book, name)
    stats = (sheet.hp, sheet.initiative, sheet.ac, sheet.touch_ac, sheet.flat_footed_ac, sheet.base_attack)
    totals = [stat.total for stat in (*stats, sheet.fort, sheet.ref, sheet.will)]
    assert (*totals, sheet.challenge_rating) == PRINTED[name]


@pytest.mark.parametrize("name", [*PRINTED, "rat swarm", "young adult black dragon"])
def test_a_monster_is_legal_and_survives_its_file(book, name):
    data = make_monster(book, name, seed=2, rolled_hp=True)
    sheet = compute_sheet(book, data)
    assert sheet.problems == []
    file = write_character(book, data, sheet)
    again = read_character(book, json.dumps(file).encode())
    assert file["version"] == 2
    assert write_character(book, again, compute_sheet(book, again)) == file


@pytest.mark.parametrize(
    ("name", "label", "printed"),
    [
        ("ogre", "Full Attack", "Greatclub +8 melee (2d8+7); or Javelin +1 ranged (1d8+5)"),
        ("ogre", "Base Attack/Grapple", "+3/+12"),
        ("ogre", "Speed", "30 ft. (6 squares)"),
        ("troll", "Full Attack", "2 claws +9 melee (1d6+6) and Bite +4 melee (1d6+3)"),
        ("troll", "Space/Reach", "10 ft./10 ft."),
        ("manticore", "Space/Reach", "10 ft./5 ft."),
        ("manticore", "Full Attack", "and Bite +8 melee (1d8+2); or 6 spikes +8 ranged (1d8+2/19–20)"),
        ("marilith", "Full Attack", "Longsword +25/+20/+15/+10 melee (2d6+9/19–20) and"),
        (
            "marilith",
            "Full Attack",
            "+25/+25/+25/+25/+25 melee (2d6+4/19–20) and Tail slap +22 melee (4d6+4 plus improved grab);",
        ),
        ("marilith", "Full Attack", "or 6 slams +24 melee (1d8+9) and Tail slap +22 melee (4d6+4 plus"),
        ("wraith", "Full Attack", "Incorporeal touch +5 melee touch (1d4"),
        ("wraith", "Abilities", "Str —, Dex 16, Con —, Int 14, Wis 14, Cha 15"),
        ("wraith", "Base Attack/Grapple", "+2/—"),
        ("wraith", "Speed", "fly 60 ft. (good)"),
        ("iron golem", "Full Attack", "2 slams +23 melee (2d10+11)"),
        ("rat swarm", "Space/Reach", "10 ft./0 ft."),
        ("rat swarm", "Skills", "Climb +10"),
        ("giant octopus", "Skills", "Swim +13"),
        ("five-headed hydra", "Full Attack", "5 bites +6 melee (1d10+3)"),
        ("young black dragon", "Base Attack/Grapple", "+10/+12"),
    ],
)
def test_the_stat_block_reads_as_printed(book, name, label, printed):
    assert printed in rows_of(book, name)[label]


def test_a_dragon_has_its_open_choices_made(book):
    sheet = sheet_of(book, "young adult black dragon")
    assert sum(line.ranks for line in sheet.skills.values()) == (6 + 1) * (16 + 3)
    assert sum(len(level.feats) for level in sheet.build.levels) == 1 + 16 // 3
    assert [(each.character_class.key, each.caster_level.total) for each in sheet.casting] == [
        ("sorcerer", 1)
    ]


def test_the_mindless_have_no_feats_or_skills(book):
    sheet = with_levels(book, "gelatinous cube", "ooze-hit-dice", 2)
    assert (sheet.hit_dice, sheet.feats, sheet.problems) == (6, [], [])
    assert not any(line.ranks for line in sheet.skills.values())


def test_a_missing_score_is_null_in_the_file(book):
    data = make_monster(book, "wraith", seed=1)
    written = write_character(book, data, compute_sheet(book, data))["sheet"]
    assert [written["scores"][key]["total"] for key in ("str", "dex", "con")] == [None, 16, None]
    assert (written["level"], written["hit_dice"], written["type"]) == (0, 5, "undead")
    assert written["skills"]["concentration"]["total"] == 2  # by Charisma


def test_the_undead_are_destroyed_at_0_and_feel_no_bruises(book):
    assert sheet_of(book, "wraith", damage=32).states == ["destroyed"]
    assert sheet_of(book, "wraith", nonlethal=40).states == []
    assert sheet_of(book, "wraith", ability_damage={"dex": 4, "wis": 2}).scores["dex"].total == 16
    assert sheet_of(book, "troll", damage=63).states == ["disabled"]


def test_class_levels_add_to_innate_casting_and_to_the_rating(book):
    sheet = with_levels(book, "dark naga", "sorcerer", 2)
    assert [each.caster_level.total for each in sheet.casting] == [7 + 2]
    assert (sheet.level, sheet.hit_dice, sheet.challenge_rating, sheet.problems) == (2, 11, 8 + 2, [])


@pytest.mark.parametrize(
    ("class_key", "levels", "rating"), [("fighter", 2, 5), ("cleric", 6, 7), ("warrior", 6, 6)]
)
def test_only_associated_levels_count_in_full(book, class_key, levels, rating):
    sheet = with_levels(book, "ogre", class_key, levels)
    assert (sheet.challenge_rating, sheet.effective_level) == (rating, 4 + levels + 2)


def test_racial_hit_dice_pass_the_highest_level(book):
    sheet = with_levels(book, "iron golem", "construct-hit-dice", 4)
    assert (sheet.hit_dice, sheet.base_attack.total, sheet.challenge_rating) == (22, 16, 14)


def test_a_single_hit_die_gives_way_to_a_class_level(book):
    assert with_levels(book, "cat", "rogue", 1).class_line == "Rogue 1"


def test_a_weapon_makes_natural_attacks_secondary_and_takes_a_claw(book):
    data = make_monster(book, "troll", seed=1)
    data.loadout.items.append(new_gear(book.catalogue, "battleaxe", "large", slot="main-hand"))
    sheet = compute_sheet(book, data)
    joining = [(each.item, each.bonuses, each.damage) for each in sheet.attacks if each.mode == "with-weapon"]
    assert joining == [("Claw", [4], "1d6+3"), ("Bite", [4], "1d6+3")]
    for single, swings in ((False, 3), (True, 1)):
        order = Order("attack::Battleaxe", single=single)
        assert len(make_attack(book, data, sheet, order, Roller(Random(1))).swings) == swings


def test_a_swarm_deals_damage_without_an_attack_roll(book):
    data = make_monster(book, "rat swarm", seed=1)
    made = make_attack(book, data, compute_sheet(book, data), Order("attack::Swarm"), Roller(Random(1)))
    assert [(each.die, 1 <= each.damage.total() <= 6) for each in made.swings] == [(0, True)]


def test_four_legs_carry_more(book):
    assert sheet_of(book, "manticore").load.limits == (399, 798, 1200)


def test_gear_comes_in_all_nine_sizes(book):
    catalogue = book.catalogue
    huge, tiny = (Gear(type="chainmail", name="Mail", size=size) for size in ("huge", "tiny"))
    assert (pricing.price_cp(huge, catalogue), qualities.weight_lb(huge, catalogue)) == (4 * 15000, 5 * 40)
    assert (pricing.price_cp(tiny, catalogue), qualities.armor_values(tiny, catalogue).bonus) == (7500, 2)
    assert qualities.damage_dice(Gear(type="morningstar", name="Star", size="gargantuan"), catalogue) == "4d6"


def test_a_name_is_found_as_a_table_says_it(book):
    assert find_creature(book, " Black  Bear").key == find_creature(book, "bear, black").key == "bear-black"
    with pytest.raises(ValueError, match=r"no monster called “black dragon”. Choose one of: .*black dragon"):
        find_creature(book, "black dragon")


def test_a_race_with_a_creatures_key_leaves_both_whole(book):
    theirs = replace(book.races["dwarf"], key="ogre", name="Our ogre")
    mixed = replace(book, races={**book.races, "ogre": theirs})
    assert race_of(mixed, "ogre") is theirs
    assert [sheet_of(mixed, name).hp.total for name in ("ogre", "ogre barbarian")] == [29, 79]


def test_creatures_and_hit_dice_are_not_offered_as_races_or_classes(book):
    assert "ogre" not in book.races
    with pytest.raises(ValueError, match="no class called"):
        find_class(book, "giant-hit-dice")
