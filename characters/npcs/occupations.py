"""What the everyday words of a brief mean together. In "bandit captain", the last word has the last say."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from characters.rules.book.people import Occupation
from characters.rules.book.rulebook import Rulebook

LEADERS_LEAD = 2  # in levels


class Calling(NamedTuple):
    character_class: str  # a key or a mix
    plan: str = ""  # empty for any of the class's


def in_order(book: Rulebook, keys: Sequence[str]) -> tuple[str, ...]:
    """A leader's word goes last, even in "captain of the guard"."""
    return tuple(sorted(dict.fromkeys(keys), key=lambda key: book.people.occupations[key].leads))


def combined(book: Rulebook, keys: Sequence[str]) -> Occupation:
    """With no keys, one that says nothing."""
    said = Occupation(key="", name="")
    for row in (book.people.occupations[key] for key in keys):
        names_a_class = row.character_class or row.plans
        said = replace(
            row,
            character_class=row.character_class if names_a_class else said.character_class,
            plans=row.plans or said.plans,
            level=max(row.level, said.level) if row.leads else row.level,
            alignment=row.alignment or said.alignment,
            school=row.school or said.school,
        )
    return said


def callings_of(book: Rulebook, said: Occupation, classes: Sequence[str]) -> list[Calling]:
    """Empty for any. A class that the sentence names beats the occupation's."""
    plans = [plan for key in said.plans if not (plan := book.preferences.plans[key]).retired]
    if classes:
        # By name, so that a class with such a plan of its own follows that: "paladin knight".
        return [Calling(key, name) for key in classes for name in [plan.name for plan in plans] or [""]]
    if plans:
        return [Calling(said.character_class or plan.character_class, plan.key) for plan in plans]
    return [Calling(said.character_class)] if said.character_class else []


def wealth_of(book: Rulebook, said: Occupation, level: int) -> str | int:
    row = book.preferences.wealth.get(level)
    if said.wealth_percent == 100 or row is None or row.npc_gp is None:
        return "npc"
    return row.npc_gp * said.wealth_percent  # a hundredth of a gold piece is a copper piece
