"""What the store sells, and finding things in it."""

from collections.abc import Callable

from inventory.goods import words
from inventory.goods.naming import fold
from inventory.goods.wares import Ware as Ware
from inventory.goods.wares import is_sold as is_sold
from inventory.goods.wares import stock_shelves
from inventory.ruletables.cache import RuleCache, current_catalogue
from inventory.services.keepers import spell_source


def _load_shelves() -> Callable[[str], list[Ware]]:
    source = spell_source()
    spell_items = (
        source.item(kind, key) for kind in sorted(words.SPELL_ITEMS) for key, _ in source.spells(kind)
    )
    return stock_shelves(current_catalogue(), spell_items)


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
