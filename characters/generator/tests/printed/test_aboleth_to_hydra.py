"""The shipped monsters from aboleth to hydra, against the numbers that the SRD gives."""

import pytest

from characters.generator.monsters import make_monster
from characters.generator.tests.printed.test_beasts_fiends_and_dragons import specials
from characters.rules.compute import compute_sheet


@pytest.mark.parametrize(
    ("creature", "ability", "dc", "words"),
    [
        ("aboleth-mage", "Slime", 21, "1d4+1 minutes"),
        ("hound-archon-hero", "Aura of menace", 18, "20-ft. radius"),
        ("behir", "Swallow whole", None, "2d8+8 bludgeoning damage and 8 acid"),
        ("water-elemental-elder", "Vortex", 31, "2d8"),
        ("ettercap", "Web", 13, "DC 13 Escape Artist or DC 17 Strength"),
        ("ghast", "Ghoul fever", 15, "1d3 Constitution"),
        ("iron-golem", "Breath weapon", 19, "3d4 Constitution"),
        ("gorgon", "Trample", 19, "1d8+7"),
        ("annis", "Rend", None, "2d6+10"),
        ("stone-giant-elder", "Transmute rock to mud", 17, "Caster level 10"),
        ("eight-headed-cryohydra", "Breath weapon", 19, "24d6 cold"),
    ],
)
def test_an_ability_has_its_printed_numbers(book, creature, ability, dc, words):
    power = specials(book, creature)[ability]
    assert (power.dc and power.dc.total) == dc
    assert words in power.summary


@pytest.mark.parametrize(("creature", "resistance"), [("hound-archon", 16), ("hound-archon-hero", 27)])
def test_spell_resistance_grows_with_class_levels(book, creature, resistance):
    sheet = compute_sheet(book, make_monster(book, creature, seed=1))
    assert sheet.protections.spell_resistance == resistance
