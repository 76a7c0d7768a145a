from dataclasses import replace

import pytest

from characters.rules.build import CharacterData
from characters.rules.compute import bonded_build, compute_sheet
from characters.tests.builds import character, sheet_of


def companion(book, key, classes="druid 1", **kwargs):
    (block,) = sheet_of(book, classes, choices={"animal-companion": [key]}, **kwargs).companions
    return block


def familiar(book, key, classes="wizard 1", **kwargs):
    (block,) = sheet_of(book, classes, choices={"familiar": [key]}, **kwargs).companions
    return block


def armor_classes(block):
    return block.ac.total, block.touch_ac.total, block.flat_footed_ac.total


def saves(block):
    return block.fort.total, block.ref.total, block.will.total


def skills(block):
    return {f"{name} {stat.total:+}" for name, stat in block.skills.items()}


def parts_of(stat):
    return {part.source: part.value for part in stat.parts}


def attacks(block):
    return [str(attack) for attack in block.attacks]


# Key, druid level, hit points, initiative, ACs, grapple, saves and full attack, as printed in the SRD.
PRINTED = [
    ("ape", 4, 29, 2, (14, 11, 12), 12, (6, 6, 2), "2 claws +7 (1d6+5), bite +2 (1d6+2)"),
    ("badger", 1, 6, 3, (15, 14, 12), -5, (4, 5, 1), "2 claws +4 (1d2-1), bite -1 (1d3-1)"),
    ("camel", 1, 19, 3, (13, 12, 10), 10, (5, 6, 1), "bite +0 (1d4+2)"),
    ("cheetah", 4, 19, 4, (15, 14, 11), 5, (5, 7, 2), "bite +6 (1d6+3), 2 claws +1 (1d2+1)"),
    ("crocodile", 4, 22, 1, (15, 11, 14), 6, (6, 4, 2), "bite +6 (1d8+6), or tail slap +6 (1d12+6)"),
    ("deinonychus", 7, 34, 2, (16, 11, 14), 11, (8, 6, 2),
     "talons +6 (2d6+4), 2 foreclaws +1 (1d3+2), bite +1 (2d4+2)"),
    ("dire-bear", 13, 105, 1, (17, 10, 16), 23, (12, 9, 9), "2 claws +19 (2d4+10), bite +13 (2d8+5)"),
    ("dire-rat", 1, 5, 3, (15, 14, 12), -4, (3, 5, 3), "bite +4 (1d4 plus disease)"),
    ("elephant", 13, 104, 0, (15, 8, 15), 26, (12, 7, 6),
     "slam +16 (2d6+10), 2 stamps +11 (2d6+5), or gore +16 (2d8+15)"),
    ("hawk", 1, 4, 3, (17, 15, 14), -10, (2, 5, 2), "talons +5 (1d4-2)"),
    ("pony", 1, 11, 1, (13, 11, 12), 2, (4, 4, 0), "2 hooves -3 (1d3)"),
    ("snake-large-viper", 4, 13, 7, (15, 12, 12), 6, (3, 6, 2), "bite +4 (1d4 plus poison)"),
    ("squid-giant", 16, 72, 3, (17, 11, 14), 29, (9, 11, 5), "10 tentacles +15 (1d6+8), bite +10 (2d8+4)"),
    ("tyrannosaurus", 16, 180, 1, (14, 9, 13), 30, (16, 12, 8), "bite +20 (3d6+13)"),
    ("wolf", 1, 13, 2, (14, 12, 12), 2, (5, 5, 1), "bite +3 (1d6+1)"),
]  # fmt: skip


@pytest.mark.parametrize("printed", PRINTED, ids=lambda printed: printed[0])
def test_a_new_companion_has_its_printed_stat_block(book, printed):
    key, level, *numbers, full_attack = printed
    block = companion(book, key, f"druid {level}")
    assert [
        block.hp.total,
        block.initiative.total,
        armor_classes(block),
        block.grapple.total,
        saves(block),
    ] == numbers
    assert ", ".join(attacks(block)) == full_attack


def test_the_druids_lists_are_whole(book):
    levels = [creature.companion_from for creature in book.creatures.values()]
    # The crocodile is on two lists, and counts with the second.
    assert [levels.count(level) for level in (1, 4, 7, 10, 13, 16)] == [17, 15, 12, 6, 3, 5]


def test_every_feat_of_a_creature_is_in_the_feat_table(book):
    feats = {feat.partition(":")[0] for creature in book.creatures.values() for feat in creature.feats}
    assert feats <= set(book.feats)


