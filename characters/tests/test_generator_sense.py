"""What an experienced player would raise an eyebrow at."""

import pytest

from characters.tests.generated import CLASSES, feats_of, several, types_of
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
