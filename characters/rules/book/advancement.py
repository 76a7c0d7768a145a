"""What every character gains with levels, whatever the class."""

from collections.abc import Iterable, Mapping

_RATINGS_BELOW_ONE = (1 / 2, 1 / 3, 1 / 4)


def xp_for(level: int) -> int:
    return 500 * level * (level - 1)


def gains_feat(level: int) -> bool:
    return level == 1 or level % 3 == 0


def gains_ability_increase(level: int) -> bool:
    return level % 4 == 0


def xp_penalty(class_levels: Mapping[str, int], favored_class: str) -> int:
    """20 percent for each class more than a level behind the highest, the favored one aside."""
    favored = favored_class or max(class_levels, key=lambda key: class_levels[key], default="")
    counted = [level for key, level in class_levels.items() if key != favored]
    return 20 * sum(level < max(counted) - 1 for level in counted)


def challenge_rating(level: int, class_kinds: Iterable[str]) -> float:
    """Its class levels, less one if any is in an NPC class."""
    rating = level - ("npc" in class_kinds)
    return rating if rating >= 1 else _RATINGS_BELOW_ONE[min(-rating, len(_RATINGS_BELOW_ONE) - 1)]
