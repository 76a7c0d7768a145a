"""Steps that move game time."""

from characters.rules.playing import play
from characters.sheet.steps.attempt import Attempt, Step

# A rest leaves these the same whatever they held, so no earlier change to them can be picked out afterwards.
RENEWED_BY_REST = (
    "damage", "nonlethal", "temporary_hp", "ability_damage", "uses_spent", "prepared_cast", "slots_spent",
)  # fmt: skip


def _rest(attempt: Attempt) -> str:
    attempt.overwrote = RENEWED_BY_REST
    return play.rest(attempt.book, attempt.sheet)


STEPS = (Step("rest", _rest, "combat", sweeping=True),)
