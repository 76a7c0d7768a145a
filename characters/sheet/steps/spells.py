"""Casting a spell, and taking that back."""

from dataclasses import replace

from characters.rules.playing import spending
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps.attempt import Attempt, Step


def _spells(attempt: Attempt) -> str:
    """A button's value is its verb, the class, a number (an index or a spell level) and the spell."""
    sheet = attempt.sheet
    match attempt.key().split(" "):
        case [verb, class_key, digits, spell] if digits.isdecimal():
            number = int(digits)
        case _:
            raise PlayRefused(spending.CHANGED)
    if verb == "slot":
        return spending.restore_slot(sheet, class_key, number)
    if verb not in ("known", "cast"):
        return spending.restore_prepared(sheet, class_key, number, spell)
    blocked = next((each.blocked for each in sheet.casting if each.character_class.key == class_key), "")
    attempt.check("cast", sheet.forbidden.get("cast") or blocked)
    able = replace(sheet, forbidden={}, casting=[replace(each, blocked="") for each in sheet.casting])
    if verb == "known":
        return spending.cast_known(attempt.book, able, class_key, spell, attempt.sent.getlist("metamagic"))
    return spending.cast_prepared(able, class_key, number, spell)


STEPS = (Step("spells", _spells, "spells"),)
