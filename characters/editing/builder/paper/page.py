"""The one page for copying a character from paper."""

import re
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from characters.editing.builder import drafts
from characters.editing.builder.draft import UNNAMED
from characters.editing.builder.page import running_sheet
from characters.editing.builder.paper import doubts
from characters.editing.builder.paper.character import LISTS, Copy, Paper, Unreadable, copy_from_paper
from characters.editing.builder.paper.lists import race_names
from characters.editing.differences import level_facts
from characters.editing.forms.basics import MOST_SCORE, MOST_TEXT
from characters.editing.saving import check_fits_a_file
from characters.formats.shapes import FileRefused
from characters.formats.written import lists
from characters.generator.request import clean_name
from characters.models import SavedDraft
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.variants import USUAL
from characters.rules.book.words import ABILITY_NAMES, ALIGNMENTS, GENDERS
from characters.rules.compute import compute_sheet
from characters.rules.personal.overlay import book_for
from characters.sheet.forms import whole_number
from characters.sheet.variants_form import VariantFields
from inventory.goods.gear import Coins
from inventory.goods.money import parse_coins

MOST_DECISIONS = 1000
MOST_HIT_POINTS = 1000
_BLANK = {name: "" if value is None else str(value) for name, value in asdict(USUAL).items()} | {
    "items": "without"
}


def _line(label: str, example: str, needed: str = "") -> forms.CharField:
    widget = forms.TextInput({"placeholder": example, "autocomplete": "off"})
    return forms.CharField(
        label=label, max_length=200, required=bool(needed), widget=widget, error_messages={"required": needed}
    )


def _list(label: str, example: str, help_text: str = "", rows: int = 3) -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "placeholder": example})
    return forms.CharField(label=label, required=False, widget=widget, help_text=help_text)


class PaperForm(VariantFields):
    name = _line("Name", "", "A name needs at least one letter.")
    gender = forms.ChoiceField(
        choices=[("", "—"), *((each, each.capitalize()) for each in GENDERS)],
        error_messages={"required": "Choose Male or Female."},
    )
    race = _line("Race", "", "Type a race.")
    classes = _line("Classes and levels", "Fighter 2/Rogue 3", "Type the classes, each with its level.")
    alignment = forms.ChoiceField(choices=[("", "—"), *ALIGNMENTS.items()], required=False)
    xp = whole_number("Experience", 0, 10**9, required=False)
    hp = whole_number("Hit points", 1, MOST_HIT_POINTS, required=False)
    items = forms.ChoiceField(
        choices={"without": "Without magic items", "with": "With the magic items worn"},
        widget=forms.RadioSelect,
    )
    skills = _list(
        "Skill ranks", "Spot 8, Knowledge (arcana) 12, Hide 2.5", "Ranks only, not the total bonus."
    )
    feats = _list("Feats", "Weapon Focus (longsword), Imp. Init")
    languages = _line("Languages", "Common, Elven")
    picks = _list(
        "Other choices",
        "Domains: war, good\nFamiliar: owl",
        "A specialty, prohibited schools, a companion, favored enemies and the like.",
    )
    spells = _list(
        "Spells known, or the spellbook",
        "1st: magic missile, shield\n2nd: web",
        "With two casting classes, put a class’s name and a colon on a line above its spells.",
        4,
    )
    prepared = _list(
        "Spells prepared",
        "magic missile x2, empowered fireball",
        "Leave it empty to have a day’s list picked.",
        4,
    )
    gear = _list(
        "Gear",
        "+1 flaming longsword, 2 potions of cure light wounds",
        "What can be worn is put on. In brackets you can say: carried, off hand, in backpack, 12 charges.",
        4,
    )
    money = _line("Money", "120 gp 5 sp")
    notes = _list("Notes", "", rows=2)
    fill = forms.BooleanField(label="Pick whatever is still missing for me", required=False)

    xp.label, hp.label, notes.max_length = "Experience points", "Total hit points", MOST_TEXT
    race.widget.attrs["list"] = "race-names"

    def __init__(self, book: Rulebook, typed: dict[str, str], seed: str) -> None:
        super().__init__(_BLANK | typed, label_suffix="")
        self.book, self.typed, self.seed = book, typed, seed
        self.copy: Copy | None = None
        for ability, name in ABILITY_NAMES.items():
            self.fields[ability] = whole_number(name, 0, MOST_SCORE)
            self.fields[ability].label = name

    def clean_name(self) -> str:
        try:
            return clean_name(self.cleaned_data["name"])
        except ValueError as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean_money(self) -> Coins:
        try:
            return parse_coins(self.cleaned_data["money"] or "0")
        except ValueError as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean(self) -> None:
        """The character is worked out as soon as it can be, even while it lacks a name."""
        values = self.cleaned_data
        if self.errors.keys() - {"name", "gender"}:
            return
        paper = Paper(
            name=values.get("name", UNNAMED),
            gender=values.get("gender", GENDERS[0]),
            scores={ability: values[ability] for ability in ABILITY_NAMES},
            with_items=values["items"] == "with",
            hit_points=values["hp"],
            notes=values["notes"].replace("\r\n", "\n"),
            variants=self.variants(),
            **{
                name: values[name] for name in (*LISTS, "race", "classes", "alignment", "xp", "money", "fill")
            },
        )
        try:
            copy = copy_from_paper(self.book, paper, self.typed, self.seed)
            check_fits_a_file(copy.data.build)
            self.copy = copy
        except Unreadable as refusal:
            self.add_error(refusal.field, str(refusal))
        except FileRefused as refusal:
            self.add_error(None, f"That cannot be saved: {refusal}")

    def unseen_doubts(self) -> bool:
        """Whether a name without a match has yet to be shown to the player."""
        return bool(
            self.copy and any(not each.guessed and each.field not in self.typed for each in self.copy.doubts)
        )


