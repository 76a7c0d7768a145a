"""Rolls a save, skill or other check from the sheet, and shows the dice and the sum."""

from collections.abc import Collection

from characters.rules.book.words import ABILITY_NAMES
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20, Roller
from characters.rules.playing.ticks import ticked, total_with
from characters.rules.sheet import Sheet, Stat

CHECKS = {
    "fort": "Fortitude",
    "ref": "Reflex",
    "will": "Will",
    "initiative": "Initiative",
    "grapple": "Grapple",
}


def check_named(sheet: Sheet, what: str) -> tuple[str, Stat]:
    kind, _, key = what.partition(":")
    if what in CHECKS:
        return CHECKS[what], getattr(sheet, what)
    if kind == "skill" and key in sheet.skills:
        return sheet.skills[key].skill.name, sheet.skills[key].stat
    if kind == "ability" and key in sheet.scores:
        return f"{ABILITY_NAMES[key]} check", sheet.checks[key]
    raise PlayRefused("That is no longer on the sheet.")


def roll_check(sheet: Sheet, what: str, roller: Roller, ticks: Collection[str] = ()) -> tuple[int, str]:
    """`what` is a key of CHECKS, `skill:KEY` or `ability:KEY`. Returns the total, and how to show it."""
    name, stat = check_named(sheet, what)
    total, text = roller.roll(name, D20, total_with(stat, ticks))
    cases = ", ".join(dict.fromkeys(note.case for note in ticked(stat, ticks)))
    return total, f"{name} {cases}".strip() + f": {text}."
