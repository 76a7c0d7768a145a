"""What the store sells, and finding things in it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from inventory.goods import pricing, words
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear
from inventory.goods.naming import fold
from inventory.ruletables.cache import RuleCache, current_catalogue
from inventory.services.keepers import spell_source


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


def _load_shelves() -> Callable[[str], list[Ware]]:
    catalogue, source = current_catalogue(), spell_source()
    rows = [row for row in catalogue.types.values() if is_sold(row)]
    spell_items = [
        _ware(source.item(row.kind, key), row, catalogue)
        for row in rows
        if row.key in words.SPELL_ITEMS
        for key, _ in source.spells(row.kind)
    ]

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


_shelves = RuleCache(_load_shelves)


def wares(size: str = "medium") -> list[Ware]:
    """The whole store, made for a buyer of this size: plain things first, then by kind and name."""
    return _shelves()(size)


def search(found: list[Ware], query: str) -> list[Ware]:
    """Those with every word of the query, the closest names first."""
    query = fold(query)
    wanted = set(query.replace("'", "").replace(",", " ").split())
    for word in wanted:
        found = [ware for ware in found if word in ware.text]

    def distance(ware: Ware) -> tuple[bool, bool, bool, int]:
        whole_words = wanted <= set(ware.text.replace(",", "").split())
        return ware.name != query, ware.type.magic, not whole_words, len(ware.name)

    return sorted(found, key=distance) if wanted else found
