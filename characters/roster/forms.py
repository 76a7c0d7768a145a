"""The creation form. The generator's cleaners decide what is allowed, so the command line agrees with it."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any, TypeVar

from django import forms

from characters.generator import request as asked
from characters.generator import steering
from characters.generator.creatures import find_any_race
from characters.generator.names import random_name
from characters.generator.templating import in_order
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, base_classes
from characters.rules.book.templates import MOST_TEMPLATES
from characters.rules.book.words import GENDERS

Row = TypeVar("Row")


def _needed(message: str) -> forms.CharField:
    return forms.CharField(error_messages={"required": message})


def _as_typed(check: Callable[[str], object]) -> Callable[[str], str]:
    """A cleaner for what the generator reads again, together with the other inputs."""

    def cleaner(text: str) -> str:
        check(text)
        return text

    return cleaner


def _clean_templates(book: Rulebook, text: str) -> tuple[str, ...]:
    names = tuple(filter(None, map(str.strip, text.split(","))))
    if len(names) > MOST_TEMPLATES:
        raise ValueError(f"A creature can have at most {MOST_TEMPLATES} templates.")
    in_order(book, names)
    return names


def _any_of(rows: list[Row], what: str, rng: Random) -> Row:
    if not rows:
        raise ValueError(f"This site offers no {what} just now: every one is retired. Tell its admin.")
    return rng.choice(rows)


class CreateForm(forms.Form):
    name = _needed("A name needs at least one letter. Type one, or use “Suggest a name”.")
    gender = _needed("Choose Male or Female.")
    race = _needed("Choose a race.")
    character_class = _needed("Choose a class.")
    level = _needed("Level must be a whole number from 1 to 20.")
    wealth = forms.CharField(required=False)
    wealth_gp = forms.CharField(required=False)
    seed = forms.CharField(required=False)
    scores = forms.CharField(required=False)
    mix = forms.CharField(required=False)
    challenge_rating = forms.CharField(required=False)
    alignment = forms.CharField(required=False)
    plan = forms.CharField(required=False)
    domains = forms.CharField(required=False)
    school = forms.CharField(required=False)
    creature = forms.CharField(required=False)
    templates = forms.CharField(required=False)

    MORE = (
        "creature",
        "templates",
        "mix",
        "challenge_rating",
        "alignment",
        "plan",
        "domains",
        "school",
        "seed",
    )

    def __init__(self, book: Rulebook, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.book = book
        self.cleaners: dict[str, Callable[[str], Any]] = {
            "name": asked.clean_name,
            "gender": asked.clean_gender,
            "race": partial(find_any_race, book),
            "creature": partial(find_any_race, book),
            "templates": partial(_clean_templates, book),
            "character_class": partial(asked.find_class, book),
            "level": asked.clean_level,
            "wealth": asked.clean_wealth,
            "wealth_gp": asked.clean_gold,
            "seed": asked.clean_seed,
            "scores": asked.clean_scores,
            "mix": _as_typed(partial(steering.find_classes, book)),
            "challenge_rating": _as_typed(steering.clean_rating),
            "alignment": _as_typed(steering.clean_alignment),
            "plan": str,
            "domains": _as_typed(partial(steering.find_domains, book)),
            "school": _as_typed(partial(steering.find_school, book)),
        }
        # A mix stands in for the class, and it or a rating for the level.
        instead = {field for field in ("mix", "challenge_rating") if self.data.get(field, "").strip()}
        self.fields["character_class"].required = "mix" not in instead
        self.fields["level"].required = not instead
        self.fields["race"].required = not self.data.get("creature", "").strip()

    def clean(self) -> dict[str, Any]:
        for field, cleaner in self.cleaners.items():
            if text := self.cleaned_data.pop(field, ""):
                try:
                    self.cleaned_data[field] = cleaner(text)
                except ValueError as refusal:
                    self.add_error(field, str(refusal))
        return self.cleaned_data

    def understood(self) -> dict[str, Any]:
        """What each field holds, cleaned, leaving out those that are empty or wrong."""
        values = {}
        for field, cleaner in self.cleaners.items():
            try:
                values[field] = cleaner(str(self[field].value() or "").strip())
            except ValueError:
                continue
        if "creature" in values:
            values["race"] = values["creature"]
        return values

    @property
    def typed_creature(self) -> str:
        """A creature may come as the race, which has no button for it."""
        race = self.understood().get("race")
        return self["creature"].value() or (race.name if race and race.nature.creature else "")

    @property
    def uses_more(self) -> bool:
        chosen = self.understood().get("character_class")
        return (
            any(self[field].value() for field in self.MORE)
            or bool(self.typed_creature)
            or self["scores"].value() not in (None, "", "4d6")
            or (chosen is not None and chosen.kind != "base")
        )

    def to_request(self) -> asked.Request:
        values = dict(self.cleaned_data)
        if "wealth_gp" in values:
            values["wealth"] = values.pop("wealth_gp")
        values["race"] = (values.pop("creature", None) or values["race"]).key
        mix = values.pop("mix", "")
        values["character_class"] = mix or values["character_class"].key
        counted = mix and all(levels for _, levels in steering.find_classes(self.book, mix))
        if counted or "challenge_rating" in values:
            values.pop("level", None)
        return asked.Request(**values)

    def with_a_name(self, rng: Random) -> "CreateForm":
        """A form with a name that suits the race and gender, which are drawn too if they are not chosen."""
        chosen = self.understood()
        race = chosen.get("race") or _any_of(by_name(self.book.races.values()), "race", rng)
        gender = chosen.get("gender") or rng.choice(GENDERS)
        return self.refilled(name=random_name(self.book, race, gender, rng), race=race.key, gender=gender)

    def surprised(self, rng: Random) -> "CreateForm":
        """A form with someone new in it. The level, wealth and scores stay: the campaign decides those."""
        return self.refilled(
            race="",
            gender="",
            **dict.fromkeys(("creature", "templates", "mix", "alignment", "plan", "domains", "school"), ""),
            character_class=_any_of(by_name(base_classes(self.book)), "class", rng).key,
            level=self.understood().get("level", 1),
        ).with_a_name(rng)

    def refilled(self, **values: object) -> "CreateForm":
        """What was entered, with these values instead, and not yet judged."""
        return CreateForm(self.book, initial={field: self[field].value() for field in self.fields} | values)
