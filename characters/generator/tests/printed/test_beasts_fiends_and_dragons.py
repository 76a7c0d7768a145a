"""Special abilities of the shipped animals, fiends and dragons, against the numbers that the SRD prints."""

import pytest

from characters.generator.monsters import make_monster
from characters.rules.compute import compute_sheet


def specials(book, creature):
    sheet = compute_sheet(book, make_monster(book, creature, seed=1))
    return {power.name: power for power in sheet.features if power.special}


@pytest.mark.parametrize(
    ("creature", "ability", "dc", "words"),
    [
        ("elephant", "Trample", 25, "2d8+15"),
        ("rhinoceros", "Powerful charge", None, "4d6+24"),
        ("monstrous-scorpion-colossal", "Poison", 33, "1d10 Constitution"),
        ("monstrous-spider-large", "Web", 13, "DC 13 Escape Artist or DC 17 Strength"),
    ],
)
def test_an_ability_has_its_printed_numbers(book, creature, ability, dc, words):
    power = specials(book, creature)[ability]
    assert (power.dc and power.dc.total) == dc
    assert words in power.summary
