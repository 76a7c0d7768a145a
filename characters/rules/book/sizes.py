"""What size does to the numbers."""

from characters.rules.book.words import CREATURE_SIZES

ATTACK_AND_AC = dict(zip(CREATURE_SIZES, (8, 4, 2, 1, 0, -1, -2, -4, -8), strict=True))
GRAPPLE = dict(zip(CREATURE_SIZES, (-16, -12, -8, -4, 0, 4, 8, 12, 16), strict=True))
HIDE = {size: -bonus for size, bonus in GRAPPLE.items()}
CARRYING = dict(zip(CREATURE_SIZES, (1 / 8, 1 / 4, 1 / 2, 3 / 4, 1, 2, 4, 8, 16), strict=True))
CARRYING_ON_FOUR_LEGS = dict(zip(CREATURE_SIZES, (1 / 4, 1 / 2, 3 / 4, 1, 3 / 2, 3, 6, 12, 24), strict=True))
SPACE_FT = dict(zip(CREATURE_SIZES, (0.5, 1, 2.5, 5, 5, 10, 15, 20, 30), strict=True))
TALL_REACH_FT = dict(zip(CREATURE_SIZES, (0, 0, 0, 5, 5, 10, 15, 20, 30), strict=True))
LONG_REACH_FT = dict(zip(CREATURE_SIZES, (0, 0, 0, 5, 5, 5, 10, 15, 20), strict=True))


def grown(size: str, steps: int) -> str:
    return CREATURE_SIZES[max(0, min(CREATURE_SIZES.index(size) + steps, len(CREATURE_SIZES) - 1))]


def steps_between(size: str, other: str) -> int:
    return abs(CREATURE_SIZES.index(size) - CREATURE_SIZES.index(other))
