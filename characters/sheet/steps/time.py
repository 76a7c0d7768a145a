"""Steps that move game time."""

from functools import partial

from django.http import QueryDict

from characters.rules.playing import clock, play
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps.attempt import Attempt, ShortCut, Step, valid
from characters.sheet.time_forms import TimeForm
from inventory.goods.phrases import listed

# A rest leaves these the same whatever they held, so no earlier change to them can be picked out afterwards.
RENEWED_BY_REST = (
    "damage", "nonlethal", "temporary_hp", "ability_damage", "uses_spent", "prepared_cast", "slots_spent",
)  # fmt: skip


def _rest(attempt: Attempt) -> str:
    return play.rest(attempt.book, attempt.sheet, whole_day="whole_day" in attempt.sent)


def _rest_in_short(sent: QueryDict) -> ShortCut:
    return partial(play.rest_unhurt, whole_day="whole_day" in sent)


def _next_round(attempt: Attempt) -> str:
    """In a fight each effect has its own turn to count down on, so `only` names some."""
    only = [key for key in attempt.sent.getlist("only") if key in attempt.sheet.play.timers]
    said = f" for {listed(clock.name_of(attempt.book, key) for key in only)}" if only else ""
    return " ".join([f"A round passes{said}.", *clock.pass_time(attempt.book, attempt.sheet, 1, only)])


def _time_asked(sent: QueryDict) -> tuple[int, str]:
    rounds = valid(TimeForm(sent))["rounds"]
    if rounds is None:
        raise PlayRefused("Say how much time passes.")
    return rounds, f"Time passes: {clock.in_words(rounds)}."


def _time_passes(attempt: Attempt) -> str:
    rounds, said = _time_asked(attempt.sent)
    return " ".join([said, *clock.pass_time(attempt.book, attempt.sheet, rounds)])


def _time_passes_in_short(sent: QueryDict) -> ShortCut:
    rounds, said = _time_asked(sent)
    return lambda book, gist, state: said if clock.count_down(state, rounds, gist.heals_fast) else None


def _set_time(attempt: Attempt) -> str:
    rounds = valid(TimeForm(attempt.sent))["rounds"]
    return play.set_time(attempt.book, attempt.sheet.play, attempt.key(), rounds)


STEPS = (
    Step(
        "rest",
        _rest,
        "combat",
        sweeping=True,
        for_minions=True,
        overwrites=RENEWED_BY_REST,
        short_cut=_rest_in_short,
    ),
    Step("next-round", _next_round, "effects", for_minions=True),
    Step(
        "time-passes",
        _time_passes,
        "effects",
        sweeping=True,
        for_minions=True,
        short_cut=_time_passes_in_short,
    ),
    Step("set-time", _set_time, "effects"),
)
