"""Entry requirements, advancing another class's casting, and what a class's kind decides."""

import re

import pytest

from characters.formats.character_file import write_character
from characters.formats.stat_block import stat_block
from characters.rules.build import SpellPicks
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import standing_after
from characters.tests.builds import attack, character, main, messages, sheet_of
from characters.tests.careers import career, career_sheet

FOR_A_COMMONER = {
    "arcane-archer": "the elf race or the half-elf race, base attack +6, Point Blank Shot, Precise Shot, "
    "Weapon Focus (longbow) or Weapon Focus (shortbow), level 1 arcane spells",
    "arcane-trickster": "7 ranks in Decipher Script, 7 ranks in Disable Device, 7 ranks in Escape Artist, "
    "4 ranks in Knowledge (arcana), the spell mage hand, level 3 arcane spells, sneak attack +2d6",
    "archmage": "15 ranks in Knowledge (arcana), 15 ranks in Spellcraft, Skill Focus (Spellcraft), "
    "Spell Focus with 2 different choices, level 7 arcane spells, spells of level 5 or higher from 5 schools",
    "assassin": "4 ranks in Disguise, 8 ranks in Hide, 8 ranks in Move Silently",
    "blackguard": "base attack +6, 5 ranks in Hide, 2 ranks in Knowledge (religion), Cleave, "
    "Improved Sunder, Power Attack",
    "dragon-disciple": "8 ranks in Knowledge (arcana), the Draconic language, "
    "arcane spells cast without preparation",
    "duelist": "base attack +6, 3 ranks in Perform, 5 ranks in Tumble, Dodge, Mobility, Weapon Finesse",
    "dwarven-defender": "the dwarf race, base attack +7, Dodge, Endurance, Toughness",
    "eldritch-knight": "proficiency with all martial weapons, level 3 arcane spells",
    "hierophant": "15 ranks in Knowledge (religion), 1 metamagic feat, level 7 divine spells",
    "horizon-walker": "8 ranks in Knowledge (geography), Endurance",
    "loremaster": "10 ranks in each of 2 Knowledge skills, 3 metamagic or item creation feats, "
    "Skill Focus (any Knowledge), 7 divination spells, 1 divination spell of level 3 or higher",
    "mystic-theurge": "6 ranks in Knowledge (arcana), 6 ranks in Knowledge (religion), "
    "level 2 arcane spells, level 2 divine spells",
    "shadowdancer": "8 ranks in Move Silently, 10 ranks in Hide, 5 ranks in Perform (dance), "
    "Combat Reflexes, Dodge, Mobility",
    "thaumaturgist": "Spell Focus (conjuration), the spell lesser planar ally",
}


def why_not(book, key, data):
    return standing_after(book, data.build).why_not_class(book.classes[key])


def caster_levels(sheet):
    return {each.character_class.key: each.caster_level.total for each in sheet.casting}


@pytest.mark.parametrize("key", FOR_A_COMMONER)
def test_every_requirement_of_the_srd_is_named_to_one_who_meets_none(book, key):
    missing = re.split(", | and ", why_not(book, key, character(book, "commoner 1")).removeprefix("needs "))
    assert sorted(missing) == sorted(FOR_A_COMMONER[key].split(", "))


def test_only_what_is_missing_is_named_and_the_alignment_with_it(book):
    rogue = career(book, "rogue 5", alignment="cg", points={"disguise": 4, "hide": 7, "move-silently": 8})
    assert why_not(book, "assassin", rogue) == "cannot be chaotic good, and needs 8 ranks in Hide"


def test_requirements_are_met_before_the_level_and_not_by_it(book):
    sheet = sheet_of(book, "ranger 5/horizon-walker 1", skills={"knowledge-geography": 8})
    assert messages(sheet, "class") == ["Level 6: Horizon walker needs 8 ranks in Knowledge (geography)."]


def test_a_spell_level_needs_the_score_and_counts_a_bonus_slot(book):
    def lacks(classes, **scores):
        return "level 3 arcane spells" in why_not(book, "eldritch-knight", character(book, classes, **scores))

    assert [lacks("wizard 5", int=13), lacks("wizard 5", int=12), lacks("wizard 4", int=18)] == [
        False,
        True,
        True,
    ]
    assert [lacks("bard 7", cha=16), lacks("bard 7", cha=15)] == [False, True]


def test_a_named_spell_must_be_known_by_a_class_that_learns_its_spells(book):
    def lacks(*known):
        data = character(book, "sorcerer 6", cha=16)
        data.build.spells["sorcerer"] = SpellPicks(list(known))
        return "mage hand" in why_not(book, "arcane-trickster", data)

    assert (lacks("light"), lacks("light", "mage-hand")) == (True, False)


