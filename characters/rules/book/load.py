"""Carrying capacity, and what a load costs."""

from characters.rules.book.sizes import CARRYING, CARRYING_ON_FOUR_LEGS

# The heavy load from Strength 11 to 19. Below that it is 10 lb a point.
HEAVY_LOADS = (115, 130, 150, 175, 200, 230, 260, 300, 350)
# From Strength 20 to 29. Each further 10 points multiply these rows by 4.
GREAT_LOADS = (400, 460, 520, 600, 700, 800, 920, 1040, 1200, 1400)

MAX_DEX = {"medium": 3, "heavy": 1, "overloaded": 0}
CHECK_PENALTY = {"medium": -3, "heavy": -6, "overloaded": -6}


def load_limits(
    strength: int, size: str, percent: int = 100, quadruped: bool = False
) -> tuple[int, int, int]:
    """The most that a light, a medium and a heavy load weigh."""
    factor = (CARRYING_ON_FOUR_LEGS if quadruped else CARRYING)[size] * percent / 100
    if strength <= 10:
        heavy = max(strength, 0) * 10
    elif strength < 20:
        heavy = HEAVY_LOADS[strength - 11]
    else:
        heavy = GREAT_LOADS[strength % 10]
        factor *= 4 ** (min(strength, 199) // 10 - 2)
    return int(heavy // 3 * factor), int(heavy * 2 // 3 * factor), int(heavy * factor)


def load_category(weight_lb: float, limits: tuple[int, int, int]) -> str:
    for category, limit in zip(("light", "medium", "heavy"), limits, strict=True):
        if weight_lb <= limit:
            return category
    return "overloaded"
