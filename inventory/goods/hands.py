"""Where an item can be equipped, and how many hands it takes."""

from inventory.goods import words
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear
from inventory.goods.qualities import SIZE_STEPS, ability_rows
from inventory.goods.unidentified import worn_at

CHOICE_OF_SLOTS = {"": (), "held": ("main-hand", "off-hand"), "ring": ("ring-1", "ring-2")}


def slots_for(gear: Gear, catalogue: Catalogue) -> tuple[str, ...]:
    """The slots that take it, the usual one first; none if it is never equipped."""
    place = worn_at(gear, catalogue)
    return CHOICE_OF_SLOTS.get(place, (place,))


def effort_for(gear: Gear, catalogue: Catalogue, wielder_size: str) -> str:
    """Light, one-handed or two-handed for this wielder; empty if they cannot fight with it."""
    item = catalogue.type_of(gear)
    if item.effort not in words.EFFORTS:
        return ""
    step = words.EFFORTS.index(item.effort) + SIZE_STEPS.get(gear.size, 0) - SIZE_STEPS.get(wielder_size, 0)
    if not 0 <= step < len(words.EFFORTS):
        return ""
    return "two-handed" if "bow" in item.traits else words.EFFORTS[step]


def fits(gear: Gear, catalogue: Catalogue, size: str) -> bool:
    """Whether someone of this size can equip it at all. Most things fit anyone."""
    item = catalogue.type_of(gear)
    if item.kind in ("armor", "shield"):
        return gear.size == size
    return not item.is_weapon or bool(effort_for(gear, catalogue, size))


def in_two_hands(gear: Gear, catalogue: Catalogue, wielder_size: str) -> bool:
    item = catalogue.type_of(gear)
    if not item.is_weapon:
        return False
    effort = effort_for(gear, catalogue, wielder_size)
    if gear.one_handed and "crossbow" in item.traits:
        return False
    gripped = gear.two_handed and effort == "one-handed" and "ranged" not in item.traits
    return gripped or effort == "two-handed"


def leaves_hand_free(gear: Gear, catalogue: Catalogue) -> bool:
    """Whether it can stay in the off-hand slot beside a weapon held in two hands."""
    if catalogue.type_of(gear).armor_category == "buckler":
        return True
    return any(ability.frees_hand for ability in ability_rows(gear, catalogue))
