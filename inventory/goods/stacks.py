"""Which items share a stack, and how a stack is spoken of."""

from inventory.goods import qualities, words
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear
from inventory.goods.naming import fold, stem
from inventory.goods.owned import write_details
from inventory.goods.phrases import decimal

LARGEST_STACK = 1_000_000


def label(gear: Gear, quantity: int | None = None) -> str:
    """Such as "Dagger" or "Torch ×3"."""
    quantity = quantity or gear.quantity
    return gear.name if quantity == 1 else f"{gear.name} ×{quantity:,}"


def pounds(weight_lb: float) -> str:
    return f"{decimal(weight_lb)} lb"


def is_damaged(gear: Gear, catalogue: Catalogue) -> bool:
    return gear.hp is not None and gear.hp < qualities.max_hp(gear, catalogue)


def charges_left(gear: Gear, catalogue: Catalogue) -> int | None:
    """None if it has no charges at all."""
    full = catalogue.type_of(gear).charges
    return (full or None) if gear.charges is None else gear.charges


def size_matters(gear: Gear, catalogue: Catalogue) -> bool:
    row = catalogue.type_of(gear)
    return row.kind in words.ARMS or row.is_weapon or qualities.size_percent(row, "small") != 100


def size_name(gear: Gear) -> str:
    """A bare "Medium" would read as a category of armor."""
    return f"{gear.size.title()} size"


def alike(one: Gear, other: Gear, catalogue: Catalogue) -> bool:
    """Undamaged catalogue items that differ in nothing but the number given to tell them apart."""
    is_created = one.type in words.CREATED_TYPES and not one.secret
    if one.type != other.type or is_created or not catalogue.knows(one):
        return False
    if is_damaged(one, catalogue) or is_damaged(other, catalogue):
        return False
    return _make(one, catalogue) == _make(other, catalogue)


def _make(gear: Gear, catalogue: Catalogue) -> dict[str, object]:
    return write_details(gear) | {
        "name": fold(stem(gear.name)),
        "size": gear.size if size_matters(gear, catalogue) else None,
        "charges": charges_left(gear, catalogue),
        "generated": None,
        "two_handed": None,
        "one_handed": None,
    }
