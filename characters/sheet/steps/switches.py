"""Conditions, modifiers and shapes."""

from characters.rules.build import CustomModifier
from characters.rules.playing import clock, play, shapes
from characters.sheet import forms
from characters.sheet.steps.attempt import Attempt, Step, valid
from characters.sheet.time_forms import TimeForm


def _switch_on(attempt: Attempt) -> str:
    values = valid(forms.KeyForm(attempt.sent))
    condition = attempt.book.conditions.get(values["key"])
    # A tactic is the character's own doing. A spell or condition can befall one who cannot act.
    if condition and (condition.spends or condition.kind == "tactic"):
        attempt.check_can_act()
    return play.switch_on(attempt.book, attempt.sheet, **values, **valid(TimeForm(attempt.sent)))


def _switch_off(attempt: Attempt) -> str:
    book, sheet, key = attempt.book, attempt.sheet, attempt.key()
    return f"{play.switch_off(book, sheet.play, key)} {clock.follow(book, sheet, key)}".strip()


def _ability_damage(attempt: Attempt) -> str:
    return play.set_ability_damage(attempt.sheet.play, **valid(forms.AbilityDamageForm(attempt.sent)))


def _add_modifier(attempt: Attempt) -> str:
    values = valid(forms.ModifierForm(attempt.book, attempt.sent))
    values["name"] = " ".join(values["name"].split()) or "Custom modifier"
    return play.add_modifier(attempt.sheet.play, CustomModifier(**values))


def _remove_modifier(attempt: Attempt) -> str:
    target, _, name = attempt.key().partition(" ")
    return play.remove_modifier(attempt.sheet.play, target, name)


def _shape(attempt: Attempt) -> str:
    attempt.check_can_act()
    return shapes.take_shape(attempt.book, attempt.sheet, attempt.key())


def _end_shape(attempt: Attempt) -> str:
    return shapes.end_shape(attempt.sheet.play)


STEPS = (
    Step("switch-on", _switch_on, "switches"),
    Step("switch-off", _switch_off, "effects"),
    Step("ability-damage", _ability_damage, "switches"),
    Step("add-modifier", _add_modifier, "switches"),
    Step("remove-modifier", _remove_modifier, "switches"),
    Step("shape", _shape, "switches"),
    Step("end-shape", _end_shape, "switches"),
)