def typed_in(request: HttpRequest) -> dict[str, str]:
    """What a draft keeps of the page. Raises ValueError for more than it can hold."""
    names = [*PaperForm.base_fields, *ABILITY_NAMES]
    typed = {name: request.POST[name].replace("\0", "") for name in names if name in request.POST}
    for name, text in typed.items():
        if len(text) > MOST_TEXT:
            label = PaperForm.base_fields[name].label if name in PaperForm.base_fields else None
            most = lists.LONGEST_LIST if name in LISTS else MOST_TEXT
            raise ValueError(f"“{label or name.capitalize()}” is over {most:,} characters.")
    decided = [name for name in request.POST if re.fullmatch(rf"{doubts.PREFIX}\w{{12}}", name)][
        :MOST_DECISIONS
    ]
    return typed | {name: request.POST[name].replace("\0", "")[:100] for name in decided}


def show_paper(
    request: HttpRequest, saved: SavedDraft, form: PaperForm, status: int = 200, **extra: Any
) -> HttpResponse:
    """A field that is still empty is only complained of once the player has asked to create the character."""
    creating = "create" in request.POST
    waiting = [name for name in form.errors if name in form.fields and not form.typed.get(name, "").strip()]
    faults = [
        (form[name] if name in form.fields else None, " ".join(map(str, errors)))
        for name, errors in form.errors.items()
        if creating or name not in waiting
    ]
    context = {
        "saved": saved,
        **drafts.page_marks(saved, request.POST),
        "title": saved.title,
        "heading": "From paper",
        "form": form,
        "faults": faults,
        "waiting": [str(form[name].label).lower() for name in waiting],
        "scores": [form[ability] for ability in ABILITY_NAMES],
        "variant_fields": [form[name] for name in VariantFields.base_fields],
        "race_names": race_names(form.book).names.values(),
        "limits": lists,
        "decisions": [each for each in form.typed.items() if each[0].startswith(doubts.PREFIX)],
    }
    for name in () if creating else waiting:
        del form.errors[name]
    if copy := form.copy:
        book, sheet = book_for(form.book, copy.data), compute_sheet(form.book, copy.data)
        context |= {
            "copy": copy,
            "running": running_sheet(sheet),
            "problems": [problem.message for problem in sheet.problems],
            "levels": [level_facts(book, level) for level in copy.data.build.levels],
        }
    return render(request, "characters/builder/paper.html", context | extra, status=status)
