"""A length of game time, as the sheet's controls send it."""

from typing import Any

from django import forms

from characters.rules.book.spell_numbers import ROUNDS_IN
from characters.sheet.forms import whole_number

UNITS = {"round": "rounds", "minute": "minutes", "hour": "hours", "day": "days"}


class TimeForm(forms.Form):
    """Gives `rounds`, which is None if no time was typed."""

    time = whole_number("The time", 1, 999, required=False)
    unit = forms.ChoiceField(choices=UNITS, required=False)

    def clean(self) -> dict[str, Any]:
        time, unit = self.cleaned_data.get("time"), self.cleaned_data.get("unit") or "round"
        return {"rounds": time * ROUNDS_IN[unit] if time else None}
