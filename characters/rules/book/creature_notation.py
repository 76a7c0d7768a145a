"""The short notations in a creature's list columns. Each reader raises ValueError with a message to show."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from characters.rules.book.words import CREATURE_SIZES
from inventory.goods.lookup import folded, shown

_NUMBERED = re.compile(r"(.+?)(?: *: *([+-]?[0-9]{1,3}(?:\.5)?))?")
_SENSE = re.compile(r"(.+?)(?: +([0-9]{1,5}) *(?:ft|feet)?\.?)?", re.IGNORECASE)
_SPEED = re.compile(r"([a-z]+) +([0-9]{1,4})(?: *(?:ft|feet)\.?)?(?: *\(([^)]*)\))?", re.IGNORECASE)
_GROWTH = re.compile(r"([0-9]{1,3})(?: *[-–] *([0-9]{1,3})|(\+))? *: *([a-z]+)")
_TOTAL = re.compile(r"([A-Z][A-Za-z ()]*?) ([+-][0-9]{1,3})\b")
_RATING = re.compile(r"([0-9]{1,2})|1/([1-9][0-9]?)")
BY_CLASS = "class"


@dataclass(frozen=True, slots=True)
class Growth:
    """One range of an advancement line."""

    least: int
    most: int | None  # None has no end
    size: str


def numbered(entries: Iterable[str]) -> dict[str, float]:
    """Such as "hide:4". An entry without a number has 0."""
    found: dict[str, float] = {}
    for entry in entries:
        match = _NUMBERED.fullmatch(entry.strip())
        if not match or ":" in match[1]:
            raise ValueError(f"{shown(entry)} should be a key, a colon and a number, such as hide:4.")
        found[folded(match[1])] = found.get(folded(match[1]), 0) + float(match[2] or 0)
    return found


def amounts(entries: Iterable[str]) -> dict[str, int]:
    """As `numbered`, in whole numbers. It skips what it cannot read, which only an unchecked row can hold."""
    readable = (entry for entry in entries if (match := _NUMBERED.fullmatch(entry)) and ":" not in match[1])
    return {key: int(number) for key, number in numbered(readable).items()}


def senses(text: str) -> dict[str, int]:
    """The ranges in "darkvision 60 ft., scent", with 0 for none."""
    matches = (_SENSE.fullmatch(entry.strip()) for entry in re.split("[,;]", text))
    return {folded(match[1]): int(match[2] or 0) for match in matches if match and folded(match[1])}


def speeds(text: str) -> dict[str, tuple[int, str]]:
    """Feet and maneuverability by mode, from "fly 60 ft. (average), swim 20 ft."."""
    return {mode.lower(): (int(feet), remark) for mode, feet, remark in _SPEED.findall(text)}


def skill_totals(text: str) -> dict[str, int]:
    """By key, from an older row's "Hide +6, Move Silently +4"."""
    return {folded(name): int(total) for name, total in _TOTAL.findall(text)}


def growth(advancement: Iterable[str]) -> list[Growth]:
    """The ranges among "9-16:huge", "17+:gargantuan" and "class"."""
    ranges = []
    for entry in advancement:
        if entry.lower() == BY_CLASS:
            continue
        match = _GROWTH.fullmatch(entry.lower())
        if not match or match[4] not in CREATURE_SIZES:
            raise ValueError(f"{shown(entry)} should be like 9-16:huge or 17+:colossal, or else “class”.")
        ranges.append(Growth(int(match[1]), None if match[3] else int(match[2] or match[1]), match[4]))
    return ranges


def rating(text: str) -> float:
    match = _RATING.fullmatch(text.strip())
    if not match:
        raise ValueError(f"{shown(text)} is not a challenge rating. Write it like 7 or 1/2.")
    return int(match[1]) if match[1] else 1 / int(match[2])
