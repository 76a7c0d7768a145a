"""What a reference page is made of. Each table's module fills these in, and the templates lay them out."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import quote

from django.urls import reverse

from characters.rules.book.describe import describe_effects
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, group_options
from characters.rules.book.tables import Feature
from characters.rules.levels.prerequisites import describe_prerequisite
from inventory.goods.catalogue import Row

RowT = TypeVar("RowT", bound=Row)

FEATURE_KINDS = {"ex": "Extraordinary", "su": "Supernatural", "sp": "Spell-like"}


class Link(NamedTuple):
    text: str
    url: str = ""  # empty for plain text


class Fact(NamedTuple):
    label: str
    values: Sequence[Link]


class Filter(NamedTuple):
    parameter: str
    label: str
    options: Mapping[str, str]


@dataclass(kw_only=True)
class Trait:
    """A racial trait, a class feature, or one of a feature's options."""

    key: str
    name: str
    summary: str
    chips: list[str]
    effects: list[str]
    facts: list[Fact] = field(default_factory=list)
    options: list["Trait"] = field(default_factory=list)


@dataclass(kw_only=True)
class Entry:
    facts: list[Fact]
    effects: list[str] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    extra: dict[str, Any] = field(default_factory=dict)  # for a section with a template of its own


@dataclass(frozen=True, kw_only=True)
class Section(Generic[RowT]):
    key: str
    blurb: str
    table: Callable[[Rulebook], Mapping[str, RowT]]
    cells: Callable[[Rulebook, RowT], list[str]]  # the short facts beside a name in a list
    entry: Callable[[Rulebook, RowT], Entry]
    filters: Callable[[Rulebook], list[Filter]] = lambda book: []
    # Takes the chosen options by parameter, and may also reorder the rows.
    narrow: Callable[[Rulebook, list[RowT], Mapping[str, str]], list[RowT]] = lambda book, rows, chosen: rows
    more_words: Callable[[Rulebook, RowT], str] = lambda book, row: ""  # searched beside the summary
    template: str = "reference/entry.html"

    @property
    def title(self) -> str:
        return self.key.capitalize()


def links(section: str, rows: Iterable[Row]) -> list[Link]:
    # Reversed once: a class's spell list has hundreds of links.
    base = reverse("reference:list", args=[section])
    return [Link(row.name, f"{base}{quote(row.key)}/") for row in rows]


def rows_of(table: Mapping[str, RowT], keys: Iterable[str]) -> list[RowT]:
    return by_name(table[key] for key in keys if key in table)


def names(table: Mapping[str, Row], keys: Iterable[str]) -> str:
    return ", ".join(row.name for row in rows_of(table, keys))


def facts(*pairs: tuple[str, str | Sequence[Link]]) -> list[Fact]:
    """Leaves out those with nothing to say."""
    return [
        Fact(label, [Link(value)] if isinstance(value, str) else value) for label, value in pairs if value
    ]


def trait(book: Rulebook, feature: Feature, *chips: str, with_options: bool = True) -> Trait:
    group = book.groups.get(feature.pick_from) if with_options else None
    options = by_name(group_options(book, group.key).values()) if group else []
    spells = sorted(
        (spell for spell in book.spells.values() if feature.key in spell.domains),
        key=lambda spell: spell.domains[feature.key],
    )
    by_category = [key for key, feat in book.feats.items() if {*feat.categories} & {*feature.feat_categories}]
    return Trait(
        key=feature.key,
        name=feature.name,
        summary=feature.summary,
        chips=[chip for chip in (*chips, FEATURE_KINDS.get(feature.kind)) if chip],
        effects=describe_effects(book, feature.effects),
        facts=facts(
            ("Needs", ", ".join(describe_prerequisite(book, need) for need in feature.prerequisites)),
            ("Choose from", links("feats", rows_of(book.feats, {*feature.feat_options, *by_category}))),
            ("Spells", links("spells", spells)),
        ),
        options=[trait(book, option, with_options=False) for option in options],
    )
