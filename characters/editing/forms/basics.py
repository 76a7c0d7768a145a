"""What every editing form shares, and the two plain ones."""

from dataclasses import asdict
from random import Random
from typing import Any

from django import forms
from django.http import QueryDict

from characters.editing.pickers import Picker
from characters.editing.places import PLACES, place_of
from characters.generator.request import clean_name
from characters.generator.way_in import goal_progress
from characters.rules.book.names import by_name, name_in
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import ABILITY_NAMES, ALIGNMENTS, GENDERS
from characters.rules.build import CharacterData
from characters.rules.sheet import Problem, Sheet
from characters.sheet.forms import whole_number
from characters.sheet.variants_form import VariantFields

MOST_TEXT = 20_000
MOST_MEASURE = 10**6
MOST_SCORE = 200


class Editor(forms.Form):
    """One page of a character. It refuses what cannot be stored, never what breaks a game rule."""

    title = ""
    folder, page = "edit", ""  # its template, below characters/
    place = ""  # its address below the sheet's
    section = ""  # the part of the sheet that shows the result
    can_fill = False
    moves_numbers = False  # by its pickers, so that a search says what each choice would change

    def __init__(self, book: Rulebook, character: CharacterData, sent: QueryDict | None = None) -> None:
        super().__init__(sent, label_suffix="")
        self.book, self.character = book, character
        self.sent = sent if sent is not None else QueryDict()
        self.set_up()

    def set_up(self) -> None:
        """Adds the fields that depend on the character."""

    def apply(self, draft: CharacterData) -> None:
        """Writes in what was sent, except for fields with errors."""
        raise NotImplementedError

    def fill(self, draft: CharacterData, rng: Random) -> CharacterData:
        """With what is left on this page picked."""
        return draft

    def offers(self, draft: CharacterData, sheet: Sheet) -> dict[str, Any]:
        """For the template."""
        return {}

    def pickers(self, draft: CharacterData, sheet: Sheet) -> list[Picker]:
        """Those that can be searched, in the page's order."""
        return []

    def concerns(self, sheet: Sheet, problem: Problem) -> bool:
        """Whether this page can put it right."""
        return place_of(self.book, sheet.build, problem) == self.place


class LongText(forms.CharField):
    def __init__(self, rows: int) -> None:
        widget = forms.Textarea({"rows": rows, "dir": "auto"})
        super().__init__(max_length=MOST_TEXT, required=False, strip=False, widget=widget)

    def to_python(self, value: Any) -> str:
        # A browser sends each line break as two characters.
        return str(super().to_python(value)).replace("\r\n", "\n")


class DetailsForm(Editor):
    title, page, place, section = "Details", "details", PLACES["details"], ""

    name = forms.CharField(error_messages={"required": "A name needs at least one letter."})
    gender = forms.ChoiceField(choices=[(each, each.capitalize()) for each in GENDERS])
    age = whole_number("Age", 0, MOST_MEASURE, required=False)
    height_in = whole_number("Height", 0, MOST_MEASURE, required=False)
    weight_lb = whole_number("Weight", 0, MOST_MEASURE, required=False)
    eyes = forms.CharField(max_length=100, required=False, widget=forms.TextInput({"list": "eye-colors"}))
    hair = forms.CharField(max_length=100, required=False, widget=forms.TextInput({"list": "hair-colors"}))
    description = LongText(4)
    notes = LongText(8)

    OF_BUILD = ("name", "gender", "alignment", "description", "notes", "goal")
    OF_LOOKS = ("age", "height_in", "weight_lb", "eyes", "hair")

    def set_up(self) -> None:
        build = self.character.build
        classes = [self.book.classes[key] for key in build.class_levels()]
        legal, others = [("", "—")], []
        for key, name in ALIGNMENTS.items():
            if barred := [
                row.name.lower() for row in classes if row.alignments and key not in row.alignments
            ]:
                others.append((key, f"{name}: not for the {' or '.join(barred)} class"))
            else:
                legal.append((key, name))
        choices: list[Any] = [*legal, ("Against the rules", others)] if others else legal
        self.fields["alignment"] = forms.ChoiceField(choices=choices, required=False)
        self.fields["goal"] = self._goal_field()
        self.fields["height_in"].label, self.fields["weight_lb"].label = "Height (inches)", "Weight (lb)"
        self.initial = {name: getattr(build, name) for name in self.OF_BUILD}
        self.initial |= {name: getattr(build.appearance, name) for name in self.OF_LOOKS}

    def _goal_field(self) -> forms.ChoiceField:
        book, build = self.book, self.character.build
        rows = by_name(row for row in book.classes.values() if row.kind == "prestige")
        # A goal that the site lacks, or has retired, stays until another is chosen.
        names = {build.goal: name_in(book.classes, build.goal)} if build.goal else {}
        names = {"": "—"} | names | {row.key: row.name for row in rows}
        help_text = goal_progress(book, build) or "A prestige class for “Level up” to work toward."
        return forms.ChoiceField(choices=list(names.items()), required=False, help_text=help_text)

    def clean_name(self) -> str:
        # An imported name need not follow the rule, and must not stand in the way of other edits.
        if self.cleaned_data["name"] == self.character.build.name.strip():
            return self.character.build.name
        try:
            return clean_name(self.cleaned_data["name"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def apply(self, draft: CharacterData) -> None:
        for name, value in self.cleaned_data.items():
            if name in self.sent:
                setattr(draft.build if name in self.OF_BUILD else draft.build.appearance, name, value)


class ScoresForm(Editor):
    title, page, place, section = "Ability scores", "scores", PLACES["scores"], "abilities"

    def set_up(self) -> None:
        for ability, name in ABILITY_NAMES.items():
            field = self.fields[ability] = whole_number(name, 0, MOST_SCORE)
            field.label, field.initial = name, self.character.build.base_scores[ability]
            field.widget.attrs["inputmode"] = "numeric"

    def apply(self, draft: CharacterData) -> None:
        draft.build.base_scores |= self.cleaned_data

    def offers(self, draft: CharacterData, sheet: Sheet) -> dict[str, Any]:
        return {"totals": [(ABILITY_NAMES[ability], score) for ability, score in sheet.scores.items()]}


class VariantsForm(Editor, VariantFields):
    title, page, place, section = "Variants", "variants", "edit/variants/", ""

    def set_up(self) -> None:
        self.initial = asdict(self.character.build.variants)

    def apply(self, draft: CharacterData) -> None:
        if not self.errors:
            draft.build.variants = self.variants()
