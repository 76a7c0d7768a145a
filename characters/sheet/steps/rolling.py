"""Rolling a save, skill or other check on the sheet, or any dice."""

from characters.rules.playing.any_dice import roll_typed
from characters.rules.playing.fleeting import end_with_roll
from characters.rules.playing.rolls import check_named, roll_check
from characters.sheet import forms
from characters.sheet.steps.attempt import Attempt, Step, valid


def _roll(attempt: Attempt) -> str:
    """Saves, initiative and plain checks are also made against what others do, so no state forbids them."""
    sheet, what = attempt.sheet, attempt.sent.get("roll", "")
    if what.startswith("skill:"):
        line = sheet.skills.get(what.removeprefix("skill:"))
        attempt.check("do that", sheet.forbidden.get("act") or (line.barred if line else ""))
    attempt.dice.append(roll_check(sheet, what, attempt.roller, attempt.sent.getlist("tick"))[1])
    return " ".join(end_with_roll(attempt.book, sheet, check_named(sheet, what)[1])[0])


def _dice(attempt: Attempt) -> str:
    attempt.dice.append(roll_typed(valid(forms.DiceForm(attempt.sent))["dice"], attempt.roller))
    return ""


ROLL = Step("roll", _roll, "combat")
STEPS = (Step("dice", _dice, "log"),)
