"""Templates and added Hit Dice, against numbers worked out from the SRD."""

import json
from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from characters.editing.levels import level_up
from characters.formats.character_file import read_character, write_character
from characters.formats.stat_block import stat_block
from characters.generator.advance import add_level
from characters.generator.generate import generate
from characters.generator.monsters import make_monster
from characters.generator.request import Request
from characters.generator.templating import add_template, find_template, remove_template
from characters.rules.book.growth import most_hit_dice
from characters.rules.book.templates import Template, TemplatePick
from characters.rules.compute import compute_sheet
from characters.rules.playing.play import switch_on


def monster(book, key, *templates, hit_dice=None):
    return compute_sheet(book, make_monster(book, key, seed=1, hit_dice=hit_dice, templates=templates))


def character(book, character_class="fighter", level=5, **inputs):
    return generate(
        book, Request(race="human", character_class=character_class, level=level, seed=3, **inputs)
    )


def with_template(book, data, text):
    return add_template(book, data, find_template(book, text)[0], Random(1))


def scores(sheet):
    return [None if score.absent else score.total for score in sheet.scores.values()]


def line(sheet, name, mode=""):
    attack = next(each for each in sheet.attacks if (each.item, each.mode) == (name, mode))
    return attack.bonuses, attack.damage


def power(sheet, name):
    return next((each for each in sheet.features if each.name == name and not each.inactive), None)


def test_a_fiendish_dire_wolf(book):
    sheet = monster(book, "dire wolf", "fiendish")
    assert (sheet.race.name, sheet.creature_type, sheet.challenge_rating) == (
        "Fiendish dire wolf",
        "magical-beast",
        4,
    )
    assert (sheet.hp.total, sheet.scores["int"].total, sheet.build.alignment) == (45, 3, "ne")
    assert (sheet.damage_reduction, sheet.resistances) == (
        ["5/magic"],
        ["Cold 5", "Fire 5", "Spell resistance 11"],
    )
    switch_on(book, sheet, "fiendish-smite")
    smiting = compute_sheet(
        book, replace(make_monster(book, "dire wolf", templates=["fiendish"]), play=sheet.play)
    )
    assert line(smiting, "Bite") == ([11], "1d8+16")


def test_a_half_dragon_ogre(book):
    sheet = monster(book, "ogre", "half-red-dragon")
    assert scores(sheet) == [29, 8, 17, 8, 10, 9]
    assert (sheet.hp.total, sheet.ac.total, sheet.challenge_rating, sheet.effective_level) == (37, 20, 5, 9)
    assert (line(sheet, "Claw"), line(sheet, "Bite")) == (([11, 11], "1d6+9"), ([6], "1d8+4"))
    assert power(sheet, "Half-dragon breath").dc.total == 15
    assert "Fire" in sheet.immunities and sheet.modes[0].mode == "fly"
    assert sum(sum(level.skill_points.values()) for level in sheet.build.levels) == (6 - 1) * 7
    assert ("Half-dragon (red)", 8) in [(part.source, part.value) for part in sheet.scores["str"].parts]
    assert sheet.problems == []


def test_spell_like_abilities_and_resistance_follow_hit_dice(book):
    sheet = compute_sheet(book, character(book, level=7, templates=["half-fiend"]))
    assert [bool(power(sheet, name)) for name in ("Darkness", "Poison", "Contagion")] == [True, True, False]
    assert (sheet.protections.spell_resistance, sheet.challenge_rating, sheet.problems) == (17, 9, [])


def test_a_vampire_keeps_its_levels_and_changes_its_numbers(book):
    data = character(book)
    before, vampire = compute_sheet(book, data), with_template(book, data, "vampire")
    sheet = compute_sheet(book, vampire)
    gains = [new - old for new, old in zip(scores(sheet), scores(before), strict=True) if new]
    assert (gains, scores(sheet)[2]) == ([6, 4, 2, 2, 4], None)
    assert sheet.hp.parts[0].value == 12 + sum(level.hit_die + 1 for level in data.build.levels[1:])
    assert power(sheet, "Dominate").dc.total == 10 + 2 + sheet.scores["cha"].modifier
    assert (sheet.creature_type, sheet.challenge_rating, sheet.effective_level) == ("undead", 7, 13)
    assert (vampire.build.levels, sheet.problems) == (data.build.levels, [])
    assert compute_sheet(book, level_up(book, vampire, "fighter", Random(1))).problems == []


