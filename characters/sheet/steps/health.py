"""Hit points and experience."""

from django.http import QueryDict

from characters.rules.playing import play, wounds
from characters.rules.playing.play import PlayRefused
from characters.sheet import forms
from characters.sheet.steps.attempt import Attempt, ShortCut, Step, valid


def _health(attempt: Attempt) -> str:
    sent, state = attempt.sent, attempt.sheet.play
    if sent.get("change") == "temporary":
        attempt.overwrote = ("temporary_hp",)
        return play.set_temporary(state, valid(forms.TemporaryForm(sent))["amount"])
    if sent.get("change") == "heal":
        return play.heal(state, valid(forms.PointsForm(sent))["amount"])
    if sent.get("change") not in ("damage", "nonlethal"):
        raise PlayRefused("Choose damage, healing, nonlethal or temporary.")
    values = valid(forms.DamageForm(wounds.damage_types(attempt.sheet.protections), sent))
    overcomes, lethal = sent.getlist("overcomes"), sent["change"] == "damage"
    return wounds.wound(attempt.book, attempt.sheet, values["amount"], values["type"], overcomes, lethal)


def _stabilize(attempt: Attempt) -> str:
    if "helped" in attempt.sent:
        return wounds.make_stable(attempt.sheet)
    said, roll = wounds.roll_to_stabilize(attempt.sheet, attempt.roller)
    attempt.dice.append(roll)
    return said


def _xp(attempt: Attempt) -> str:
    return play.add_xp(attempt.sheet, **valid(forms.XpForm(attempt.sent)))


def _xp_in_short(sent: QueryDict) -> ShortCut:
    amount = valid(forms.XpForm(sent))["amount"]
    return lambda book, gist, state: play.gain_xp(gist, state, amount)


STEPS = (
    Step("health", _health, "combat"),
    Step("stabilize", _stabilize, "combat"),
    Step("xp", _xp, "about", short_cut=_xp_in_short),
)
