"""A power that adds up the levels of several classes loses one level for each negative level."""

import pytest

from characters.rules.tests.playing import on, power
from characters.tests.builds import sheet_of


@pytest.mark.parametrize(
    ("classes", "alignment", "lost", "key", "detail"),
    [
        ("druid 4/ranger 4", "n", 2, "wild-empathy", "+6"),
        ("druid 4/ranger 4", "n", 6, "wild-empathy", "+2"),
        ("rogue 5/assassin 5", "ne", 2, "sneak-attack", "+5d6"),
        ("cleric 5/paladin 6", "lg", 2, "turn-undead", "(turning level 6)"),
        ("cleric 2/paladin 6", "lg", 4, "turn-undead", "(turning level 1)"),
        ("barbarian 5/rogue 5", "n", 2, "improved-uncanny-dodge", "(rogue level 12 to flank)"),
        ("cleric 3/fighter 4/blackguard 5", "le", 2, "aura-of-evil", "(level 6)"),
    ],
)
def test_the_level_is_lowered_once(book, classes, alignment, lost, key, detail):
    sheet = sheet_of(book, classes, alignment=alignment, play=on(f"negative-levels {lost}"))
    assert power(sheet, key).detail == detail
