"""What the game master types on the fight's page."""

import re
from fractions import Fraction
from typing import Any

from django import forms

from characters.fights.bare import BareLine
from characters.fights.summaries import SAVES
from characters.formats.wording import one_line
from characters.models.fights import FOE, MOST_COMBATANTS, SIDES
from characters.rules.book.rulebook import Rulebook
from characters.rules.playing.play import MOST_POINTS
from characters.rules.playing.wounds import ENERGIES, OTHER_DAMAGE, WEAPON_DAMAGE
from characters.sheet.forms import whole_number
from characters.sheet.time_forms import TimeForm
from inventory.goods.dice import parse_dice
from inventory.models.fields import labelled

DAMAGE_TYPES = (*ENERGIES, *OTHER_DAMAGE, "nonlethal")
HIGHEST_RATING = 99
MOST_DICE = 100
_AMOUNT = re.compile(r"(?P<points>.*?[0-9%])\s*(?P<words>[a-z][a-z -]*)?", re.IGNORECASE)


def _choice(keys: Any, what: str) -> forms.ChoiceField:
    errors = {"invalid_choice": f"Pick {what} from the list.", "required": f"Pick {what} from the list."}
    return forms.ChoiceField(choices=labelled(keys), required=False, error_messages=errors)


class HarmForm(forms.Form):
    """The type can also follow the amount, as in "6d6 fire"."""

    points = forms.CharField(max_length=80, error_messages={"required": "Type an amount, such as 12 or 6d6."})
    type = _choice(DAMAGE_TYPES, "a type of damage")

    def clean(self) -> dict[str, Any]:
        values = self.cleaned_data
        if found := _AMOUNT.fullmatch(values.get("points", "")):
            words = (found["words"] or "").lower().removesuffix("damage").strip().replace(" ", "-")
            known = [kind for kind in (*DAMAGE_TYPES, *WEAPON_DAMAGE) if words and kind.startswith(words)]
            if words and len(known) != 1:
                raise forms.ValidationError(
                    f"“{found['words']}” is no type of damage. Pick one from the list."
                )
            values |= {"points": found["points"], "type": known[0] if known else values.get("type", "")}
        return values


class SaveForm(forms.Form):
    save = _choice(SAVES, "a save")
    dc = whole_number("The DC", 1, 999, required=False)
    saving = _choice(("half", "negates"), "what a save does")
    saves = _choice(("made", "failed"), "how the saves went")
    caster_level = whole_number("The caster level", 1, 999, required=False)


class EffectForm(TimeForm):
    def __init__(self, book: Rulebook, data: Any) -> None:
        super().__init__(data)
        self.fields["key"] = _choice(book.conditions, "a rage, spell or condition")
        self.fields["key"].required = True

    def clean(self) -> dict[str, Any]:
        return {"key": self.cleaned_data.get("key"), **super().clean()}


class JoinForm(forms.Form):
    side = _choice(SIDES, "a side")
    hidden = forms.BooleanField(required=False)

    def clean_side(self) -> str:
        return str(self.cleaned_data["side"] or FOE)


class NameField(forms.CharField):
    def __init__(self, *, required: bool = True) -> None:
        errors = {"required": "Give it a name.", "max_length": "A name can have 100 letters."}
        super().__init__(max_length=100, required=required, error_messages=errors)

    def to_python(self, value: Any) -> str:
        return one_line(super().to_python(value) or "")


class NumbersForm(forms.Form):
    """A bare line's. Any may be left empty."""

    LABELS = {
        "hp": "Hit points", "ac": "AC", "touch": "Touch AC", "flat_footed": "Flat-footed AC",
        "fort": "Fortitude", "ref": "Reflex", "will": "Will", "initiative": "Initiative bonus",
        "attack": "Attack bonus", "dice": "Damage", "rating": "CR, or level",
    }  # fmt: skip

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, label in self.LABELS.items():
            if name in ("dice", "rating"):
                self.fields[name] = forms.CharField(max_length=20, required=False)
            else:
                least, most = (1, MOST_POINTS) if name == "hp" else (-99, 199)
                self.fields[name] = whole_number(label, least, most, required=False)
            self.fields[name].label = label

    def clean_dice(self) -> str:
        typed = str(self.cleaned_data["dice"]).replace(" ", "").replace("−", "-").lower()
        try:
            if typed and parse_dice(typed).count > MOST_DICE:
                raise ValueError
        except ValueError:
            raise forms.ValidationError(f"Type damage such as 1d8+3, of at most {MOST_DICE} dice.") from None
        return typed

    def clean_rating(self) -> float | None:
        typed = str(self.cleaned_data["rating"]).replace(" ", "")
        typed = {"½": "1/2", "⅓": "1/3", "¼": "1/4"}.get(typed, typed)
        if not typed:
            return None
        if re.fullmatch(r"[0-9]{1,2}|1/([1-9]|10)|0?\.[0-9]{1,3}", typed) and Fraction(typed):
            return float(Fraction(typed))
        raise forms.ValidationError(
            f"A challenge rating or level is such as 1/2 or 3, up to {HIGHEST_RATING}."
        )


class LineForm(JoinForm):
    name = NameField()
    count = whole_number("How many", 1, MOST_COMBATANTS, required=False)


class RenameForm(forms.Form):
    shown_as = NameField(required=False)
    count = forms.CharField(required=False)


def numbers_form(line: BareLine | None, prefix: str) -> NumbersForm:
    initial = line.as_json() if line else {}
    if line and line.rating:
        initial["rating"] = str(Fraction(line.rating).limit_denominator(120))
    return NumbersForm(initial=initial, auto_id=f"{prefix}-%s", use_required_attribute=False)
