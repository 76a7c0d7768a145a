"""Switches that use ends: after one roll, one spell, or so many points of damage."""

from dataclasses import replace

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Condition
from characters.rules.effects.stacking import stack
from characters.rules.playing import clock
from characters.rules.sheet import Sheet, Stat


@per_rulebook
def flagged(book: Rulebook, flag: str) -> tuple[str, ...]:
    """The keys of the conditions that grant it."""
    rows = book.conditions.items()
    return tuple(key for key, row in rows if any(each.target == f"flag:{flag}" for each in row.effects))


def working(book: Rulebook, sheet: Sheet, flag: str) -> list[Condition]:
    """Those of them that are on, and count."""
    keys = (key for key in flagged(book, flag) if key in sheet.play.active and key not in sheet.suspended)
    return [book.conditions[key] for key in keys]


def end_with_roll(book: Rulebook, sheet: Sheet, stat: Stat) -> tuple[list[str], Stat]:
    """Ends the one-roll switches that counted in it. Says so, and returns the number for any later roll."""
    counted = {part.source for part in stat.parts if part.applies}
    ended = [row for row in working(book, sheet, "one-attack") if row.name in counted]
    if not ended:
        return [], stat
    names = {row.name for row in ended}
    left = stack([replace(part) for part in stat.parts if part.source not in names])
    return [use_up(sheet, row) for row in ended], left


def use_up(sheet: Sheet, switch: Condition) -> str:
    clock.end(sheet.play, switch.key)
    return f"{switch.name} is used up."
