"""Negative levels reach slots, caster level and whatever counts levels, once each."""

import pytest

from characters.rules.tests.playing import monk_with_stunning_fist, on, power
from characters.tests.builds import attack, main, messages, sheet_of


def test_a_paladins_smite_healing_and_turning(book):
    play = on("negative-levels 2", "smite-evil")
    sheet = sheet_of(book, "paladin 8", main("longsword"), alignment="lg", wis=12, cha=16, play=play)
    assert (attack(sheet, "longsword").damage, power(sheet, "lay-on-hands").uses.total) == ("1d8+6", 18)
    assert power(sheet, "turn-undead").detail == "(turning level 3)"
    assert (power(sheet, "turning-check").detail, power(sheet, "turning-damage").detail) == (
        "1d20+1",
        "2d6+6",
    )


def test_a_monks_save_dcs_and_spell_resistance(book):
    sheet = monk_with_stunning_fist(book, 15, wis=16, play=on("negative-levels 4"))
    assert (power(sheet, "quivering-palm").dc.total, power(sheet, "stunning-fist").dc.total) == (18, 18)
    assert sheet.resistances == ["Spell resistance 21"]


def test_a_check_that_adds_the_level_is_lowered_once(book):
    sheet = sheet_of(book, "druid 6/bard 4", wis=14, cha=12, play=on("negative-levels 3"))
    assert (power(sheet, "wild-empathy").detail, power(sheet, "bardic-knowledge").detail) == ("+4", "+1")


@pytest.mark.parametrize(("levels", "slots"), [(2, [6, 7, 6, 2]), (5, [6, 7, 5, 0])])
def test_a_sorcerer_loses_the_highest_slots(book, levels, slots):
    (casting,) = sheet_of(book, "sorcerer 6", cha=16, play=on(f"negative-levels {levels}")).casting
    assert (casting.slots[:4], casting.caster_level.total) == (slots, 6 - levels)


def test_two_classes_lose_one_slot_between_them(book):
    cleric, wizard = sheet_of(book, "cleric 3/wizard 1", wis=12, int=11, play=on("negative-levels 1")).casting
    assert (cleric.slots[:3], cleric.extra_slots[:3], wizard.slots[:2]) == ([4, 3, 0], [0, 1, 1], [3, 1])


def test_a_spell_that_loses_its_slot_is_a_setback(book):
    sheet = sheet_of(book, "druid 3", wis=12, prepared=["barkskin"], play=on("negative-levels 1"))
    assert messages(sheet, "spell-slots") == []
    assert sheet.setbacks == ["Prepared, but without a druid slot for now: Barkskin."]


def test_a_weapons_negative_level_counts_too(book):
    holy = main("mace-heavy", enhancement=1, abilities=["holy"])
    (casting,) = sheet_of(book, "cleric 3", holy, alignment="ne", wis=12).casting
    assert (casting.slots[2], casting.caster_level.total) == (0, 2)
