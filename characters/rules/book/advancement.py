"""What every character gains with levels, whatever the class."""

from collections.abc import Mapping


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
