"""The Rulebook of one character: the site's, with that character's own rules laid over it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import lru_cache, partial
from typing import Any, TypeVar

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.build import Build, CharacterData, PersonalRule
from characters.rules.personal import rows
from characters.rules.personal.checks import sound_part
from inventory.goods.catalogue import Row, personal_type

MOST_KEPT = 64  # books, each with its own indexes

Rules = tuple[PersonalRule, ...]
RowT = TypeVar("RowT", bound=Row)


@dataclass(frozen=True, eq=False, kw_only=True)
class PersonalRulebook(Rulebook):
    site: Rulebook
    rules: Rules
    faults: Mapping[str, list[str]]  # by a rule's key: why parts of it are left out


def site_book(book: Rulebook) -> Rulebook:
    return book.site if isinstance(book, PersonalRulebook) else book


def faults_in(book: Rulebook) -> Mapping[str, list[str]]:
    return book.faults if isinstance(book, PersonalRulebook) else {}


def table_of(book: Rulebook, table: str) -> Mapping[str, Row]:
    """The rows that a personal rule of this kind lies among."""
    tables: dict[str, Mapping[str, Row]] = {
        "feat": book.feats,
        "spell": book.spells,
        "item": book.catalogue.types,
        "race": book.races,
        "class": book.classes,
    }
    return tables[table]


def book_for(book: Rulebook, character: CharacterData | Build) -> Rulebook:
    """`book` may be the site's or anyone's: nothing of another character's comes along."""
    return book_with(book, (character if isinstance(character, Build) else character.build).personal)


def book_with(book: Rulebook, rules: Rules) -> Rulebook:
    if isinstance(book, PersonalRulebook) and book.rules == rules:
        return book
    site = site_book(book)
    return _recent_books(site)(rules) if rules else site


@per_rulebook
def _recent_books(site: Rulebook) -> Callable[[Rules], Rulebook]:
    """A book is found by all that it was made from, so nothing has to say when one is out of date."""
    return lru_cache(MOST_KEPT)(partial(_lay_over, site))


def _lay_over(site: Rulebook, rules: Rules) -> Rulebook:
    # The rules may name each other, so they are checked in a book that has them all.
    book = _assemble(site, rules, [rule.values for rule in rules], {})
    checked = {rule.key: sound_part(book, rule.values) for rule in rules}
    faults = {key: found for key, (_, found) in checked.items() if found}
    return _assemble(site, rules, [sound for sound, _ in checked.values()], faults) if faults else book


def _joined(table: Mapping[str, RowT], own: Iterable[RowT]) -> Mapping[str, RowT]:
    added = {row.key: row for row in own}
    return dict(sorted({**table, **added}.items())) if added else table


def _assemble(
    site: Rulebook, rules: Rules, values: list[rows.Values], faults: Mapping[str, list[str]]
) -> PersonalRulebook:
    def of(table: str) -> list[rows.Values]:
        return [each for each in values if each["table"] == table]

    classes = _joined(site.classes, (rows.class_row(site, each) for each in of("class")))
    types = (personal_type(rule.text) for rule in rules if rule.table == "item")
    tables: dict[str, Any] = {each.name: getattr(site, each.name) for each in fields(Rulebook) if each.init}
    tables |= {
        "races": _joined(site.races, map(rows.race_row, of("race"))),
        "classes": classes,
        "feats": _joined(site.feats, map(rows.feat_row, of("feat"))),
        "spells": _joined(site.spells, (rows.spell_row(classes, each) for each in of("spell"))),
        "conditions": _joined(
            site.conditions, (rows.switch_row(each) for each in of("spell") if each.get("effects"))
        ),
        "item_effects": {
            **site.item_effects,
            **{each["key"]: rows.children(each, "effects") for each in of("item")},
        },
        "catalogue": replace(site.catalogue, types=_joined(site.catalogue.types, types)),
    }
    return PersonalRulebook(**tables, site=site, rules=rules, faults=faults)
