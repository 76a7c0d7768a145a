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
        ("bebilith", "Web", 24, "DC 24 Escape Artist or DC 24 Strength"),
        ("balor", "Implosion", 27, "Caster level 20"),
        ("horned-devil", "Infernal wound", 24, "Heal check"),
        ("pit-fiend", "Constrict", None, "2d8+26"),
        ("red-dragon-great-wyrm", "Breath weapon", 40, "70-ft. cone. Effect: 24d10 fire"),
        ("brass-dragon-adult", "Sleep breath", 23, "1d6+6 rounds"),
        ("white-dragon-young-adult", "Frightful presence", 17, "150 ft."),
        ("white-dragon-young-adult", "Fog cloud", None, "Caster level 5"),
        ("red-dragon-adult", "Crush", 26, "Small size. Effect: 2d8+16"),
        ("red-dragon-wyrm", "Crush", 38, "Medium size. Effect: 4d6+22"),
    ],
)
def test_an_ability_has_its_printed_numbers(book, creature, ability, dc, words):
    power = specials(book, creature)[ability]
    assert (power.dc and power.dc.total) == dc
    assert words in power.summary


def test_a_dragon_has_what_younger_ones_share_and_nothing_of_its_elders(book):
    def names(age):
        return set(specials(book, f"bronze-dragon-{age}"))

    assert names("young") - names("very-young") == {"Alternate form", "Cleric spells"}
    assert {"Water breathing", "Alternate form", "Crush", "Tail sweep"} <= names("great-wyrm")
