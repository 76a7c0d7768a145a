"""The gear that a monster's entry lists, sized to it and in use."""

from dataclasses import replace

from characters.rules.book.bestiary import Creature
from characters.rules.book.creature_gear import PACK, read_gear
from characters.rules.book.rulebook import Rulebook
from characters.rules.spell_items import spell_item
from inventory.goods.catalogue import Catalogue
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear, Loadout
from inventory.goods.hands import in_two_hands, leaves_hand_free, slots_for
from inventory.goods.naming import fold, free_name
from inventory.goods.words import SLOTLESS

SHOTS = 20  # for a weapon whose entry lists no ammunition


def _free_slot(gear: Gear, items: list[Gear], catalogue: Catalogue, size: str) -> str | None:
    """Only the first weapon is drawn, and a shield stays slung beside a weapon for two hands."""
    taken = {each.slot: each for each in items if each.slot != SLOTLESS}
    slots = slots_for(gear, catalogue)
    if catalogue.type_of(gear).is_weapon:
        slots = slots[:1]
    if (weapon := taken.get("main-hand")) and in_two_hands(weapon, catalogue, size):
        slots = tuple(slot for slot in slots if slot != "off-hand" or leaves_hand_free(gear, catalogue))
    return next((slot for slot in slots if slot not in taken), None)


def listed_gear(book: Rulebook, creature: Creature, size: str) -> Loadout:
    catalogue = book.catalogue
    items: list[Gear] = []
    for entry in creature.gear:
        gear = read_gear(catalogue, entry, size)
        if gear.spell:
            gear = replace(spell_item(book, gear.type, gear.spell), quantity=gear.quantity, slot=PACK)
        gear.slot = None if gear.slot == PACK else gear.slot or _free_slot(gear, items, catalogue, size)
        items.append(gear)
        if gear.slot and gear.quantity > 1:
            items.append(replace(gear, slot=None, quantity=gear.quantity - 1))
            gear.quantity = 1
    for weapon in list(items):
        shot = catalogue.type_of(weapon).ammunition
        if shot in catalogue.types and all(gear.type != shot for gear in items):
            items.append(new_gear(catalogue, shot, weapon.size, quantity=SHOTS))
    for at, gear in enumerate(items):
        gear.name = free_name(gear.name, {fold(each.name) for each in items[:at]})
    return Loadout(items)
