"""The lists that summoning spells draw on. `characters.models.shapes_and_summons` explains each field."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from characters.rules.book.bestiary import Creature
from characters.rules.book.templates import Template
from inventory.goods.catalogue import Row

if TYPE_CHECKING:
    from characters.rules.book.rulebook import Rulebook

FROM_NEXT_LOWER, FROM_ANY_LOWER = "1d3", "1d4+1"


@dataclass(frozen=True, slots=True, kw_only=True)
class SummonList(Row):
    spell: str
    creatures: tuple[str, ...] = ()
    lower: str = ""
    levels_each: int = 0
    most: int = 0


class Breed(NamedTuple):
    """A creature, perhaps with a template."""

    creature: Creature
    template: Template | None = None

    @property
    def name(self) -> str:
        own = self.creature.name
        return f"{self.template.name} {own[0].lower()}{own[1:]}" if self.template else own


def breed_of(book: "Rulebook", key: str) -> Breed | None:
    """From a creature's key, or a template's and a creature's together: "celestial-dog"."""
    row = book.creatures.get(key)
    # A sample that is built on another row may have the very key, and the template makes the same creature.
    for template in book.templates.values() if row is None or row.base else ():
        plain = book.creatures.get(key.removeprefix(f"{template.key}-"))
        if plain and plain is not row:
            return Breed(plain, template)
    return Breed(row) if row else None


def list_for(book: "Rulebook", spell: str) -> SummonList | None:
    return next((row for row in book.summon_lists.values() if row.spell == spell and not row.retired), None)


def lists_in_reach(book: "Rulebook", top: SummonList, caster_level: int) -> Iterator[tuple[SummonList, str]]:
    """Its own list and each lower one, with the dice of how many come from it."""
    count = max(1, caster_level // top.levels_each) if top.levels_each else 1
    yield top, str(min(count, top.most or count))
    seen, row = {top.key}, book.summon_lists.get(top.lower)
    while row and row.key not in seen:
        yield row, FROM_NEXT_LOWER if len(seen) == 1 else FROM_ANY_LOWER
        seen.add(row.key)
        row = book.summon_lists.get(row.lower)
