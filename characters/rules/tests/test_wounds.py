import pytest

from characters.rules.playing.wounds import damage_taken
from characters.rules.sheet import Protections
from characters.rules.tests.playing import on
from characters.tests.builds import sheet_of


@pytest.mark.parametrize(
    ("switch", "kind", "overcomes", "taken"),
    [
        ("resist-energy-fire 7", "fire", [], 5),
        ("resist-energy-fire 11", "fire", [], 0),
        ("resist-energy-fire 7", "cold", [], 25),
        ("protection-from-energy-acid", "acid", [], 0),
        ("fire-shield-chill", "fire", [], 12),
        ("stoneskin", "fire", [], 25),
        ("stoneskin", "slashing", [], 15),
        ("stoneskin", "slashing", ["adamantine"], 23),
    ],
)
def test_25_damage_to_a_barbarian_with_reduction_2(book, switch, kind, overcomes, taken):
    sheet = sheet_of(book, "barbarian 10", play=on(switch))
    assert damage_taken(sheet.protections, 25, kind, overcomes)[0] == taken


def test_a_vulnerability_adds_half_and_a_type_can_overcome_reduction():
    skeleton = Protections(percent_taken={"fire": 150}, reduction={"bludgeoning": 5})
    assert [damage_taken(skeleton, 9, kind)[0] for kind in ("fire", "bludgeoning", "piercing")] == [13, 9, 4]
