"""The numbers that racial traits, class features and feats put on a sheet, worked out from the SRD."""

import pytest

from characters.rules.build import PlayState
from characters.rules.compute import compute_sheet
from characters.tests.builds import attack, character, main, sheet_of

SINGER = {"perform-sing": 21}
SCORES = {"str": 16, "dex": 15, "con": 12, "int": 14, "wis": 16, "cha": 14}


def able(book, *args, **details):
    return sheet_of(book, *args, **SCORES | details)


def ranger(book, level, picks):
    data = character(book, f"ranger {level}")
    for number, choices in picks.items():
        data.build.levels[number - 1].choices = choices
    return compute_sheet(book, data)


def power(sheet, key):
    """A working feat or feature, or None."""
    return next((row for row in sheet.feats + sheet.features if row.key == key and not row.inactive), None)


@pytest.mark.parametrize(
    ("key", "feature", "uses"),
    [
        ("barbarian", "rage", {1: 1, 3: 1, 4: 2, 11: 3, 12: 4, 20: 6}),
        ("bard", "bardic-music", {1: 1, 20: 20}),
        ("cleric", "turn-undead", {1: 5, 20: 5}),
        ("druid", "wild-shape", {5: 1, 6: 2, 7: 3, 9: 3, 10: 4, 14: 5, 17: 5, 18: 6, 20: 6}),
        ("druid", "wild-shape-elemental", {16: 1, 18: 2, 20: 3}),
        ("monk", "wholeness-of-body", {7: 14, 20: 40}),
        ("paladin", "smite-evil", {1: 1, 4: 1, 5: 2, 20: 5}),
        ("paladin", "lay-on-hands", {2: 4, 11: 22}),
        ("paladin", "remove-disease", {6: 1, 8: 1, 9: 2, 20: 5}),
    ],
)
def test_uses_follow_the_class_table(book, key, feature, uses):
    assert {level: power(able(book, f"{key} {level}"), feature).uses.total for level in uses} == uses


@pytest.mark.parametrize(
    ("key", "feature", "details"),
    [
        ("barbarian", "rage", {1: "(6 rounds)", 11: "(7 rounds)", 20: "(8 rounds)"}),
        ("barbarian", "damage-reduction", {7: "1/—", 9: "1/—", 10: "2/—", 20: "5/—"}),
        ("bard", "bardic-knowledge", {1: "+3", 11: "+13"}),
        ("bard", "inspire-courage", {7: "+1", 8: "+2", 14: "+3", 20: "+4"}),
        ("cleric", "turning-damage", {1: "2d6+3", 11: "2d6+13"}),
        ("druid", "wild-empathy", {1: "+3", 20: "+22"}),
        ("monk", "slow-fall", {4: "20 ft.", 5: "20 ft.", 6: "30 ft.", 19: "90 ft."}),
        ("paladin", "turn-undead", {4: "(turning level 1)", 20: "(turning level 17)"}),
        ("rogue", "sneak-attack", {1: "+1d6", 2: "+1d6", 3: "+2d6", 11: "+6d6", 20: "+10d6"}),
        ("rogue", "trap-sense", {3: "+1", 5: "+1", 6: "+2", 20: "+6"}),  # LV-5
    ],
)
def test_a_features_own_number_follows_the_class_table(book, key, feature, details):
    sheets = {level: able(book, f"{key} {level}", skills=SINGER) for level in details}
    assert {level: power(sheet, feature).detail for level, sheet in sheets.items()} == details


@pytest.mark.parametrize(
    ("level", "flurry", "damage", "ac_bonus", "speed"),
    [
        (1, [-2, -2], "1d6", 0, 30),
        (5, [2, 2], "1d8", 1, 40),
        (8, [5, 5, 0], "1d10", 1, 50),
        (9, [6, 6, 1], "1d10", 1, 60),
        (11, [8, 8, 8, 3], "1d10", 2, 60),
        (12, [9, 9, 9, 4], "2d6", 2, 70),
        (16, [12, 12, 12, 7, 2], "2d8", 3, 80),
        (20, [15, 15, 15, 10, 5], "2d10", 4, 90),
    ],
)
def test_a_monk_follows_the_monk_table(book, level, flurry, damage, ac_bonus, speed):
    sheet = able(book, f"monk {level}", str=10, dex=10, wis=10)
    assert (attack(sheet, "unarmed", "flurry").bonuses, attack(sheet, "unarmed").damage) == (flurry, damage)
    assert (sheet.ac.total, sheet.speed.total) == (10 + ac_bonus, speed)


def test_save_dcs_take_half_the_level_and_an_ability(book):
    assert power(able(book, "monk 15"), "quivering-palm").dc.total == 20
    assert power(able(book, "bard 7", skills=SINGER), "suggestion").dc.total == 15


@pytest.mark.parametrize(
    ("classes", "uses", "dc"), [("fighter 9", 2, 17), ("monk 5", 5, 15), ("monk 3/fighter 8", 5, 18)]
)
def test_stunning_fist_counts_monk_levels_in_full(book, classes, uses, dc):
    fist = power(able(book, classes, feats=["improved-unarmed-strike", "stunning-fist"]), "stunning-fist")
    assert (fist.uses.total, fist.dc.total) == (uses, dc)


