"""Favorites, pinned to the Fight tab."""

from characters.rules.playing.play import PlayRefused
from characters.sheet.entries import ITEM, entries, pinned
from characters.sheet.steps.attempt import Attempt, Step

MOST_PINS = 30


def _names(attempt: Attempt) -> dict[str, str]:
    names = {key: entry.name for key, entry in entries(attempt.book, attempt.sheet, "").items()}
    return names | {f"{ITEM}{gear.name}": gear.name for gear in attempt.loadout.items}


def _pin(attempt: Attempt) -> str:
    key, pins = attempt.key(), attempt.sheet.play.pins
    if not (name := _names(attempt).get(key)):
        raise PlayRefused("That is not on the sheet. Search for it again.")
    if key in pins:
        raise PlayRefused(f"{name} is already pinned.")
    if len(pins) >= MOST_PINS:
        raise PlayRefused(f"A character can have {MOST_PINS} pins. Unpin one first.")
    pins.append(key)
    return f"Pinned {name} to Fight."


def _unpin(attempt: Attempt) -> str:
    key, pins = attempt.key(), attempt.sheet.play.pins
    if key not in pins:
        raise PlayRefused("That is not pinned.")
    pins.remove(key)
    return f"Unpinned {_names(attempt).get(key) or pinned({}, [key])[0].name}."


STEPS = (Step("pin", _pin, "pins"), Step("unpin", _unpin, "pins"))
