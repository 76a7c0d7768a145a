"""Hit points and experience."""

from characters.rules.playing import play
from characters.rules.playing.play import PlayRefused
from characters.sheet import forms
from characters.sheet.steps.attempt import Attempt, Step, valid


def _health(attempt: Attempt) -> str:
    sent, state = attempt.sent, attempt.sheet.play
    if sent.get("change") == "temporary":
        attempt.overwrote = ("temporary_hp",)
        return play.set_temporary(state, valid(forms.TemporaryForm(sent))["amount"])
    change = {"damage": play.hurt, "heal": play.heal, "nonlethal": play.bruise}.get(sent.get("change", ""))
    if change is None:
        raise PlayRefused("Choose damage, healing, nonlethal or temporary.")
    return change(state, valid(forms.PointsForm(sent))["amount"])


def _xp(attempt: Attempt) -> str:
    return play.add_xp(attempt.sheet, **valid(forms.XpForm(attempt.sent)))


STEPS = (
    Step("health", _health, "combat"),
    Step("xp", _xp, "about"),
)
