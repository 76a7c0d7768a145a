"""A class's spell list on one page: a box of names for each spell level."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from characters.models import CharacterClass, Spell, SpellLevel
from inventory.goods.lookup import Index
from inventory.ruletables.admin.base import RuleAdmin
from inventory.ruletables.spreadsheets.refusals import suggestion

_LEVELS = range(10)
_MOST_FAULTS = 20


def _digest(levels: dict[str, int]) -> str:
    return hashlib.sha256(repr(sorted(levels.items())).encode()).hexdigest()


class SpellListForm(forms.Form):
    shown = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, character_class: CharacterClass, data: Any) -> None:
        super().__init__(data)
        self.character_class = character_class
        self.names = dict(Spell.objects.values_list("pk", "name"))
        self.index = Index("spell", self.names.items())
        self.stored = dict(character_class.spell_levels.values_list("spell", "level"))
        self.wanted: dict[str, int] = {}
        self.initial["shown"] = _digest(self.stored)
        self.lender = (
            character_class.spell_list if character_class.spell_list_id != character_class.key else None
        )
        self.lender = self.lender or character_class.spell_slots
        if self.lender:
            self.fields["borrows"] = forms.BooleanField(
                label=f"It also has every spell on the {self.lender} list",
                required=False,
                initial=character_class.spell_list_id != character_class.key,
                # Without slots of its own or a lender for them, the list's lender is what lets it cast.
                disabled=not character_class.spell_slots_id,
            )
        for level in _LEVELS:
            lines = sorted(self._line(key) for key, at in self.stored.items() if at == level)
            self.fields[f"level_{level}"] = forms.CharField(
                label=f"Level {level}",
                required=False,
                max_length=50_000,
                initial="\n".join(lines),
                widget=forms.Textarea({"rows": 8, "spellcheck": "false"}),
            )

    def boxes(self) -> list[forms.BoundField]:
        return [self[f"level_{level}"] for level in _LEVELS]

    def _line(self, key: str) -> str:
        """The name, unless that would be read as another spell, or as two."""
        name = self.names[key]
        return name if ";" not in name and self.index.key_or_text(name) == key else key

    def _spells_in(self, box: str) -> list[str]:
        """One a line, or with commas between. Some names hold a comma, so a whole line is tried first."""
        lines = (line.strip(" ,.\t\r") for line in re.split("[;\n]", box))
        parts = (
            part.strip() for line in lines for part in ([line] if line in self.index else line.split(","))
        )
        return [part for part in parts if part]

    def _read_level(self, level: int) -> None:
        field, faults = f"level_{level}", 0
        for text in self._spells_in(self.cleaned_data.get(field, "")):
            try:
                key = self.index.find(text)
                if self.wanted.setdefault(key, level) != level:
                    raise ValueError(f"{self.names[key]} is also under level {self.wanted[key]}.")
            except ValueError as error:
                self.add_error(field, f"{error}{'' if text in self.index else suggestion(text, self.names)}")
                if (faults := faults + 1) == _MOST_FAULTS:
                    return

    def clean(self) -> None:
        for level in _LEVELS:
            self._read_level(level)
        if self.cleaned_data.get("shown") != _digest(self.stored) and self.wanted != self.stored:
            self.data = {**dict(self.data.items()), "shown": _digest(self.stored)}
            self.add_error(
                None, "The list was changed after you opened it. Save again to replace it with yours."
            )

    def save(self) -> None:
        owner = self.character_class
        rows = owner.spell_levels.all()
        rows.filter(spell__in=self.stored.keys() - self.wanted.keys()).delete()
        for level in _LEVELS:
            moved = [key for key, at in self.wanted.items() if at == level != self.stored.get(key, level)]
            if moved:
                rows.filter(spell__in=moved).update(level=level)
        SpellLevel.objects.bulk_create(
            SpellLevel(spell_id=key, character_class=owner, level=level)
            for key, level in self.wanted.items()
            if key not in self.stored
        )
        if "borrows" in self.changed_data:
            owner.spell_list = None if self.cleaned_data["borrows"] else owner
            owner.save(update_fields=["spell_list"])


def edit_spell_list(table: RuleAdmin, request: HttpRequest, rules: Sequence[Any]) -> HttpResponse:
    (character_class,) = rules
    form = SpellListForm(character_class, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return table.page(request, "spell_list", "Spell list", rules, form=form)
    form.save()
    table.log_change(request, character_class, "Changed its spell list.")
    messages.success(
        request, f"Saved the spell list of {character_class}, with {len(form.wanted):,} of its own."
    )
    return redirect(table.url("change", character_class.key))
