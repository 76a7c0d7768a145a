"""Abilities with uses a day."""

from characters.rules.playing import play
from characters.rules.playing.using import use_power
from characters.sheet import forms
from characters.sheet.steps.attempt import Attempt, Step, valid


def _uses(attempt: Attempt) -> str:
    values = valid(forms.KeyForm(attempt.sent))
    if "regain" in attempt.sent:
        return play.regain_use(attempt.sheet, values["key"])
    attempt.check_can_act()
    used = use_power(attempt.book, attempt.sheet, values["key"], values["amount"] or 1, attempt.roller)
    attempt.dice += used.dice
    attempt.offer = used.offer
    return " ".join(used.said)


STEPS = (Step("uses", _uses, "powers"),)
