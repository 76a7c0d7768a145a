from collections.abc import Mapping

from characters.reference.entry import Entry, Filter, Section, facts, links, rows_of
from characters.rules.book.describe import describe_effects
from characters.rules.book.names import by_name, plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Condition
from characters.rules.levels.prerequisites import describe_prerequisite

KINDS = {
    "condition": "Condition",
    "state": "Follows from the numbers",
    "tactic": "Tactic",
    "buff": "Buff",
    "special": "A creature's own",
}


def _effects(book: Rulebook, condition: Condition) -> list[str]:
    """A switch such as a rage has its numbers on the feature that it spends."""
    tag, feature = f"active:{condition.key}", book.features.get(condition.spends)
    borrowed = [effect for effect in feature.effects if tag in effect.when] if feature else []
    return describe_effects(book, [*borrowed, *condition.effects])


def _entry(book: Rulebook, condition: Condition) -> Entry:
    opposed = {
        condition.opposes,
        *(row.key for row in book.conditions.values() if row.opposes == condition.key),
    }
    spells = (
        spell
        for spell in book.spells.values()
        if any(row.condition == condition.key and not row.ends for row in spell.conditions)
    )
    return Entry(
        facts=facts(
            ("Kind", KINDS.get(condition.kind, condition.kind)),
            ("Needs", ", ".join(describe_prerequisite(book, need) for need in condition.prerequisites)),
            ("Works only on", ", ".join(map(plain, condition.creature_types))),
            ("Stopped by immunity to", ", ".join(map(plain, condition.descriptors))),
            ("Takes the place of", links("conditions", rows_of(book.conditions, [condition.replaces]))),
            ("Cancels", links("conditions", rows_of(book.conditions, opposed))),
            ("Comes from", links("spells", by_name(spells))),
        ),
        effects=_effects(book, condition),
    )


def _narrow(book: Rulebook, conditions: list[Condition], chosen: Mapping[str, str]) -> list[Condition]:
    return [condition for condition in conditions if chosen.get("kind") in (None, condition.kind)]


CONDITIONS = Section(
    key="conditions",
    blurb="What each condition, tactic and buff does to a character.",
    table=lambda book: book.conditions,
    cells=lambda book, condition: [KINDS.get(condition.kind, condition.kind)],
    entry=_entry,
    filters=lambda book: [Filter("kind", "Kind", KINDS)],
    narrow=_narrow,
)