def test_a_wolf_grows_with_a_level_9_druid_and_bites_twice(book):
    wolf = companion(book, "wolf", "druid 9")
    assert (wolf.hit_dice, wolf.hp.total, wolf.base_attack.total) == (8, 52, 6)
    assert (wolf.scores["str"].total, wolf.scores["dex"].total) == (16, 18)
    assert armor_classes(wolf) == (22, 14, 18)
    assert saves(wolf) == (8, 10, 5)  # Will: 2 + 1 Wis + 2 Iron Will
    assert attacks(wolf) == ["bite +10/+5 (1d6+4)"]
    assert "Hide +4" in skills(wolf)
    assert {"Evasion", "4 bonus tricks"} <= set(wolf.specials)
    assert "Improved evasion" not in wolf.specials


def test_bonus_hit_dice_buy_feats_and_skill_points(book):
    wolf = companion(book, "wolf", "druid 9")  # 8 Hit Dice: feats at the 3rd and 6th, and 6 points
    assert sorted(wolf.feats) == ["Alertness", "Iron Will", "Track", "Weapon Focus (bite)"]
    assert {"Listen +8", "Spot +8"} <= skills(wolf)  # printed +3, 3 ranks, +2 Alertness


def test_no_companion_is_short_of_a_feat(book):
    for creature in filter(lambda row: row.companion_from, book.creatures.values()):
        block = companion(book, creature.key, "druid 20")
        earned = block.hit_dice // 3 - creature.hit_dice // 3
        assert len(block.feats) == len(set(creature.feats)) + earned, creature.key


def test_a_companions_numbers_have_parts(book):
    bite = companion(book, "wolf", "druid 9").attacks[0]
    assert parts_of(bite.attack) == {"Base attack": 6, "Strength": 3, "Weapon Focus (bite)": 1}
    cat = familiar(book, "cat", "wizard 11", skills={"hide": 6})
    assert parts_of(cat.will) == {"Master's base save": 7, "Wisdom": 1}
    assert parts_of(cat.scores["int"]) == {"Base score": 10, "Cat": -8, "Its master's level": 9}
    hide = {"Ranks": 3, "Dexterity": 2, "Tiny size": 8, "Cat": 4}
    assert parts_of(cat.skills["Hide"]) == hide


def test_a_new_companion_has_the_skills_of_its_entry(book):
    assert skills(companion(book, "wolf")) == {
        "Hide +2",
        "Listen +3",
        "Move Silently +3",
        "Spot +3",
        "Survival +1",
    }


def test_an_older_row_keeps_the_totals_that_it_gives(book):
    totals = {
        "hp": 30,
        "base_attack": 3,
        "base_ref": 0,
        "skills": "Spot +9, Juggling +4",
        "specials": "Smoke",
    }
    drake = replace(book.creatures["wolf"], key="drake", ranks=(), feats=(), **totals)
    block = companion(replace(book, creatures={**book.creatures, "drake": drake}), "drake")
    assert (block.hp.total, block.base_attack.total, block.ref.total) == (30, 3, 2)
    assert {"Spot +9", "Juggling +4"} <= skills(block)
    assert "Smoke" in block.specials


def test_multiattack_eases_the_secondary_attacks_of_a_creature_with_three(book):
    assert attacks(companion(book, "ape", "druid 11")) == ["2 claws +12 (1d6+6)", "bite +6 (1d6+3)"]
    assert attacks(companion(book, "ape", "druid 12")) == ["2 claws +14 (1d6+7)", "bite +11 (1d6+3)"]


def test_a_dire_animal_keeps_its_good_will_save(book):
    assert companion(book, "dire-wolf", "druid 9").will.total == 7


@pytest.mark.parametrize(
    ("classes", "hit_dice"), [("ranger 4", 2), ("ranger 5", 2), ("ranger 6", 4), ("druid 4/ranger 4", 6)]
)
def test_half_of_a_rangers_level_counts(book, classes, hit_dice):
    assert companion(book, "wolf", classes).hit_dice == hit_dice


def test_a_familiar_takes_half_the_hit_points_and_the_better_base_saves(book):
    cat = familiar(book, "cat", "wizard 11")
    assert (cat.hit_dice, cat.hp.total, cat.scores["int"].total) == (11, 22, 11)
    assert armor_classes(cat) == (20, 14, 18)
    assert saves(cat) == (3, 5, 8)
    assert attacks(cat) == ["2 claws +9 (1d2-4)", "bite +4 (1d3-4)"]
    assert "Spell resistance 16" in cat.specials


def test_a_familiar_uses_every_class_for_numbers_and_only_its_own_for_powers(book):
    viper = familiar(book, "snake", "fighter 4/sorcerer 1/wizard 2")
    assert (viper.hit_dice, viper.base_attack.total, viper.scores["int"].total) == (7, 5, 7)
    assert attacks(viper) == ["bite +10 (1 plus poison)"]
    assert saves(viper) == (4, 5, 7)


@pytest.mark.parametrize(
    "key", ["bat", "cat", "hawk", "lizard", "owl", "rat", "raven", "snake", "toad", "weasel"]
)
def test_every_familiar_has_a_block(book, key):
    block = familiar(book, key)
    assert (block.kind, block.scores["int"].total) == ("familiar", 6)


