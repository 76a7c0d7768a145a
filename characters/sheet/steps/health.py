"""Hit points and experience."""

from characters.rules.book.names import plain
from characters.rules.playing import play, wounds
from characters.rules.playing.play import PlayRefused
from characters.sheet import forms
from characters.sheet.steps.attempt import Attempt, Step, valid


def _health(attempt: Attempt) -> str:
    sent, state = attempt.sent, attempt.sheet.play
    if sent.get("change") == "temporary":
        attempt.overwrote = ("temporary_hp",)
        return play.set_temporary(state, valid(forms.TemporaryForm(sent))["amount"])
    if sent.get("change") == "heal":
        return play.heal(state, valid(forms.PointsForm(sent))["amount"])
    change = {"damage": play.hurt, "nonlethal": play.bruise}.get(sent.get("change", ""))
    if change is None:
        raise PlayRefused("Choose damage, healing, nonlethal or temporary.")
    protections = attempt.sheet.protections
    values = valid(forms.DamageForm(wounds.damage_types(protections), sent))
    amount, kind = values["amount"], values["type"]
    if not kind:
        return change(state, amount)
    taken, why = wounds.damage_taken(protections, amount, kind, sent.getlist("overcomes"))
    dealt = f"{amount} {plain(kind)}" + (f", {why}." if why else ".")
    return f"{dealt} {change(state, taken) if taken else 'Took no damage.'}"


def _stabilize(attempt: Attempt) -> str:
    if "helped" in attempt.sent:
        return wounds.make_stable(attempt.sheet)
    said, roll = wounds.roll_to_stabilize(attempt.sheet, attempt.roller)
    attempt.dice.append(roll)
    return said


def _xp(attempt: Attempt) -> str:
    return play.add_xp(attempt.sheet, **valid(forms.XpForm(attempt.sent)))


STEPS = (
    Step("health", _health, "combat"),
    Step("stabilize", _stabilize, "combat"),
    Step("xp", _xp, "about"),
)
