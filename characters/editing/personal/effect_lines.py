"""A rule's effects in a form: a line each, as plain as the custom modifier's."""

from typing import Any

from django import forms

from characters.formats.personal_format import MAX_CHILDREN
from characters.rules.book.describe import describe_effect
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.vocabulary import BONUS_TYPES, TARGETS
from characters.rules.book.words import MAX_LEVEL
from characters.rules.personal.checks import sound_part
from characters.rules.personal.rows import Values, children
from characters.sheet.forms import modifier_targets, whole_number
from inventory.models.fields import labelled

BLANK_LINES = 2
MORE_TARGETS = {
    "item": {"attack:this": "Attacks with it", "damage:this": "Damage with it"},
    "": {
        "sense:darkvision": "Darkvision (ft)",
        "movement:fly": "Fly speed",
        "movement:swim": "Swim speed",
        "movement:climb": "Climb speed",
        "spell-resistance": "Spell resistance",
        "damage-reduction:none": "Damage reduction/—",
        **{
            f"resistance:{energy}": f"Resistance to {energy}"
            for energy in ("acid", "cold", "electricity", "fire", "sonic")
        },
    },
}


def _effect(target: str, amount: int, bonus_type: str, text: str, level: int | None) -> Values:
    effect: Values = {"target": target, "amount": amount}
    if bonus_type not in ("", "untyped"):
        effect["bonus_type"] = bonus_type
    if text:
        effect |= {"operation": "note", "text": text}
    return effect | ({"per": "class-level", "start": level, "every": 0} if level else {})


class EffectLines:
    """Adds its fields to the form. An effect that a line cannot say is kept, unless its box is ticked."""

    def __init__(self, form: forms.Form, book: Rulebook, values: Values) -> None:
        self.form, self.effects = form, values.get("effects", [])
        self.by_level = values["table"] == "class"
        self.targets = MORE_TARGETS.get(values["table"], {}) | modifier_targets(book) | MORE_TARGETS[""]
        self.names: list[list[str]] = []
        for number in range(min(len(self.effects) + BLANK_LINES, MAX_CHILDREN)):
            effect = self.effects[number] if number < len(self.effects) else {}
            fields = self._line(effect) if self._is_plain(effect) else self._box(book, values, effect)
            form.fields |= {f"{name}-{number}": field for name, field in fields.items()}
            self.names.append([f"{name}-{number}" for name in fields])

    def _is_plain(self, effect: Values) -> bool:
        if not effect:
            return True
        level = effect.get("start") if self.by_level and effect.get("start", 0) <= MAX_LEVEL else None
        said = (effect.get("amount", 0), effect.get("bonus_type", ""), effect.get("text", ""), level)
        same = _effect(effect["target"], *said) == effect
        return same and effect["target"] in self.targets and bool(effect.get("amount"))

    def _line(self, effect: Values) -> dict[str, forms.Field]:
        fields: dict[str, forms.Field] = {
            "target": forms.ChoiceField(label="Changes", choices={"": "—"} | self.targets, required=False),
            "amount": whole_number("The bonus", -1000, 1000, required=False),
            "bonus_type": forms.ChoiceField(label="Type", choices=labelled(BONUS_TYPES), required=False),
            "text": forms.CharField(label="Only", max_length=200, required=False),
        }
        fields["amount"].label = "Bonus"
        fields["text"].widget.attrs["placeholder"] = "against poison"
        if self.by_level:
            fields["start"] = whole_number("The level", 1, MAX_LEVEL, required=False)
            fields["start"].label = "From level"
        for name, field in fields.items():
            field.initial = effect.get(name)
        return fields

    def _box(self, book: Rulebook, values: Values, effect: Values) -> dict[str, forms.Field]:
        alone = {"table": values["table"], "key": values["key"], "effects": [effect]}
        sound = children(sound_part(book, alone)[0], "effects")
        said = describe_effect(book, sound[0]) if sound else effect["target"]
        return {"drop": forms.BooleanField(label=f"Remove: {said}", required=False)}

    def __iter__(self) -> Any:
        return ([self.form[name] for name in names] for names in self.names)

    def cleaned(self) -> list[Values]:
        """Puts any errors on the form."""
        effects, sent = [], dict(self.form.cleaned_data)
        for number, names in enumerate(self.names):
            line = {name.partition("-")[0]: sent.get(name) for name in names}
            if "drop" in line:
                effects += [] if line["drop"] else [self.effects[number]]
            elif not any(name in self.form.errors for name in names):
                effects += self._from_line(number, line)
        return effects

    def _from_line(self, number: int, line: Values) -> list[Values]:
        target, is_new = line["target"], number >= len(self.effects)
        if not target:
            if is_new and (line["amount"] or line["text"]):
                self.form.add_error(f"target-{number}", "Choose what this effect changes.")
            return []
        if not line["amount"]:
            self.form.add_error(f"amount-{number}", "Give a bonus other than 0, or choose — to remove it.")
        elif line["text"] and "note" not in TARGETS[target.partition(":")[0]].operations:
            self.form.add_error(f"text-{number}", f"{self.targets[target]} always counts: leave this empty.")
        return [_effect(target, line["amount"], line["bonus_type"], line["text"], line.get("start"))]