def test_a_manifest_ghost_trades_natural_armor_for_deflection(book):
    sheet = monster(book, "troll", "ghost:telekinesis")
    assert (sheet.ac.total, sheet.touch_ac.total, sheet.hp.total) == (12, 12, 39)
    assert power(sheet, "Telekinesis") and not power(sheet, "Malevolence")


def test_a_generated_lich_can_make_its_phylactery(book):
    sheet = compute_sheet(book, character(book, "sorcerer", 12, templates=["lich"]))
    assert "craft-wondrous-item" in [feat.key for feat in sheet.feats]
    assert (line(sheet, "Touch")[1], sheet.challenge_rating, sheet.problems) == ("1d8+5", 14, [])


def test_a_lycanthropes_forms_are_switches(book):
    data = make_monster(book, "werebear")
    seen = []
    for form in ("animal-form", "hybrid-form"):
        switch_on(book, compute_sheet(book, data), form)
        sheet = compute_sheet(book, data)
        assert (list(data.play.active), sheet.problems) == ([form], [])
        grabs = bool(power(sheet, "Improved grab"))
        seen.append(
            (sheet.size, sheet.reach_ft, sheet.speed.total, sheet.hp.total, sheet.damage_reduction, grabs)
        )
    assert seen == [("large", 5, 40, 62, ["10/silver"], True), ("large", 10, 30, 62, ["10/silver"], False)]


@pytest.mark.parametrize(
    "template", ["vampire", "zombie", "half-gold-dragon", "afflicted werewolf", "fiendish"]
)
def test_taking_a_template_off_loses_nothing(book, template):
    data = character(book, "cleric", alignment="n")
    changed = with_template(book, data, template)
    assert remove_template(book, changed, changed.build.templates[0].template) == data


def test_levels_gained_as_a_lycanthrope_outlast_the_cure(book):
    data = with_template(book, character(book, level=1), "werebear")
    for _ in range(3):
        data = level_up(book, data, "fighter", Random(1))
    sheet = compute_sheet(book, remove_template(book, data, "lycanthrope"))
    assert sheet.class_line == "Fighter 4"
    assert {each.code for each in sheet.problems} <= {"skill-ranks", "prerequisite"}


@pytest.mark.parametrize(
    ("key", "templates", "reason"),
    [
        ("wolf", ["vampire"], "humanoid or monstrous humanoid type"),
        ("ogre", ["celestial"], "not for a chaotic evil creature"),
        ("wolf", ["half-fiend"], "needs Int"),
        ("ghoul", ["skeleton"], "undead type"),
        ("ogre zombie", ["skeleton"], "undead type"),
        ("werewolf", ["half-fiend"], "Half-fiend is inherited, so it would come first"),
        ("cloud giant", ["zombie"], "at most 10 Hit Dice"),
        ("orc", ["lich"], "aster level"),
        ("kobold", ["werebear"], "within one size"),
        ("orc", ["vampire", "half-dragon"], "this one's is dragon"),
        ("orc", ["half-red-dragon", "half-blue-dragon"], "only once"),
        ("orc", ["ghost:flying"], "takes up to 3 of"),
        ("orc", ["sparkly"], "no template called"),
    ],
)
def test_a_refusal_says_why(book, key, templates, reason):
    with pytest.raises(ValueError, match=reason):
        make_monster(book, key, seed=1, templates=templates)


def test_a_dragon_disciple_is_a_half_dragon_only_once(book):
    data = character(book, "dragon-disciple", 16)
    with pytest.raises(ValueError, match="Dragon disciple"):
        with_template(book, data, "half-red-dragon")
    both = deepcopy(data)
    both.build.templates = (TemplatePick("half-dragon-red"),)
    sheet = compute_sheet(book, both)
    assert scores(sheet) == scores(compute_sheet(book, data))
    assert [each.code for each in sheet.problems] == ["template"]


