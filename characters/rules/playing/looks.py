"""What the others in a fight can tell of a creature by looking at it."""

from collections.abc import Sequence
from typing import NamedTuple

from characters.rules.book.vocabulary import GONE
from characters.rules.playing.wounds import is_dying
from characters.rules.sheet import Sheet

DOWN = GONE | {"dying", "stable", "unconscious"}


class Look(NamedTuple):
    name: str
    health: str
    is_gone: bool
    dying: bool


def health_word(states: Sequence[str], lost: int, hp: int | None) -> str:
    """`states` has the worst first, and `lost` includes nonlethal damage."""
    if not DOWN.isdisjoint(states):
        return "down" if GONE.isdisjoint(states) else states[0]
    if hp and 2 * lost >= hp:
        return "badly hurt"
    return "hurt" if lost else "unhurt"


def look_of(sheet: Sheet) -> Look:
    """All that `characters.fights.public` takes from a sheet."""
    states, hp = tuple(sheet.states), sheet.hp.total
    health = health_word(states, hp - sheet.health.current + sheet.health.nonlethal, hp)
    return Look(sheet.build.name, health, not GONE.isdisjoint(states), is_dying(sheet))
