"""Special abilities of the monsters from I to Z, against the numbers that the SRD prints."""

import pytest

from characters.generator.monsters import make_monster
from characters.generator.tests.printed.test_beasts_fiends_and_dragons import specials
from characters.rules.compute import compute_sheet


@pytest.mark.parametrize(
    ("creature", "ability", "dc", "words"),
    [
        ("marut", "Fists of thunder and lightning", 31, "deafened for 2d6 rounds"),
        ("kraken", "Constrict with an arm", None, "1d6+6"),
        ("krenshar", "Scare", 13, "caster level 3"),
        ("ooze-mephit", "Breath weapon", 13, "1d4 acid"),
        ("mummy-lord", "Mummy rot", 17, "1d6 Constitution"),
        ("dark-naga", "Detect thoughts", 15, "caster level 9"),
        ("cauchemar", "Smoke", 24, "1d6 minutes"),
        ("gelatinous-cube", "Engulf", 13, "Large size"),
        ("rakshasa", "Detect thoughts", 15, "caster level 18"),
        ("remorhaz", "Swallow whole", None, "2d8+12"),
        ("sahuagin", "Rake", None, "+2 to hit for 1d4+1"),
        ("titan", "Fire storm", 24, "caster level 20"),
        ("elder-tojanida", "Ink cloud", 21, "blinded for 1 round"),
        ("scrag", "Rend", None, "2d6+9"),
        ("dread-wraith", "Constitution drain", 25, "1d8 Constitution drain"),
        ("wyvern", "Poison", 17, "2d6 Constitution"),
    ],
)
def test_an_ability_has_its_printed_numbers(book, creature, ability, dc, words):
    power = specials(book, creature)[ability]
    assert (power.dc and power.dc.total) == dc
    assert words in power.summary


@pytest.mark.parametrize(("creature", "hit_dice", "total"), [("pixie", 3, 15), ("rakshasa", None, 27)])
def test_only_class_levels_raise_spell_resistance(book, creature, hit_dice, total):
    sheet = compute_sheet(book, make_monster(book, creature, seed=1, hit_dice=hit_dice))
    assert sheet.protections.spell_resistance == total
