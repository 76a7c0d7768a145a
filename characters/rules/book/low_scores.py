"""The tables for playing a monster that is weak in an ability. They spare it part of a low roll."""

from characters.rules.book.bestiary import Creature
from characters.rules.book.creature_notation import BY_CLASS

_LOWEST_ROLL = 3
# For rolls of 3 to 9, by half of the creature's usual score. From 10 up, its modifier is simply added.
_INTELLIGENCE = {2: (3, 3, 3, 4, 4, 4, 5), 3: (3, 4, 5, 5, 5, 6, 6), 4: (3, 4, 5, 6, 7, 8, 8)}
_OTHERS = {
    1: (1, 1, 1, 1, 1, 2, 2),
    2: (1, 1, 1, 2, 3, 4, 4),
    3: (1, 2, 3, 4, 5, 5, 6),
    4: (1, 2, 3, 4, 5, 6, 7),
}


def least_score(creature: Creature, ability: str, rolled: int) -> int:
    """1 where no table applies. Peoples that advance by class have racial modifiers instead, as races do."""
    column = (_INTELLIGENCE if ability == "int" else _OTHERS).get(creature.scores[ability] // 2, ())
    if not 0 <= rolled - _LOWEST_ROLL < len(column) or BY_CLASS in creature.advancement:
        return 1
    return column[rolled - _LOWEST_ROLL]
