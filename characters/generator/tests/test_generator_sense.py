"""What an experienced player would raise an eyebrow at."""

import pytest

from characters.tests.generated import CLASSES, feats_of, make, several, types_of
from inventory.goods.qualities import armor_values, enhancement


def worn(data, slot):
    return next((gear for gear in data.loadout.items if gear.slot == slot), None)


def test_a_well_off_cleric_holds_a_proper_magic_weapon_and_knows_its_religion(book):
    for data, sheet in several(book, "cleric", 14, seeds=30, wealth="npc"):
        weapon = worn(data, "main-hand")
        assert weapon.type != "dagger"
        assert enhancement(weapon, book.catalogue)
        assert sheet.skills["knowledge-religion"].ranks


@pytest.mark.parametrize("character_class", ["cleric", "druid", "wizard"])
@pytest.mark.parametrize(("level", "wealth"), [(3, "class"), (9, "pc"), (20, "npc")])
def test_only_armor_slows_a_small_caster(book, character_class, level, wealth):
    for data, sheet in several(book, character_class, level, race="gnome", wealth=wealth):
        armor = worn(data, "chestpiece")
        assert sheet.scores["str"].total >= 8
        assert sheet.load.category == "light" or armor_values(armor, book.catalogue).category != "light"


def test_one_skill_point_a_level_still_reaches_two_skills(book):
    for _, sheet in several(book, "paladin", 10, race="half-orc"):
        assert sum(bool(line.ranks) for line in sheet.skills.values()) >= 2


@pytest.mark.parametrize("character_class", ["cleric", "druid", "wizard"])
def test_metamagic_feats_are_used(book, character_class):
    for data, sheet in several(book, character_class, 18, wealth="pc"):
        known = {pick.feat for pick in feats_of(data) if book.feats[pick.feat].slot_increase}
        used = {key for each in data.build.spells[character_class].prepared for key in each.metamagic}
        assert bool(used) == bool(known)
        assert sheet.problems == []


@pytest.mark.parametrize("character_class", ["bard", "sorcerer"])
@pytest.mark.parametrize("wealth", ["npc", "pc"])
def test_a_cloak_of_charisma_does_not_crowd_out_saves(book, character_class, wealth):
    for _, sheet in several(book, character_class, 10, wealth=wealth):
        assert any(part.type == "resistance" and part.applies for part in sheet.will.parts)


@pytest.mark.parametrize(("character_class", "level"), [("bard", 13), ("sorcerer", 18)])
def test_slots_that_an_item_opens_have_spells(book, character_class, level):
    for _, sheet in several(book, character_class, level, wealth="pc", scores="elite", race="dwarf"):
        assert all(tier.known for tier in sheet.casting[0].tiers if tier.castable)


@pytest.mark.parametrize("character_class", CLASSES)
def test_no_item_outranks_another_and_there_is_a_pack(book, character_class):
    for level, wealth in ((7, "npc"), (12, "pc"), (20, "pc")):
        for data, sheet in several(book, character_class, level, seeds=3, wealth=wealth):
            stats = [sheet.ac, sheet.fort, sheet.ref, sheet.will, sheet.speed, *sheet.scores.values()]
            stats += [
                *(line.stat for line in sheet.skills.values()),
                *(each.attack for each in sheet.attacks),
            ]
            for part in (part for stat in stats for part in stat.parts if part.origin == "item"):
                assert "does not stack" not in part.reason or part.source in part.reason
            assert types_of(data) & {"backpack", "handy-haversack"}


@pytest.mark.parametrize("character_class", ["bard", "druid", "rogue"])
def test_a_weak_back_still_wears_armor(book, character_class):
    for data, sheet in several(book, character_class, 6, race="elf", wealth="npc", scores="points"):
        assert worn(data, "chestpiece") and sheet.load.category in ("light", "medium")


def test_the_worst_roll_is_not_put_in_dexterity_while_charisma_could_take_it(book):
    for seed in range(60):
        build = make(book, "cleric", 1, seed).build
        scores, plan = build.base_scores, book.preferences.plans[build.plan]
        assert scores["dex"] >= 8 or scores["cha"] < 8 or plan.abilities[1] == "cha"


def test_the_rich_buy_nothing_that_they_have_outgrown(book):
    for data, sheet in several(book, "fighter", 20, seeds=12, wealth="pc"):
        items = data.loadout.items
        assert not {"bulls-strength", "shield-of-faith"} & {gear.spell for gear in items}
        assert not any(key.startswith("spell-resistance") for gear in items for key in gear.abilities)
        assert sheet.problems == []


def test_a_seasoned_sorcerer_has_traded_sleep_away(book):
    assert not any(
        "sleep" in make(book, "sorcerer", 12, seed).build.spells["sorcerer"].known for seed in range(12)
    )


def test_a_young_paladin_has_the_wisdom_for_spells_to_come(book):
    assert all(
        make(book, "paladin", 1, seed, race="human").build.base_scores["wis"] >= 11 for seed in range(30)
    )
