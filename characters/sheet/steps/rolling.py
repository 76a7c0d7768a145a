"""Rolling a number on the sheet, or any dice."""

from dataclasses import replace

from characters.rules.playing import rolls
from characters.rules.playing.any_dice import roll_typed
from characters.sheet import forms
from characters.sheet.steps.attempt import Attempt, Step, valid


def _roll(attempt: Attempt) -> str:
    """Saves, initiative and plain checks are also made against what others do, so no state forbids them."""
    sheet, what = attempt.sheet, attempt.sent.get("roll", "")
    if attack := next((each for each in sheet.attacks if rolls.attack_key(each) == what), None):
        attempt.check("attack", sheet.forbidden.get("attack") or attack.barred)
        if "single" in attempt.sent:
            sheet = replace(sheet, attacks=[replace(attack, bonuses=attack.bonuses[:1])])
        elif len(attack.bonuses) > 1:
            attempt.check("roll them all", sheet.forbidden.get("full-attack"), {"single": "Roll one attack"})
    elif what.startswith("skill:"):
        line = sheet.skills.get(what.removeprefix("skill:"))
        attempt.check("do that", sheet.forbidden.get("act") or (line.barred if line else ""))
    attempt.dice += rolls.roll_number(sheet, what, attempt.roller)
    return ""


def _dice(attempt: Attempt) -> str:
    attempt.dice.append(roll_typed(valid(forms.DiceForm(attempt.sent))["dice"], attempt.roller))
    return ""


ROLL = Step("roll", _roll, "combat")
STEPS = (Step("dice", _dice, "log"),)