def test_a_homebrew_template_needs_only_a_row(book):
    row = Template(key="stony", name="Stony", natural_armor=("small:1", "large:3"), challenge=("1",))
    sheet = monster(replace(book, templates={"stony": row}), "ogre", "stony")
    assert (sheet.race.name, sheet.ac.total, sheet.challenge_rating) == ("Stony ogre", 19, 4)


def test_the_stat_block_names_the_template_and_its_dice(book):
    data = make_monster(book, "troll", templates=["half-fiend", "zombie"])
    text = stat_block(book, data, compute_sheet(book, data)).text
    assert "Half-fiend troll zombie" in text and "12d12+3 (81 hp)" in text and "egeneration" not in text


def test_an_owlbear_grows_with_its_hit_dice(book):
    sheet = monster(book, "owlbear", hit_dice=9)
    grown = {
        key: part.value
        for key, score in sheet.scores.items()
        for part in score.parts
        if "Huge" in part.source
    }
    assert grown == {"str": 8, "dex": -2, "con": 4}
    assert ("Grown to Huge", 3) in [(part.source, part.value) for part in sheet.ac.parts]
    assert (sheet.size, sheet.space_ft, sheet.reach_ft, sheet.base_attack.total) == ("huge", 15, 10, 9)
    assert (sheet.hp.parts[0].value, sheet.challenge_rating, line(sheet, "Bite")[1][:3]) == (49, 6, "2d6")
    assert (sum(len(level.feats) for level in sheet.build.levels), sheet.problems) == (4, [])


def test_hit_dice_stay_within_the_entrys_range(book):
    for key, count, reason in (
        ("wolf", 7, "from 2 to 6"),
        ("wolf", 1, "from 2 to 6"),
        ("ogre", 5, "class levels"),
    ):
        with pytest.raises(ValueError, match=reason):
            make_monster(book, key, hit_dice=count)
    wolf = level_up(book, make_monster(book, "wolf", hit_dice=3), "animal-hit-dice", Random(1))
    assert compute_sheet(book, wolf).size == "large"
    with pytest.raises(ValueError, match="from 2 to 6"):
        level_up(book, make_monster(book, "wolf", hit_dice=6), "animal-hit-dice", Random(1))


def random_monster(book, rng):
    """With whichever of three drawn templates it can take."""
    peoples = [row for row in book.creatures.values() if row.creature_type in ("humanoid", "giant")]
    row = rng.choice(peoples if rng.random() < 0.3 else list(book.creatures.values()))
    dice = (
        None
        if row.base or row.hit_dice == most_hit_dice(row)
        else rng.randint(row.hit_dice, most_hit_dice(row))
    )
    data, taken = make_monster(book, row.key, seed=1, hit_dice=dice), []
    for name in rng.sample(sorted({each.family or each.name for each in book.templates.values()}), 3):
        try:
            data = make_monster(book, row.key, seed=1, hit_dice=dice, templates=[*taken, name])
        except ValueError:
            continue
        taken.append(name)
    if row.intelligence >= 3 and not compute_sheet(book, data).race.nature.remade_by:
        for _ in range(rng.randint(0, 2)):
            data = add_level(book, data, rng.choice(["fighter", "rogue", "sorcerer"]), rng)
    return data


@pytest.mark.parametrize("seed", range(40))
def test_any_legal_mix_computes_and_survives_its_file(book, seed):
    data = random_monster(book, Random(seed))
    sheet = compute_sheet(book, data)
    assert [each.message for each in sheet.problems if each.code == "template"] == []
    file = write_character(book, data, sheet)
    again = read_character(book, json.dumps(file).encode())
    assert again.build == data.build
    assert write_character(book, again, compute_sheet(book, again)) == file
    assert file["version"] == 2 or not data.build.templates
