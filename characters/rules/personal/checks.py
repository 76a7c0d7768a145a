"""Which parts of a personal rule do not fit a Rulebook. A form refuses them; a sheet goes on without them."""

import json
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from characters.rules.book.row_checks import effect_faults, prerequisite_faults
from characters.rules.book.rule_links import RuleLink, in_subject, in_tag, in_target
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Effect
from characters.rules.personal.rows import Values, children
from inventory.goods.catalogue import Row
from inventory.goods.gear import Gear
from inventory.goods.personal import is_personal

# The model that holds each kind of rule's effects.
OWNERS = {"feat": "feat", "spell": "condition", "item": "itemtype", "race": "race", "class": "characterclass"}
# For each column that names other rules: their model, and what to call one.
NAMES = {
    "ammunition": ("itemtype", "item"),
    "counts_as": ("itemtype", "item"),
    "weapons": ("itemtype", "item"),
    "favored_class": ("characterclass", "class"),
    "levels": ("characterclass", "class"),
    "spell_list": ("characterclass", "spellcasting class"),
    "spell_slots": ("characterclass", "spellcasting class"),
    "class_skills": ("skill", "skill"),
    "languages": ("language", "language"),
    "domains": ("feature", "domain"),
}


def rows_for(book: Rulebook, column: str) -> Mapping[str, Row]:
    """What one of those columns may name."""
    tables: dict[str, Mapping[str, Row]] = {
        "item": book.catalogue.types,
        "class": book.classes,
        "spellcasting class": {
            key: row for key, row in book.classes.items() if row.casting and not is_personal(key)
        },
        "skill": book.skills,
        "language": book.languages,
        "domain": book.features,
    }
    return tables[NAMES[column][1]]


def _keys(value: str | Iterable[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def links_in(values: Values) -> Iterator[RuleLink]:
    """The rules that it names."""
    for name, (model, _) in NAMES.items():
        yield from (RuleLink(model, key) for key in _keys(values.get(name, ())))
    yield from (RuleLink("feature", gained.feature) for gained in children(values, "features"))
    for effect in children(values, "effects"):
        yield from in_target(effect.target).union(*map(in_tag, effect.when))
    for need in children(values, "prerequisites"):
        yield from in_subject(need.kind, need.subject)


def _said(faults: Mapping[str, str]) -> str:
    return " ".join(filter(None, faults.values()))


def _child_faults(book: Rulebook, values: Values, name: str) -> Iterator[str]:
    own = RuleLink(OWNERS[values["table"]], values["key"])
    for child in children(values, name):
        if name == "features":
            yield "" if child.feature in book.features else f"There is no feature “{child.feature}”."
        else:
            yield _said((effect_faults if name == "effects" else prerequisite_faults)(book, child, own))


def sound_part(book: Rulebook, values: Values) -> tuple[Values, list[str]]:
    """The rule without what does not fit the book, and a sentence for each thing left out."""
    sound = dict(values)
    faults: list[str] = []
    for name, value in values.items():
        if name in ("effects", "prerequisites", "features"):
            found = list(_child_faults(book, values, name))
            sound[name] = [child for child, fault in zip(value, found, strict=True) if not fault]
            faults += filter(None, found)
        elif name in NAMES:
            noun, table = NAMES[name][1], rows_for(book, name)
            lacking = [key for key in _keys(value) if key not in table]
            faults += [f"There is no {noun} “{key}”." for key in lacking]
            if isinstance(value, dict):
                sound[name] = {key: each for key, each in value.items() if key in table}
            elif isinstance(value, list):
                sound[name] = [key for key in value if key in table]
            elif lacking:
                del sound[name]
    return sound, faults


@lru_cache(maxsize=1024)
def _carried(rule: str) -> tuple[Effect, ...]:
    return children(json.loads(rule), "effects")


def carried_effects(book: Rulebook, gear: Gear) -> tuple[tuple[Effect, ...], list[str]]:
    """Of an item's own rule: those that fit its bearer's book, and what is wrong with the others."""
    own = RuleLink(OWNERS["item"], gear.type)
    found = [(each, _said(effect_faults(book, each, own))) for each in _carried(gear.rule)]
    return tuple(each for each, fault in found if not fault), [fault for _, fault in found if fault]
