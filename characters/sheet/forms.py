"""The values that the sheet's play controls send."""

from typing import Any

from django import forms

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.vocabulary import BONUS_TYPES
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.playing.play import MOST_POINTS, MOST_XP
from inventory.models.fields import labelled

PLAIN_TARGETS = {
    "ac": "Armor Class",
    "attack": "All attacks",
    "attack:melee": "Melee attacks",
    "attack:ranged": "Ranged attacks",
    "damage": "All weapon damage",
    "damage:melee": "Melee damage",
    "damage:ranged": "Ranged damage",
    "saves": "All saves",
    "fort": "Fortitude",
    "ref": "Reflex",
    "will": "Will",
    "hp": "Hit points",
    "initiative": "Initiative",
    "speed": "Speed",
    "grapple": "Grapple",
    "caster-level": "Caster level",
    "spell-dc": "Spell DCs",
    **{f"score:{ability}": name for ability, name in ABILITY_NAMES.items()},
    "skills": "All skills",
}


@per_rulebook
def modifier_targets(book: Rulebook) -> dict[str, str]:
    skills = {f"skill:{key}": row.name for key, row in book.skills.items() if row.ability and not row.retired}
    return PLAIN_TARGETS | skills


def whole_number(label: str, least: int, most: int, required: bool = True) -> forms.IntegerField:
    refusal = f"{label} must be a whole number from {least:,} to {most:,}."
    errors = dict.fromkeys(("required", "invalid", "min_value", "max_value"), refusal)
    return forms.IntegerField(min_value=least, max_value=most, required=required, error_messages=errors)


class PointsForm(forms.Form):
    amount = whole_number("The amount", 1, MOST_POINTS)


class DamageForm(PointsForm):
    def __init__(self, types: list[str], data: Any) -> None:
        super().__init__(data)
        self.fields["type"] = forms.ChoiceField(
            choices=labelled(types),
            required=False,
            error_messages={"invalid_choice": "Pick a type of damage from the list."},
        )


class TemporaryForm(forms.Form):
    amount = whole_number("Temporary hit points", 0, MOST_POINTS)


class DiceForm(forms.Form):
    dice = forms.CharField(required=False)


class XpForm(forms.Form):
    amount = whole_number("XP gained or lost", -MOST_XP, MOST_XP)


class AbilityDamageForm(forms.Form):
    ability = forms.ChoiceField(choices=ABILITY_NAMES, error_messages={"required": "Pick an ability."})
    amount = whole_number("Ability damage", 0, 99)


class KeyForm(forms.Form):
    key = forms.CharField(max_length=400, strip=False, error_messages={"required": "Pick one from the list."})
    amount = whole_number("The amount", 1, 999, required=False)


class ModifierForm(forms.Form):
    name = forms.CharField(max_length=60, required=False)
    bonus_type = forms.ChoiceField(choices=labelled(BONUS_TYPES))
    value = whole_number("The value", -999, 999)

    def __init__(self, book: Rulebook, data: Any) -> None:
        super().__init__(data)
        self.fields["target"] = forms.ChoiceField(choices=modifier_targets(book))

    def clean_value(self) -> int:
        if not self.cleaned_data["value"]:
            raise forms.ValidationError("A modifier of 0 would change nothing.")
        return int(self.cleaned_data["value"])


class NameForm(forms.Form):
    name = forms.CharField(max_length=60, error_messages={"required": "Give it a name."})