def test_a_paladin_gains_a_heavy_warhorse_at_level_5(book):
    assert sheet_of(book, "paladin 4").companions == []
    (horse,) = sheet_of(book, "paladin 5").companions
    assert (horse.name, horse.hit_dice, horse.hp.total, horse.ac.total) == ("Heavy warhorse", 6, 45, 18)
    assert attacks(horse) == ["2 hooves +8 (1d6+4)", "bite +2 (1d4+2)"]
    assert (saves(horse), horse.speed) == ((8, 6, 3), "50 ft.")


def test_a_small_paladins_warpony_shares_base_saves_and_speeds_up(book):
    (pony,) = sheet_of(book, "paladin 20", race="halfling", cha=18).companions
    assert (pony.name, pony.hit_dice, pony.speed) == ("Warpony", 10, "50 ft.")
    assert saves(pony) == (14, 8, 8)  # with Iron Will
    assert "Spell resistance 25" in pony.specials


def test_a_later_pick_replaces_the_companion(book):
    data = character(book, "druid 7", choices={"animal-companion": ["tiger"]})
    data.build.levels[0].choices = {"animal-companion": ["wolf"]}
    assert [block.name for block in compute_sheet(book, data).companions] == ["Tiger"]


def test_an_unknown_creature_gives_no_block(book):
    assert sheet_of(book, "druid 1", choices={"animal-companion": ["jackalope"]}).companions == []


def test_a_companion_beyond_the_druids_level_is_shown_as_it_starts(book):
    assert companion(book, "tiger", "druid 1").hit_dice == 6


def test_a_homebrew_creature_works_with_an_unknown_feat(book):
    hound = replace(book.creatures["dog"], key="hound", feats=("keen-nose", "iron-will"))
    homebrew = replace(book, creatures={**book.creatures, "hound": hound})
    block = companion(homebrew, "hound")
    assert (sorted(block.feats), block.will.total) == (["Iron Will", "Keen nose", "Track"], 3)


def test_a_familiar_uses_the_better_of_its_own_ranks_and_its_masters(book):
    # A wizard buys Spot, Listen and Hide at half a rank a point. The cat has 2 ranks in the first two.
    cat = familiar(book, "cat", "wizard 5", skills={"spellcraft": 8, "spot": 8, "listen": 2, "hide": 6})
    assert {"Spellcraft +7", "Spot +5", "Listen +3", "Hide +17"} <= skills(cat)
    assert "Hide +13" in skills(familiar(book, "raven", "wizard 5", skills={"hide": 6}))
    assert "Spot +3" in skills(companion(book, "wolf", skills={"spot": 4}))


def own_sheet(book, sheet, kind):
    return compute_sheet(book, CharacterData(bonded_build(book, sheet.bonds[kind])))


def test_a_companions_evasion_and_spell_resistance_work(book):
    cat = own_sheet(book, sheet_of(book, "wizard 11", choices={"familiar": ["cat"]}), "familiar")
    assert "improved-evasion" in cat.flags
    assert (cat.protections.spell_resistance, cat.problems) == (16, [])


def test_a_blackguards_servant_goes_by_character_level(book):
    master = sheet_of(book, "fighter 8/blackguard 5", choices={"fiendish-servant": ["fiendish-dire-rat"]})
    (rat,) = master.companions
    assert (rat.name, rat.hit_dice, rat.scores["str"].total, rat.scores["int"].total) == (
        "Fiendish dire rat",
        5,
        12,
        7,
    )
    assert (rat.ac.total, rat.fort.total) == (18, 11)  # its master's base Fortitude is 6 + 4
    assert "Damage reduction 5/magic" in rat.specials


@pytest.mark.parametrize(("key", "hit_dice"), [("skeleton-wolf", 6), ("zombie-troglodyte", 8)])
def test_a_fallen_paladins_undead_companion_grows_as_a_servant_does(book, key, hit_dice):
    master = sheet_of(book, "paladin 9/blackguard 5", alignment="le", choices={"undead-companion": [key]})
    undead = own_sheet(book, master, "undead")
    assert (undead.hit_dice, undead.creature_type, undead.base_attack.total) == (
        hit_dice,
        "undead",
        hit_dice // 2,
    )


@pytest.mark.parametrize(("level", "hit_dice"), [(3, 3), (6, 5), (9, 7)])
def test_a_shadow_gains_two_hit_dice_every_third_level(book, level, hit_dice):
    (shadow,) = sheet_of(book, f"rogue 7/shadowdancer {level}").companions
    assert (shadow.hit_dice, shadow.hp.total) == (hit_dice, hit_dice * 13 // 2)


def test_a_planar_cohort_is_as_its_entry_has_it(book):
    (archon,) = sheet_of(
        book, "cleric 8/thaumaturgist 5", choices={"planar-cohort": ["hound-archon"]}
    ).companions
    assert (archon.hp.total, archon.ac.total, saves(archon)) == (33, 19, (6, 5, 6))