def test_a_class_ends_at_its_last_level(book):
    sheet = career_sheet(book, "cleric 7/thaumaturgist 6", wis=18, feats="spell-focus:conjuration")
    assert messages(sheet, "class") == ["Level 13: Thaumaturgist ends at level 5."]
    assert caster_levels(sheet) == {"cleric": 12}


def test_of_two_classes_the_best_advances_until_the_other_is_picked(book):
    def sheet(**picks):
        return career_sheet(book, "cleric 3/wizard 5/loremaster 2", int=18, wis=14, **picks)

    undecided = "Level 10: the class whose spellcasting advances is not chosen."
    assert caster_levels(sheet()) == {"cleric": 3, "wizard": 7}
    assert undecided in messages(sheet(), "unspent")
    picked = sheet(picks={9: "advanced-class:wizard", 10: "advanced-class:cleric"})
    assert caster_levels(picked) == {"cleric": 4, "wizard": 6}
    assert undecided not in messages(picked, "unspent") and messages(picked, "choice") == []
    wrong = sheet(picks={9: "advanced-class:druid"})
    assert messages(wrong, "choice") == ["Level 9: Druid is not a class that this level can advance."]


@pytest.mark.parametrize(
    ("classes", "levels"),
    [
        ("ranger 2/wizard 7/loremaster 1", {"ranger": 0, "wizard": 8}),
        ("bard 2/wizard 13/archmage 1", {"bard": 2, "wizard": 14}),
        ("cleric 3/wizard 5/eldritch-knight 2", {"cleric": 3, "wizard": 6}),
    ],
)
def test_no_pick_is_needed_where_only_one_class_can_advance(book, classes, levels):
    sheet = sheet_of(book, classes, int=18, cha=14)
    assert caster_levels(sheet) == levels
    assert not [text for text in messages(sheet, "unspent") if "advances" in text]


def test_a_secret_needs_level_and_intelligence_and_a_planar_terrain_level_6(book):
    sheet = career_sheet(book, "wizard 7/loremaster 1", int=16, picks={8: "loremaster-secret:weapon-trick"})
    assert messages(sheet, "choice") == ["Level 8: Weapon trick needs secret (up to rank 6)."]
    sheet = career_sheet(book, "ranger 5/horizon-walker 5", picks={10: "terrain-mastery:cold"})
    assert messages(sheet, "choice") == [
        "Level 10: Cold planar terrain mastery needs planar terrain mastery."
    ]


def test_a_disciples_intelligence_adds_skill_points_from_its_own_level_on(book):
    builds = (character(book, f"sorcerer 5/dragon-disciple {level}", race="elf").build for level in (7, 8))
    assert [standing_after(book, build).skill_points for build in builds] == [2, 3]


def test_an_expert_chooses_class_skills_and_a_commoner_one_simple_weapon(book):
    expert = sheet_of(book, "expert 1", choices={"expert-skills": ["heal"]}, skills={"heal": 4, "hide": 4})
    assert (expert.skills["heal"].ranks, expert.skills["hide"].ranks) == (4, 2)
    assert "Expert's class skills: 9 picks left to make." in messages(expert, "unspent")
    armed = (
        sheet_of(book, "commoner 1", main(key), choices={"commoner-weapon": ["club"]})
        for key in ("club", "dagger")
    )
    assert [attack(sheet).bonuses for sheet in armed] == [[0], [-4]]
    assert "longsword" not in standing_after(book, expert.build).legal_picks("commoner-weapon")


def test_a_prestige_class_costs_no_xp_and_an_npc_class_can(book):
    mixes = ("rogue 7/shadowdancer 1", "rogue 7/warrior 1")
    assert [sheet_of(book, classes, race="elf").xp_penalty for classes in mixes] == [0, 20]


@pytest.mark.parametrize(
    ("classes", "rating", "printed", "version"),
    [
        ("fighter 1", 1, "1", 1),
        ("warrior 1", 0.5, "1/2", 2),
        ("warrior 2", 1, "1", 2),
        ("aristocrat 1/fighter 4", 4, "4", 2),
        ("rogue 5/assassin 2", 7, "7", 2),
    ],
)
def test_the_challenge_rating_and_the_files_version_follow_the_classes(
    book, classes, rating, printed, version
):
    data = character(book, classes)
    sheet = compute_sheet(book, data)
    file = write_character(book, data, sheet)
    assert (file["sheet"]["challenge_rating"], file["version"]) == (rating, version)
    assert ("Challenge Rating", printed) in stat_block(book, data, sheet).rows
