"""Abilities with uses a day."""

from characters.rules.book.special_wording import summons_in_words
from characters.rules.playing import play, special_uses
from characters.rules.playing.using import use_power
from characters.rules.sheet import Power, SpecialUse
from characters.sheet import forms
from characters.sheet.steps.attempt import Attempt, Step, valid
from characters.sheet.steps.spells import do_spell


def _use_special(attempt: Attempt, power: Power, use: SpecialUse) -> str:
    book, sheet = attempt.book, attempt.sheet
    hindered = sheet.forbidden.get("cast") if power.kind == "sp" else ""
    attempt.check(f"use {power.name}", power.inactive or hindered or special_uses.why_waiting(use))
    choices = {f"summon-{at}": (words, at) for at, words in enumerate(summons_in_words(book, use.row))}
    choice = attempt.choose("What does it summon?", choices) if choices else 0
    outcome = special_uses.use_special(book, sheet, power, attempt.roller, choice)
    attempt.dice += outcome.dice
    if cast := special_uses.cast_of(power):
        outcome.said[1:1] = do_spell(attempt, cast)
    attempt.offer = special_uses.with_own_gain(sheet, power, attempt.offer)
    return " ".join(outcome.said)


def _later(attempt: Attempt, power: Power | None) -> str:
    """A poison runs its course though its giver is dead, and takes no further use."""
    if not (power and power.special and (cast := special_uses.cast_of(power, later=True))):
        raise play.PlayRefused("That has no later effect.")
    return " ".join([f"{power.name}, {power.special.row.delay} later.", *do_spell(attempt, cast)])


def _uses(attempt: Attempt) -> str:
    values = valid(forms.KeyForm(attempt.sent))
    if "regain" in attempt.sent:
        return play.regain_use(attempt.sheet, values["key"])
    power = next((each for each in attempt.sheet.features if each.key == values["key"]), None)
    if "later" in attempt.sent:
        return _later(attempt, power)
    attempt.check_can_act()
    if power and power.special:
        return _use_special(attempt, power, power.special)
    used = use_power(attempt.book, attempt.sheet, values["key"], values["amount"] or 1, attempt.roller)
    attempt.dice += used.dice
    attempt.offer = used.offer
    return " ".join(used.said)


STEPS = (Step("uses", _uses, "powers"),)
