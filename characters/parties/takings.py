"""What each member has had from the stash, read from the ledger: an undo or a return corrects it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from characters.models import Member, Party
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.naming import stem
from inventory.goods.pricing import value_cp
from inventory.goods.unidentified import true_item
from inventory.models import LedgerLine
from inventory.services.rows import State, items_from

MOST_LINES = 2000  # the latest are read


@dataclass
class Takings:
    name: str
    coins_cp: int = 0
    values: Counter[str] = field(default_factory=Counter)  # by an item's name; below 0 for what was put in
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def items_cp(self) -> int:
        return sum(self.values.values())

    @property
    def sums(self) -> list[str]:
        return [format_cp(cp) for cp in (self.items_cp, self.coins_cp, self.items_cp + self.coins_cp)]

    @property
    def items(self) -> list[tuple[str, int, str]]:
        """The dearest first, each with how many and their value."""
        return [
            (name, self.counts[name], format_cp(cp))
            for name, cp in self.values.most_common()
            if self.counts[name]
        ]


def takings_of(party: Party, members: Sequence[Member], catalogue: Catalogue) -> list[Takings]:
    """For the game master alone: an unidentified item counts as what it is."""
    takings = {member.character.inventory_id: Takings(member.character.name) for member in members}
    lines = LedgerLine.objects.filter(
        inventory__in=takings,
        deed__lines__inventory=party.stash_id,
        deed__moved=True,
        deed__undone=False,
        deed__is_undo=False,
    )
    for line in lines.order_by("-id")[:MOST_LINES]:
        taken = takings[line.inventory_id]
        taken.coins_cp += line.change_cp
        for sign, states in ((1, line.after), (-1, line.before)):
            for gear in _true_items(states["items"]):
                taken.values[stem(gear.name)] += sign * value_cp(gear, catalogue)
                taken.counts[stem(gear.name)] += sign * gear.quantity
    return sorted(takings.values(), key=lambda each: -each.items_cp)


def _true_items(states: Mapping[str, State | None]) -> Iterator[Gear]:
    return map(true_item, items_from({int(pk): state for pk, state in states.items() if state}))
