"""Steps that move game time."""

from characters.rules.playing import clock, play
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps.attempt import Attempt, Step, valid
from characters.sheet.time_forms import TimeForm
from inventory.goods.phrases import listed

# A rest leaves these the same whatever they held, so no earlier change to them can be picked out afterwards.
RENEWED_BY_REST = (
    "damage", "nonlethal", "temporary_hp", "ability_damage", "uses_spent", "prepared_cast", "slots_spent",
)  # fmt: skip


def _rest(attempt: Attempt) -> str:
    attempt.overwrote = RENEWED_BY_REST
    return play.rest(attempt.book, attempt.sheet, whole_day="whole_day" in attempt.sent)


def _next_round(attempt: Attempt) -> str:
    """In a fight each effect has its own turn to count down on, so `only` names some."""
    only = [key for key in attempt.sent.getlist("only") if key in attempt.sheet.play.timers]
    said = f" for {listed(clock.name_of(attempt.book, key) for key in only)}" if only else ""
    return " ".join([f"A round passes{said}.", *clock.pass_time(attempt.book, attempt.sheet, 1, only)])


def _time_passes(attempt: Attempt) -> str:
    rounds = valid(TimeForm(attempt.sent))["rounds"]
    if rounds is None:
        raise PlayRefused("Say how much time passes.")
    ended = clock.pass_time(attempt.book, attempt.sheet, rounds)
    return " ".join([f"Time passes: {clock.in_words(rounds)}.", *ended])


def _set_time(attempt: Attempt) -> str:
    rounds = valid(TimeForm(attempt.sent))["rounds"]
    return play.set_time(attempt.book, attempt.sheet.play, attempt.key(), rounds)


STEPS = (
    Step("rest", _rest, "combat", sweeping=True, for_minions=True),
    Step("next-round", _next_round, "effects", for_minions=True),
    Step("time-passes", _time_passes, "effects", sweeping=True, for_minions=True),
    Step("set-time", _set_time, "effects"),
)
