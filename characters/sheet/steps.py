"""Every play step: how it reads its form, and which rule it calls. `play_log.take_step` runs them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from django.forms import Form
from django.http import QueryDict

from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CustomModifier
from characters.rules.playing import play, rolls, spending
from characters.rules.playing.play import PlayRefused
from characters.rules.sheet import Sheet
from characters.sheet import forms as forms

# A rest leaves these the same whatever they held, so no earlier change to them can be picked out afterwards.
RENEWED_BY_REST = (
    "damage", "nonlethal", "temporary_hp", "ability_damage", "uses_spent", "prepared_cast", "slots_spent",
)  # fmt: skip


class Forbidden(PlayRefused):
    """The character's state forbids it, and the table may overrule that."""

    def __init__(self, message: str, choices: dict[str, str] | None = None) -> None:
        """`choices` are the other ways to go on: the field to send, and its button's words."""
        super().__init__(message)
        self.choices = {**(choices or {}), "anyway": "Do it anyway"}


@dataclass(slots=True)
class Attempt:
    """What a step works with. It changes `sheet.play`, and notes the rest here for its line in the log."""

    book: Rulebook
    sheet: Sheet
    sent: QueryDict
    rng: Random = field(default_factory=Random)
    dice: list[str] = field(default_factory=list)
    overwrote: tuple[str, ...] = ()
    overruled: str = ""  # what forbade it

    def check(self, verb: str, reason: str | None, choices: dict[str, str] | None = None) -> None:
        if reason and "anyway" not in self.sent:
            raise Forbidden(f"Cannot {verb}: {reason}.", choices)
        self.overruled = self.overruled or reason or ""


@dataclass(frozen=True, slots=True)
class Step:
    key: str  # the last part of its address
    run: Callable[[Attempt], str]  # says what it did, or raises PlayRefused
    section: str  # the panel that a page without JavaScript returns to
    sweeping: bool = False  # changes so much that its message offers Undo, and a double tap counts as one


def _valid(form: Form) -> dict[str, Any]:
    if not form.is_valid():
        raise PlayRefused(" ".join(str(error) for errors in form.errors.values() for error in errors))
    return form.cleaned_data


def _key(attempt: Attempt) -> str:
    return str(_valid(forms.KeyForm(attempt.sent))["key"])


def _check_can_act(attempt: Attempt) -> None:
    attempt.check("do that", attempt.sheet.forbidden.get("act"))


def _health(attempt: Attempt) -> str:
    sent, state = attempt.sent, attempt.sheet.play
    if sent.get("change") == "temporary":
        attempt.overwrote = ("temporary_hp",)
        return play.set_temporary(state, _valid(forms.TemporaryForm(sent))["amount"])
    change = {"damage": play.hurt, "heal": play.heal, "nonlethal": play.bruise}.get(sent.get("change", ""))
    if change is None:
        raise PlayRefused("Choose damage, healing, nonlethal or temporary.")
    return change(state, _valid(forms.PointsForm(sent))["amount"])


def _rest(attempt: Attempt) -> str:
    attempt.overwrote = RENEWED_BY_REST
    return play.rest(attempt.book, attempt.sheet)


def _xp(attempt: Attempt) -> str:
    return play.add_xp(attempt.sheet, **_valid(forms.XpForm(attempt.sent)))


def _switch_on(attempt: Attempt) -> str:
    values = _valid(forms.KeyForm(attempt.sent))
    condition = attempt.book.conditions.get(values["key"])
    # A tactic is the character's own doing. A spell or condition can befall one who cannot act.
    if condition and (condition.spends or condition.kind == "tactic"):
        _check_can_act(attempt)
    return play.switch_on(attempt.book, attempt.sheet, **values)


def _switch_off(attempt: Attempt) -> str:
    return play.switch_off(attempt.book, attempt.sheet.play, _key(attempt))


def _ability_damage(attempt: Attempt) -> str:
    return play.set_ability_damage(attempt.sheet.play, **_valid(forms.AbilityDamageForm(attempt.sent)))


def _add_modifier(attempt: Attempt) -> str:
    values = _valid(forms.ModifierForm(attempt.book, attempt.sent))
    values["name"] = " ".join(values["name"].split()) or "Custom modifier"
    return play.add_modifier(attempt.sheet.play, CustomModifier(**values))


def _remove_modifier(attempt: Attempt) -> str:
    target, _, name = _key(attempt).partition(" ")
    return play.remove_modifier(attempt.sheet.play, target, name)


def _shape(attempt: Attempt) -> str:
    _check_can_act(attempt)
    return play.take_shape(attempt.book, attempt.sheet, _key(attempt))


def _end_shape(attempt: Attempt) -> str:
    return play.end_shape(attempt.sheet.play)


def _uses(attempt: Attempt) -> str:
    values = _valid(forms.KeyForm(attempt.sent))
    if "regain" in attempt.sent:
        return play.regain_use(attempt.sheet, values["key"])
    _check_can_act(attempt)
    return play.spend_uses(attempt.sheet, values["key"], values["amount"] or 1)


def _spells(attempt: Attempt) -> str:
    """A button's value is its verb, the class, a number (an index or a spell level) and the spell."""
    sheet = attempt.sheet
    match _key(attempt).split(" "):
        case [verb, class_key, digits, spell] if digits.isdecimal():
            number = int(digits)
        case _:
            raise PlayRefused(spending.CHANGED)
    if verb == "slot":
        return spending.restore_slot(sheet, class_key, number)
    if verb not in ("known", "cast"):
        return spending.restore_prepared(sheet, class_key, number, spell)
    blocked = next((each.blocked for each in sheet.casting if each.character_class.key == class_key), "")
    attempt.check("cast", sheet.forbidden.get("cast") or blocked)
    able = replace(sheet, forbidden={}, casting=[replace(each, blocked="") for each in sheet.casting])
    if verb == "known":
        return spending.cast_known(attempt.book, able, class_key, spell, attempt.sent.getlist("metamagic"))
    return spending.cast_prepared(able, class_key, number, spell)


def _roll(attempt: Attempt) -> str:
    """Saves, initiative and plain checks are also made against what others do, so no state forbids them."""
    sheet, what = attempt.sheet, attempt.sent.get("roll", "")
    if attack := next((each for each in sheet.attacks if rolls.attack_key(each) == what), None):
        attempt.check("attack", sheet.forbidden.get("attack"))
        if "single" in attempt.sent:
            sheet = replace(sheet, attacks=[replace(attack, bonuses=attack.bonuses[:1])])
        elif len(attack.bonuses) > 1:
            attempt.check("roll them all", sheet.forbidden.get("full-attack"), {"single": "Roll one attack"})
    elif what.startswith("skill:"):
        _check_can_act(attempt)
    attempt.dice += rolls.roll(sheet, what, attempt.rng)
    return ""


ROLL = Step("roll", _roll, "combat")
STEPS = {
    step.key: step
    for step in (
        Step("health", _health, "combat"),
        Step("rest", _rest, "combat", sweeping=True),
        Step("xp", _xp, "about"),
        Step("switch-on", _switch_on, "switches"),
        Step("switch-off", _switch_off, "switches"),
        Step("ability-damage", _ability_damage, "switches"),
        Step("add-modifier", _add_modifier, "switches"),
        Step("remove-modifier", _remove_modifier, "switches"),
        Step("shape", _shape, "switches"),
        Step("end-shape", _end_shape, "switches"),
        Step("uses", _uses, "powers"),
        Step("spells", _spells, "spells"),
    )
}
