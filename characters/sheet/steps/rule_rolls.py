"""Rolling one of a combat action's numbers, or a skill's task."""

from characters.rules.build import CharacterData
from characters.rules.playing.action_rolls import roll_at_hand
from characters.rules.playing.fleeting import end_with_roll
from characters.sheet.steps.attempt import Attempt, Step


def _roll(attempt: Attempt) -> str:
    data = CharacterData(attempt.sheet.build, attempt.loadout, attempt.sheet.play)
    rolled = roll_at_hand(attempt.book, data, attempt.sent.get("key", ""), attempt.roller)
    attempt.check("do that", rolled.forbidden)
    attempt.dice.append(rolled.text)
    return " ".join(end_with_roll(attempt.book, attempt.sheet, rolled.stat)[0])


STEPS = (Step("roll-rule", _roll, "actions"),)