def test_bardic_music_waits_for_ranks_in_perform(book):
    sheet = able(book, "bard 6", skills={"perform-dance": 6})
    assert power(sheet, "inspire-competence")
    assert not power(sheet, "suggestion")


def test_turning_stacks_across_classes_feats_and_synergy(book):
    feats = ["extra-turning", "improved-turning"]
    sheet = able(book, "cleric 3/paladin 5", feats=feats, skills={"knowledge-religion": 5})
    details = [power(sheet, key).detail for key in ("turn-undead", "turning-check", "turning-damage")]
    assert details == ["(turning level 6)", "1d20+4", "2d6+8"]
    assert power(sheet, "turn-undead").uses.total == 9


@pytest.mark.parametrize(
    ("alignment", "energy", "spell"),
    [("lg", [], "cure"), ("ne", [], "inflict"), ("n", [], "cure"), ("n", ["negative"], "inflict")],
)
def test_a_clerics_energy_decides_what_spells_turn_into(book, alignment, energy, spell):
    sheet = able(book, "cleric 1", alignment=alignment, choices={"energy": energy})
    assert {row.key.split("-")[0] for row in sheet.casting[0].spontaneous} == {spell}


def test_a_barbarian_rogue_stacks_what_the_classes_share(book):
    sheet = able(book, "barbarian 3/rogue 4")
    assert power(sheet, "trap-sense").detail == "+2"
    assert power(sheet, "improved-uncanny-dodge").detail == "(rogue level 11 to flank)"
    assert "illiterate" not in sheet.flags
    assert "illiterate" in able(book, "barbarian 3").flags


@pytest.mark.parametrize(
    ("classes", "kind", "level"),
    [
        ("ranger 4", "animal", 2),
        ("ranger 11", "animal", 5),
        ("druid 5/ranger 3", "animal", 5),
        ("druid 5/ranger 6", "animal", 8),
        ("sorcerer 2/wizard 3", "familiar", 5),
        ("paladin 5", "mount", 5),
    ],
)
def test_a_companion_follows_the_levels_that_give_one(book, classes, kind, level):
    assert able(book, classes).companion_levels[kind] == level


def test_a_favored_enemy_rises_only_when_it_is_raised(book):
    picks = {
        1: {"favored-enemy": ["undead"]},
        5: {"favored-enemy": ["giant"], "favored-enemy-raise": ["undead"]},
    }
    sheet = ranger(book, 5, picks)
    assert sorted(sheet.skills["spot"].stat.notes)[1].startswith("+4 against undead")
    assert (power(sheet, "favored-enemy-undead").detail, power(sheet, "favored-enemy-giant").detail) == (
        "+4",
        "+2",
    )


def test_a_combat_style_gives_its_feats_by_level(book):
    sheet = ranger(book, 6, {2: {"combat-style": ["archery"]}})
    assert [bool(power(sheet, key)) for key in ("rapid-shot", "manyshot", "improved-precise-shot")] == [
        True,
        True,
        False,
    ]


def test_a_familiar_gives_alertness_and_its_own_bonus(book):
    sheet = able(book, "wizard 1", choices={"familiar": ["bat"]})
    assert (sheet.skills["listen"].stat.total, sheet.skills["spot"].stat.total) == (8, 5)


def test_a_gnomes_cantrips_take_charisma_10(book):
    assert power(able(book, "fighter 1", race="gnome"), "gnome-ghost-sound").dc.total == 12
    dull = able(book, "fighter 1", race="gnome", cha=9)
    assert not power(dull, "gnome-ghost-sound")
    assert power(dull, "gnome-speak-with-animals").uses.total == 1


def test_a_halfling_adds_one_to_slings_and_saves(book):
    sheet = able(book, "fighter 1", main("sling"), race="halfling")
    assert attack(sheet, "sling").bonuses == [5]  # 1 base, 2 Dexterity, 1 size, 1 racial
    assert (sheet.fort.total, sheet.ref.total, sheet.will.total) == (4, 3, 4)


def test_an_elfs_bows_include_composite_ones(book):
    sheet = able(book, "wizard 1", main("longbow-composite"), race="elf")
    assert attack(sheet, "longbow").bonuses == [2]


def test_synergies_from_three_skills_add(book):
    points = dict.fromkeys(("bluff", "sense-motive", "knowledge-nobility-and-royalty"), 5)
    assert able(book, "bard 2", skills=points).skills["diplomacy"].stat.total == 8


def test_a_rage_shows_the_same_length_before_and_during(book):
    assert (
        power(able(book, "barbarian 11", play=PlayState(active={"rage": 0})), "rage").detail == "(7 rounds)"
    )


def test_lay_on_hands_counts_charisma_from_any_source(book):
    splendid = able(book, "paladin 3", cha=11, play=PlayState(active={"eagles-splendor": 0}))
    assert power(splendid, "lay-on-hands").uses.total == 6
