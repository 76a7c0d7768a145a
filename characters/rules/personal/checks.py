"""Which parts of a personal rule do not fit a Rulebook. A form refuses them; a sheet goes on without them."""

import json
from collections.abc import Iterator, Mapping
from functools import lru_cache

from characters.rules.book.row_checks import effect_faults, prerequisite_faults
from characters.rules.book.rule_links import RuleLink
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Effect
from characters.rules.personal.rows import Values, children
from inventory.goods.catalogue import Row
from inventory.goods.gear import Gear
from inventory.goods.personal import is_personal

# The model that holds each kind of rule's effects.
OWNERS = {"feat": "feat", "spell": "condition", "item": "itemtype", "race": "race", "class": "characterclass"}


def named_tables(book: Rulebook) -> dict[str, tuple[str, Mapping[str, Row]]]:
    """For each column that names other rules: what they are called, and where they are."""
    types = book.catalogue.types
    casters = {key: row for key, row in book.classes.items() if row.casting and not is_personal(key)}
    return {
        "ammunition": ("item", types),
        "counts_as": ("item", types),
        "weapons": ("item", types),
        "favored_class": ("class", book.classes),
        "levels": ("class", book.classes),
        "spell_list": ("spellcasting class", casters),
        "spell_slots": ("spellcasting class", casters),
        "class_skills": ("skill", book.skills),
        "languages": ("language", book.languages),
        "domains": ("domain", book.features),
    }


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
    sound, faults, named = dict(values), [], named_tables(book)
    for name, value in values.items():
        if name in ("effects", "prerequisites", "features"):
            found = list(_child_faults(book, values, name))
            sound[name] = [child for child, fault in zip(value, found, strict=True) if not fault]
            faults += filter(None, found)
        elif name in named:
            noun, table = named[name]
            lacking = [key for key in ([value] if isinstance(value, str) else value) if key not in table]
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
