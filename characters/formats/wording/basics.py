"""Numbers and text, as every other phrase writes them."""

import re
from collections.abc import Iterable

from characters.rules.book.names import plain
from characters.rules.sheet import (
    Stat,
)

NOTHING = "—"
SOURCE_OF_NOTE = re.compile(r" \((?:[^()]|\([^()]*\))*\)$")


def one_line(text: str) -> str:
    """A user's text without line breaks, or control codes that a terminal would obey."""
    return " ".join("".join(" " if _is_control(letter) else letter for letter in text).split())


def _is_control(letter: str) -> bool:
    return letter < " " or "\x7f" <= letter <= "\x9f"


def ordinal(level: int) -> str:
    if level == 0:
        return "0"
    suffix = "th" if 11 <= level % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(level % 10, "th")
    return f"{level}{suffix}"


def pounds(weight_lb: float) -> str:
    return f"{weight_lb:,.2f}".rstrip("0").rstrip(".") + " lb."


def score(stat: Stat) -> str:
    return NOTHING if stat.absent else str(stat.total)


def parts(stat: Stat) -> str:
    """Such as "+7 armor, +3 Dexterity": a typed bonus goes by its type, as in the SRD."""
    counted = (part for part in stat.parts if part.applies and part.value and part.source != "Base")
    return ", ".join(
        f"{part.value:+} {part.source if part.type == 'untyped' else plain(part.type)}" for part in counted
    )


def bonuses(values: Iterable[int]) -> str:
    return "/".join(f"{value:+}" for value in values)


def notes(stat: Stat) -> list[str]:
    """The situational bonuses without their sources, for where room is short."""
    return [SOURCE_OF_NOTE.sub("", note) for note in stat.notes]
