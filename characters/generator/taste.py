"""What one character likes: every preference that fits it, merged under its plan."""

from collections.abc import Mapping
from dataclasses import dataclass

from characters.generator.preferences import LISTS, USUAL_WEIGHT, Likes, Plan, read_entry
from characters.rules.rulebook import Rulebook, per_rulebook

Weights = Mapping[str, float]
COUNTED_LISTS = ("tools", "kit")  # their numbers are quantities


@dataclass(frozen=True, slots=True)
class Taste:
    skills: Weights
    feats: Weights
    options: Weights
    spell_roles: Weights
    spells: Weights
    weapons: Weights
    free_items: Weights
    spellbooks: Weights
    tools: Weights
    kit: Weights
    supplies: Weights
    bonuses: Weights
    magic_items: Weights
    item_abilities: Weights


def taste_for(book: Rulebook, plan: Plan, tags: frozenset[str]) -> Taste:
    fitting = tuple(at for at, row in enumerate(book.preferences.shared) if row.suits(tags))
    return _taste(book, fitting, plan.key)


@per_rulebook
def _taste(book: Rulebook, fitting: tuple[int, ...], plan_key: str) -> Taste:
    shared, plan = book.preferences.shared, book.preferences.plans.get(plan_key)
    merged = {}
    for column in LISTS:
        # Leaving out the rows with nothing to say lets most tastes share one copy of each list.
        speaking = tuple(at for at in fitting if getattr(shared[at], column))
        merged[column] = _merge(book, column, speaking, plan_key if plan and getattr(plan, column) else "")
    return Taste(**merged)


@per_rulebook
def _merge(book: Rulebook, column: str, fitting: tuple[int, ...], plan_key: str) -> Weights:
    rows: list[Likes] = [book.preferences.shared[at] for at in fitting]
    rows += [book.preferences.plans[plan_key]] if plan_key else []
    usual = 1 if column in COUNTED_LISTS else USUAL_WEIGHT
    entries = (_entry(book, text) for row in rows for text in getattr(row, column))
    return {key: usual if number is None else number for key, number in filter(None, entries)}


@per_rulebook
def _entry(book: Rulebook, text: str) -> tuple[str, float | None] | None:
    return read_entry(text)
