"""Everything that can be bought, as the store shelves it and hoards draw on it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from inventory.goods import pricing, words
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear
from inventory.goods.naming import fold


@dataclass(frozen=True, slots=True)
class Ware:
    gear: Gear  # one bundle; shared between requests, so copy it before changing it
    type: ItemType
    price_cp: int
    name: str  # folded
    text: str  # all that a search looks at


def is_sold(row: ItemType) -> bool:
    """A potion, scroll or wand is sold only with a spell in it, so its bare row is not marked for sale."""
    return not row.retired and (row.for_sale or row.key in words.SPELL_ITEMS)


def _ware(gear: Gear, row: ItemType, catalogue: Catalogue) -> Ware:
    name = fold(gear.name)
    also = [row.kind, row.weapon_group, "container" if row.capacity_lb else ""]
    return Ware(gear, row, pricing.price_cp(gear, catalogue), name, " ".join([name, *also]).replace("'", ""))


def stock_shelves(catalogue: Catalogue, with_spells: Iterable[Gear]) -> Callable[[str], list[Ware]]:
    """Gives the wares for a buyer's size. `with_spells` are the potions, scrolls and wands."""
    rows = [row for row in catalogue.types.values() if is_sold(row)]
    typed = ((gear, catalogue.types.get(gear.type)) for gear in with_spells)
    spell_items = [_ware(gear, row, catalogue) for gear, row in typed if row and is_sold(row)]

    @cache
    def shelves(size: str) -> list[Ware]:
        sized = [
            _ware(new_gear(catalogue, row.key, size, quantity=row.bundle), row, catalogue)
            for row in rows
            if row.key not in words.SPELL_ITEMS
        ]
        order = {kind: place for place, kind in enumerate(words.KINDS)}
        return sorted(
            sized + spell_items, key=lambda ware: (ware.type.magic, order[ware.type.kind], ware.name)
        )

    return shelves
