"""A feat's or class's prerequisites in a form: a line each, with what is needed and how much."""

from typing import Any

from django import forms

from characters.formats.personal_format import MAX_CHILDREN
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.levels.prerequisites import describe_prerequisite
from characters.rules.personal.checks import sound_part
from characters.rules.personal.rows import Values, children
from characters.sheet.forms import whole_number

BLANK_LINES = 3
KEPT = "kept"  # stands for one from a file that the list cannot say
# The kinds that are met by having enough of something.
MEASURED = ("ability", "base-attack", "character-level", "caster-level", "spell-level", "skill-ranks")


def _needs(book: Rulebook, own_key: str) -> dict[str, dict[str, str]]:
    """Under headings, each as its kind and subject with a space between."""

    def rows(kind: str, table: Any) -> dict[str, str]:
        return {f"{kind} {row.key}": row.name for row in by_name(table.values()) if row.key != own_key}

    return {
        "Numbers": {
            "base-attack ": "Base attack bonus",
            "character-level ": "Character level",
            "caster-level ": "Caster level",
            "spell-level ": "Spells of level",
            "spell-level arcane": "Arcane spells of level",
            "spell-level divine": "Divine spells of level",
            **{f"ability {key}": name for key, name in ABILITY_NAMES.items()},
        },
        "Ranks in a skill": rows("skill-ranks", book.skills),
        "Feats": rows("feat", book.feats),
        "Races": rows("race", book.races),
    }


class PrerequisiteLines:
    """Adds its fields to the form."""

    def __init__(self, form: forms.Form, book: Rulebook, values: Values) -> None:
        self.form, self.had = form, values.get("prerequisites", [])
        self.count = min(len(self.had) + BLANK_LINES, MAX_CHILDREN)
        groups = _needs(book, values["key"])
        self.names = {value: name for group in groups.values() for value, name in group.items()}
        for number in range(self.count):
            need = self.had[number] if number < len(self.had) else {}
            value = f"{need['kind']} {need.get('subject', '')}" if need else ""
            choices: dict[str, Any] = {"": "—"}
            if need and (value not in self.names or need.get("count", 1) > 1):
                alone = {"table": values["table"], "key": values["key"], "prerequisites": [need]}
                sound = children(sound_part(book, alone)[0], "prerequisites")
                choices[KEPT], value = describe_prerequisite(book, sound[0]) if sound else value, KEPT
            form.fields[f"need-{number}"] = forms.ChoiceField(
                label="Needs", choices=choices | groups, initial=value, required=False
            )
            least = form.fields[f"least-{number}"] = whole_number("The number", 1, 1000, required=False)
            least.label, least.initial = "At least", None if value == KEPT else need.get("minimum") or None

    def __iter__(self) -> Any:
        return ([self.form[f"need-{at}"], self.form[f"least-{at}"]] for at in range(self.count))

    def cleaned(self) -> list[Values]:
        """Puts any errors on the form."""
        needs, sent = [], dict(self.form.cleaned_data)
        for number in range(self.count):
            value, field = sent.get(f"need-{number}"), f"least-{number}"
            if value == KEPT:
                needs.append(self.had[number])
            elif value and field in sent:
                kind, _, subject = value.partition(" ")
                if kind in MEASURED and not sent[field]:
                    self.form.add_error(field, f"{self.names[value]}: give the least that will do.")
                least = {"minimum": sent[field]} if kind in MEASURED else {}
                needs.append({"kind": kind, "subject": subject} | least)
        return needs
