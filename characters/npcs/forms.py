"""Reads a group's address, which holds all of it: the ranges or a sentence, the seed and the rerolls."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.urls import reverse

from characters.formats.wording import one_line
from characters.generator import request as asked
from characters.generator.chance import stream
from characters.npcs.drawing import MAX_COUNT, Brief, Npc, check_effort, checked, draw_group, told_apart
from characters.npcs.personality import personalities
from characters.npcs.sentence import read_briefs
from characters.rules.book.rulebook import Rulebook
from inventory.goods.money import format_cp

MAX_REROLLS = 500


def brief_fields(brief: Brief) -> dict[str, Any]:
    return {
        "count": brief.count,
        "race": brief.races,
        "character_class": brief.classes,
        "lowest": brief.lowest,
        "highest": brief.highest,
        "gender": brief.gender,
        **(
            {"wealth_gp": format_cp(brief.wealth)}
            if isinstance(brief.wealth, int)
            else {"wealth": brief.wealth}
        ),
    }


@dataclass(frozen=True)
class Group:
    book: Rulebook
    briefs: tuple[Brief, ...]
    seed: int
    rerolled: tuple[int, ...] = ()
    sentence: str = ""  # where the form of ranges cannot say it
    lines: Mapping[int, str] = field(default_factory=dict)  # by place, in place of the drawn personality

    @cached_property
    def requests(self) -> dict[int, Npc]:
        """By place, from 1."""
        return dict(enumerate(told_apart(draw_group(self.book, self.briefs, self.seed, self.rerolled)), 1))

    @cached_property
    def _drawn_lines(self) -> dict[int, str]:
        drawn = personalities(self.book, stream(self.seed, "personality"))
        lines = dict(zip((*self.requests, *self.rerolled), drawn, strict=False))
        # The lines are written for townsfolk and adventurers, and would not suit a wolf.
        return {
            at: line if isinstance(self.requests[at], asked.Request) else "" for at, line in lines.items()
        }

    def personality(self, place: int) -> str:
        return self.lines.get(place, self._drawn_lines[place])

    @property
    def changed_lines(self) -> dict[str, str]:
        """As fields of the address."""
        lines = {place: line for place, line in self.lines.items() if place in self.requests}
        return {f"line{place}": line for place, line in lines.items() if line != self._drawn_lines[place]}

    @property
    def rolled_hp(self) -> bool:
        return any(brief.rolled_hp for brief in self.briefs)

    @property
    def rerolls(self) -> str:
        return ".".join(map(str, self.rerolled))

    def url(self, name: str = "cast:cast", **more: Any) -> str:
        who = {"who": self.sentence} if self.sentence else brief_fields(self.briefs[0])
        who |= {"rolled_hp": "on" * self.rolled_hp}
        fields = who | {"seed": str(self.seed), "rerolled": self.rerolls} | more
        used = {key: value for key, value in fields.items() if value}
        return f"{reverse(name)}?{urlencode(used | self.changed_lines, doseq=True)}"

    @property
    def form_url(self) -> str:
        """The form itself holds the personalities."""
        return replace(self, lines={}).url()


def _places(text: str) -> tuple[int, ...]:
    if text.count(".") >= MAX_REROLLS:
        raise ValueError(f"One cast can be rerolled {MAX_REROLLS} times. Generate a new one.")
    return tuple(asked.whole_number(place, "A rerolled place", 1, MAX_COUNT) for place in text.split("."))


class KeysField(forms.Field):
    widget = forms.CheckboxSelectMultiple


class GroupForm(forms.Form):
    who = forms.CharField(required=False)
    count = forms.CharField(required=False)
    lowest = forms.CharField(required=False)
    highest = forms.CharField(required=False)
    gender = forms.CharField(required=False)
    race = KeysField(required=False)
    character_class = KeysField(required=False)
    wealth = forms.CharField(required=False)
    wealth_gp = forms.CharField(required=False)
    seed = forms.CharField(required=False)
    rerolled = forms.CharField(required=False)

    def __init__(self, book: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.book = book

    def clean(self) -> dict[str, Any]:
        book, values = self.book, self.cleaned_data
        cleaners: dict[str, Callable[[Any], Any]] = {
            "who": lambda text: tuple(read_briefs(book, text, "rolled_hp" in self.data)),
            "count": lambda text: asked.whole_number(text, "The count", 1, MAX_COUNT),
            "lowest": asked.clean_level,
            "highest": asked.clean_level,
            "gender": asked.clean_gender,
            "race": lambda texts: tuple(sorted({asked.find_race(book, text).key for text in texts})),
            "character_class": lambda texts: tuple(
                sorted({asked.find_class(book, text).key for text in texts})
            ),
            "wealth": asked.clean_wealth,
            "wealth_gp": asked.clean_gold,
            "seed": asked.clean_seed,
            "rerolled": _places,
        }
        for name, cleaner in cleaners.items():
            if typed := values.pop(name, ""):
                try:
                    values[name] = cleaner(typed)
                except ValueError as refusal:
                    self.add_error(None if name in ("seed", "rerolled") else name, str(refusal))
        if self.errors:
            return values
        try:
            check_effort(book, self.briefs())
            count = sum(checked(book, brief).count for brief in self.briefs())
        except ValueError as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if max(values.get("rerolled", [1])) > count:
            self.add_error(None, "That address rerolls someone who is not in the cast. Generate a new one.")
        return values

    def briefs(self) -> tuple[Brief, ...]:
        return self.cleaned_data.get("who") or (self.brief(),)

    def brief(self) -> Brief:
        values, usual = self.cleaned_data, Brief()
        ends = sorted(values[end] for end in ("lowest", "highest") if end in values) or [usual.lowest]
        return Brief(
            count=values.get("count", usual.count),
            races=values.get("race", ()),
            classes=values.get("character_class", ()),
            lowest=ends[0],
            highest=ends[-1],
            gender=values.get("gender", ""),
            wealth=values.get("wealth_gp", values.get("wealth", usual.wealth)),
        )

    def group(self) -> Group | None:
        """None if a field is wrong, or there is no seed yet."""
        if not self.is_valid() or "seed" not in self.cleaned_data:
            return None
        values, sentence = self.cleaned_data, self.data.get("who", "").strip()
        typed = {place: self.data.get(f"line{place}") for place in range(1, MAX_COUNT + 1)}
        lines = {place: one_line(line) for place, line in typed.items() if line is not None}
        return Group(self.book, self.briefs(), values["seed"], values.get("rerolled", ()), sentence, lines)
