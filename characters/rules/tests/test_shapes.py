"""Wild shape beyond animals, and the spells that change a shape."""

import pytest

from characters.rules.build import Timer
from characters.rules.compute import compute_sheet
from characters.rules.playing import shapes
from characters.tests.builds import attack, character, main, sheet_of


def forms(book, level):
    return {row.key for row in shapes.shapes(book, sheet_of(book, f"druid {level}"))}


@pytest.mark.parametrize(
    ("key", "level"),
    [("shambling-mound", 12), ("treant", 15), ("fire-elemental-large", 16), ("air-elemental-huge", 20)],
)
def test_a_form_opens_at_its_level(book, key, level):
    assert key in forms(book, level) - forms(book, level - 1)


def test_no_druid_becomes_a_swarm_or_another_kind_of_elemental(book):
    assert not forms(book, 20) & {"bat-swarm", "invisible-stalker", "air-elemental-greater", "owlbear"}


def wild(book, level, key):
    data = character(book, f"druid {level}")
    shapes.take_shape(book, compute_sheet(book, data), key)
    return compute_sheet(book, data)


def test_a_plant_spends_wild_shape_and_gives_attacks_but_no_qualities(book):
    sheet = wild(book, 12, "shambling-mound")
    assert (sheet.play.uses_spent, sheet.scores["str"].total, sheet.ac.total) == ({"wild-shape": 1}, 21, 20)
    assert "Constrict" in {power.name for power in sheet.features}
    assert "electricity" not in sheet.protections.immunities


def test_an_elemental_has_uses_of_its_own_and_gives_its_feats_and_powers(book):
    sheet = wild(book, 16, "air-elemental-large")
    assert (sheet.play.uses_spent, sheet.creature_type) == ({"wild-shape-elemental": 1}, "humanoid")
    assert (sheet.damage_reduction, sheet.movement) == (["5/—"], ["fly 100 ft. (perfect)"])
    assert attack(sheet, "slam").bonuses == [18, 18]  # base 12, Dexterity 7 by Weapon Finesse, size -1
    assert not [each for each in sheet.problems if each.code == "shape"]


def changed(book, way, key, level=9):
    data = character(book, f"wizard {level}", main("dagger"), int=16)
    said = shapes.be_changed(book, compute_sheet(book, data), way, key, Timer(caster_level=level, rounds=90))
    return said, compute_sheet(book, data)


def test_alter_self_gives_the_body_and_keeps_scores_gear_and_spells(book):
    _, sheet = changed(book, "alter-self", "troglodyte")
    assert (sheet.ac.total, sheet.scores["con"].total, sheet.casting[0].blocked) == (16, 10, "")
    assert {"Dagger", "Claw", "Bite"} <= {each.item for each in sheet.attacks}
    assert "Stench" not in {power.name for power in sheet.features}


def test_polymorph_gives_scores_and_type_but_no_regeneration(book):
    _, sheet = changed(book, "polymorph", "troll")
    assert (sheet.scores["str"].total, sheet.creature_type, sheet.size) == (23, "giant", "large")
    assert (sheet.protections.regeneration, sheet.hp.total) == ({}, 36)
    assert changed(book, "polymorph", "wolf")[1].casting[0].blocked


def test_shapechange_gives_qualities_and_can_change_again(book):
    _, sheet = changed(book, "shapechange", "troll", 17)
    assert list(sheet.protections.regeneration.values()) == [5]
    shapes.take_shape(book, sheet, "shadow")
    assert sheet.play.timers == {"shape:shadow": Timer(caster_level=17, rounds=90)}


@pytest.mark.parametrize(
    ("way", "key", "reason"),
    [
        ("alter-self", "wolf", "animal type"),
        ("polymorph", "stone-giant", "the most is 9"),
        ("polymorph", "shadow", "undead type"),
        ("baleful-polymorph", "pony", "Medium shape"),
    ],
)
def test_a_form_beyond_the_spell_says_why(book, way, key, reason):
    said, sheet = changed(book, way, key)
    assert reason in said
    assert not sheet.play.shape
