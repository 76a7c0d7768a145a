"""Makes a loadout of a gear list, with in use what its owner would have in use."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from characters.formats.written.gear import Reading
from characters.formats.written.names import Names
from characters.rules.book.rulebook import Rulebook
from characters.rules.levels.proficiency import can_wear, can_wield
from inventory.goods.gear import Gear, Loadout
from inventory.goods.hands import fits, in_two_hands, leaves_hand_free, slots_for
from inventory.goods.money import add
from inventory.goods.qualities import armor_values, is_ammunition
from inventory.goods.settling import settle
from inventory.goods.words import SLOTLESS

HANDS = ("main-hand", "off-hand")


def free_slot(book: Rulebook, gear: Gear, items: Sequence[Gear], size: str, off_hand: bool = False) -> str:
    """Where it can be equipped without putting another of the items away, or ""."""
    catalogue = book.catalogue
    taken = {each.slot: each for each in items if each.slot and each.slot != SLOTLESS and each is not gear}
    main, off = (taken.get(hand) for hand in HANDS)
    slots = [slot for slot in slots_for(gear, catalogue) if slot not in taken]
    if off_hand or (main and in_two_hands(main, catalogue, size)):
        slots = [slot for slot in slots if slot != "main-hand"]
    if main and in_two_hands(main, catalogue, size) and not leaves_hand_free(gear, catalogue):
        slots = [slot for slot in slots if slot != "off-hand"]
    if in_two_hands(gear, catalogue, size) and (main or (off and not leaves_hand_free(off, catalogue))):
        return ""
    return slots[0] if slots and fits(gear, catalogue, size) else ""


def _usual_slot(
    book: Rulebook, gear: Gear, items: Sequence[Gear], size: str, trained: Collection[str]
) -> str:
    """Worn things are worn, and one weapon is held, if their owner is trained for them."""
    item, slot = book.catalogue.type_of(gear), free_slot(book, gear, items, size)
    if item.kind in ("armor", "shield"):
        return slot if can_wear(armor_values(gear, book.catalogue).category, frozenset(trained)) else ""
    if slot in HANDS:
        wieldable = item.is_weapon and not is_ammunition(item) and slot == "main-hand"
        two_hands = in_two_hands(gear, book.catalogue, size)
        return slot if wieldable and can_wield(item, frozenset(trained), two_hands) else ""
    return slot


def add_readings(
    book: Rulebook, loadout: Loadout, readings: Sequence[Reading], size: str, proficiencies: Collection[str]
) -> Loadout:
    """A copy with the items and coins added. What an entry says about its place comes first."""
    items, purse = [replace(gear) for gear in loadout.items], loadout.purse
    added = [(reading, replace(reading.gear)) for reading in readings if reading.gear]
    for reading in readings:
        purse = add(purse, reading.coins)
    items += [gear for _, gear in added]
    holders = {
        str(at): gear.name for at, gear in enumerate(items) if book.catalogue.type_of(gear).capacity_lb
    }
    containers = Names(holders)
    for reading, gear in sorted(added, key=lambda each: not each[0].place):
        gear.two_handed = reading.place == "two hands"
        if reading.container and (found := containers.match(reading.container, partly=True).key):
            gear.inside = int(found)
        elif reading.container:
            gear.notes = ", ".join(filter(None, (gear.notes, f"in {reading.container}")))
        elif not reading.place:
            gear.slot = _usual_slot(book, gear, items, size, proficiencies) or None
        elif reading.place != "pack":
            gear.slot = free_slot(book, gear, items, size, reading.place == "off hand") or None
        if gear.slot and gear.quantity > 1 and not is_ammunition(book.catalogue.type_of(gear)):
            items.append(replace(gear, slot=None, quantity=gear.quantity - 1))
            gear.quantity = 1
    return settle(replace(loadout, items=items, purse=purse))[0]
