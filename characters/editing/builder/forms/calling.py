"""The steps for race and classes, and the editor's forms as far as a draft needs them changed."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from itertools import groupby
from random import Random
from typing import Any, cast

from django import forms

from characters.editing.builder.draft import UNNAMED, Draft, set_classes, set_race
from characters.editing.builder.races import creature_races
from characters.editing.class_cards import class_cards
from characters.editing.differences import would_change
from characters.editing.forms.basics import DetailsForm, Editor
from characters.editing.pickers import Option, Picker, decode, encode
from characters.generator.request import whole_number
from characters.rules.book.creature_races import race_of, racial_levels
from characters.rules.book.names import by_name
from characters.rules.book.words import MAX_LEVEL
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet


class DraftEditor(Editor):
    """A page that only the builder has."""

    folder = "builder"

    @property
    def draft(self) -> Draft:
        return cast(Draft, self.character)

    def apply(self, draft: CharacterData) -> None:
        if not self.errors:
            self.change(cast(Draft, draft))

    def change(self, draft: Draft) -> None:
        raise NotImplementedError

    def offers(self, draft: CharacterData, sheet: Sheet) -> dict[str, Any]:
        return self.shows(cast(Draft, draft), sheet)

    def shows(self, draft: Draft, sheet: Sheet) -> dict[str, Any]:
        raise NotImplementedError

    def preview(self, draft: Draft, sheet: Sheet, change: Callable[[Draft], object]) -> str:
        tried = deepcopy(draft)
        change(tried)
        # These are only a stand-in's so far.
        unreal = [] if draft.classes() else ["Hit points"]
        unreal += [skill.name for skill in self.book.skills.values()] if "race" in draft.undecided else []
        return would_change(sheet, compute_sheet(self.book, tried), unreal)


class RaceForm(DraftEditor):
    title, page, moves_numbers = "Race", "race", True

    def set_up(self) -> None:
        self.races = by_name(self.book.races.values())
        self.fields["race"] = forms.ChoiceField(
            choices=[(row.key, row.name) for row in self.races],
            required=False,
            error_messages={"invalid_choice": "Choose one of the races on the list."},
        )

        self.fields["creature"] = forms.ChoiceField(
            choices=[(encode(key), name) for key, name in creature_races(self.book).items()],
            required=False,
            error_messages={"invalid_choice": "Choose one of the creatures on the list."},
        )

    def change(self, draft: Draft) -> None:
        if key := self.cleaned_data["race"] or "".join(decode(self.cleaned_data["creature"])):
            set_race(self.book, draft, key)

    def pickers(self, draft: CharacterData, sheet: Sheet) -> list[Picker]:
        options = []
        for key, name in creature_races(self.book).items():
            race, dice = race_of(self.book, key), len(racial_levels(self.book, key))
            cost = f"{dice or 'No'} racial Hit Dice, level adjustment {race.nature.level_adjustment:+d}."
            options.append(Option(encode(key), name, summary=f"{race.summary} {cost}".strip()))
        return [Picker("creature", "Or a creature", options, encode(draft.build.race))]

    def shows(self, draft: Draft, sheet: Sheet) -> dict[str, Any]:
        def change(key: str) -> str:
            return self.preview(draft, sheet, lambda each: set_race(self.book, each, key))

        return {
            "races": [(row, change(row.key)) for row in self.races],
            "creatures": self.pickers(draft, sheet)[0],
            "chosen": "" if "race" in draft.undecided else draft.build.race,
        }


class ClassesForm(DraftEditor):
    """The levels, as runs of one class in the order taken."""

    title, page = "Classes", "classes"

    def clean(self) -> None:
        sent, self.classes = self.sent, self.draft.classes()
        try:
            if "run" in sent:
                runs = list(zip(sent.getlist("run"), sent.getlist("levels"), strict=False))[: MAX_LEVEL + 1]
                counts = [whole_number(typed.strip() or 0, "Levels", 0, MAX_LEVEL) for _, typed in runs]
                self.classes = [
                    key for (key, _), count in zip(runs, counts, strict=True) for _ in range(count)
                ]
        except ValueError as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        self.classes += sent.getlist("add")[:1]
        offered = {row.key for row in by_name(self.book.classes.values()) if row.kind != "racial"}
        if set(self.classes) - offered - set(self.draft.classes()):
            raise forms.ValidationError("Choose one of the classes on the list.")
        if len(self.classes) > MAX_LEVEL:
            raise forms.ValidationError(
                f"That makes {len(self.classes)} levels, and {MAX_LEVEL} is the highest."
            )

    def change(self, draft: Draft) -> None:
        set_classes(self.book, draft, self.classes, Random())

    def shows(self, draft: Draft, sheet: Sheet) -> dict[str, Any]:
        book, classes = self.book, draft.classes()

        def add(tried: Draft, key: str) -> None:
            set_classes(book, tried, [*classes, key], Random())
            if classes:  # the roll is not made yet
                tried.build.levels[-1].hit_die = book.classes[key].hit_die // 2 + 1

        def change(key: str) -> str:
            return self.preview(draft, sheet, lambda tried: add(tried, key)) if classes else ""

        build = draft.build if classes else replace(draft.build, levels=draft.build.levels[: draft.racial])
        cards = class_cards(book, build) if len(classes) < MAX_LEVEL else []
        cards = [card for card in cards if card.row.kind != "racial"]
        return {
            "runs": [(book.classes[key], len(list(run))) for key, run in groupby(classes)],
            "open_cards": [(card, change(card.row.key)) for card in cards if card.is_open],
            "closed_cards": [(card, "") for card in cards if not card.is_open],
        }


class DraftDetailsForm(DetailsForm):
    """The name and gender may stay open."""

    def set_up(self) -> None:
        super().set_up()
        gender = cast(forms.ChoiceField, self.fields["gender"])
        gender.choices = [("", "—"), *cast(list[tuple[str, str]], gender.choices)]
        for name in ("name", "gender"):
            self.fields[name].required = False
            if name in cast(Draft, self.character).undecided:
                self.initial[name] = ""

    def clean_name(self) -> str:
        return super().clean_name() if self.cleaned_data["name"] else ""

    def apply(self, draft: CharacterData) -> None:
        stand_ins, undecided = {"name": UNNAMED, "gender": draft.build.gender}, cast(Draft, draft).undecided
        super().apply(draft)
        for name in stand_ins.keys() & self.cleaned_data.keys() & self.sent.keys():
            if self.cleaned_data[name]:
                undecided.discard(name)
            else:
                undecided.add(name)
                setattr(draft.build, name, stand_ins[name])
