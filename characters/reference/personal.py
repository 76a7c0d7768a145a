"""A character's personal rules, in the words that the reference has for the site's."""

from typing import Any, NamedTuple

from characters.reference.classes import CLASSES
from characters.reference.entry import Section
from characters.reference.feats import FEATS
from characters.reference.items import ITEMS
from characters.reference.races import RACES
from characters.reference.spells import SPELLS
from characters.rules.book.describe import describe_effects
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.words import SAVES
from characters.rules.build import PersonalRule
from characters.rules.personal.overlay import PersonalRulebook, table_of
from characters.rules.personal.rows import DEFAULTS, Values

SECTIONS: dict[str, Section[Any]] = {
    "feat": FEATS,
    "spell": SPELLS,
    "item": ITEMS,
    "race": RACES,
    "class": CLASSES,
}
# Facts that a personal rule has only the table's defaults for, or that its effects say already.
UNSAID = {
    "race": ("Starting age", "Height", "Weight"),
    "class": ("Starting gold",),
    "spell": ("Switches on",),
}


class Described(NamedTuple):
    rule: PersonalRule
    summary: str
    facts: list[tuple[str, str]]
    effects: list[str]
    faults: list[str]


def _progressions(values: Values) -> list[tuple[str, str]]:
    good = [save.capitalize() for save in SAVES if values[f"{save}_progression"] == "good"]
    return [
        ("Levels", str(values["last_level"])),
        ("Base attack", values["attack_progression"].capitalize()),
        ("Good saves", ", ".join(good) or "None"),
    ]


def _describe(book: PersonalRulebook, rule: PersonalRule) -> Described:
    row = table_of(book, rule.table)[rule.key]
    entry = SECTIONS[rule.table].entry(book, row)
    facts = [
        (fact.label, "; ".join(value.text for value in fact.values))
        for fact in entry.facts
        if fact.label not in UNSAID.get(rule.table, ())
    ]
    if rule.table == "class":
        facts += _progressions(DEFAULTS["class"] | rule.values)
    holder = book.conditions.get(rule.key, row)
    effects = getattr(holder, "effects", None) or book.item_effects.get(rule.key, ())
    return Described(rule, row.summary, facts, describe_effects(book, effects), book.faults.get(rule.key, []))


@per_rulebook
def described(book: Rulebook) -> list[Described]:
    return [_describe(book, rule) for rule in book.rules] if isinstance(book, PersonalRulebook) else []
