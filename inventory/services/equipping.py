"""Putting items on and taking them off."""

from inventory.goods import hands
from inventory.goods.owned import Owned
from inventory.goods.words import SLOTLESS
from inventory.services.moving import rejoin, split_off
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal, Stale

MAIN, OFF = "main-hand", "off-hand"
SLOT_NAMES = {
    "main-hand": "Main hand", "off-hand": "Off hand", "helmet": "Helmet", "chestpiece": "Chestpiece",
    "eyes": "Eyes", "neck": "Neck", "shoulders": "Shoulders", "vest": "Vest", "waist": "Waist",
    "arms": "Arms", "hands": "Hands", "ring-1": "First ring", "ring-2": "Second ring", "feet": "Feet",
    SLOTLESS: "No slot",
}  # fmt: skip
PLACES = {
    MAIN: "in the main hand",
    OFF: "in the off hand",
    "ring-1": "on the first finger",
    "ring-2": "on the second finger",
}


def equip(pack: Pack, item: Owned, slot: str | None = None) -> None:
    """Without a slot, the usual one. Also moves an equipped item to the other hand or finger."""
    size = _check_wearable(pack, item)
    if item.slot and slot in (None, item.slot):
        raise Stale(f"{item.name} is already equipped.")
    if slot and slot not in hands.slots_for(item, pack.catalogue):
        raise Refusal(f"{item.name} does not go there.")
    place = f" {PLACES[slot]}" if slot in PLACES else ""
    slot = slot or _usual_slot(pack, item)
    if not item.slot and not pack.contents(item):
        item = split_off(pack, item, 1)
    # A remembered two-handed grip does not push anything out of the off hand.
    if slot == OFF or _off_hand_user(pack):
        item.two_handed = False
    if slot == OFF and _can_shoot_in_one_hand(pack, item):
        item.one_handed = True
    if hands.in_two_hands(item, pack.catalogue, size):
        if slot == OFF:
            raise Refusal(f"{item.name} takes both hands.")
        place = " in two hands"
    pack.gained = item.container is not None  # what leaves a bag of holding weighs again
    item.slot = item.container = None
    displaced = [pack.in_slot(slot) if slot != SLOTLESS else None]
    regripped = None
    if hands.in_two_hands(item, pack.catalogue, size):
        displaced.append(_off_hand_user(pack))
    elif (
        slot == OFF
        and not hands.leaves_hand_free(item, pack.catalogue)
        and (weapon := _two_handed_weapon(pack))
    ):
        if can_switch_grip(pack, weapon) and not _can_shoot_in_one_hand(pack, weapon):
            weapon.two_handed, regripped = False, weapon
        else:
            displaced.append(weapon)
    item.slot = slot
    _send_to_pack(pack, f"Equipped {item.name}{place}", [old for old in displaced if old])
    if regripped:
        pack.say(f"{regripped.name} is now held in one hand.")


def unequip(pack: Pack, item: Owned) -> None:
    if not item.slot:
        raise Stale(f"{item.name} is already in the pack.")
    item.slot = None
    pack.say(f"Unequipped {item.name}.")
    if not item.hold:
        rejoin(pack, item)


def set_grip(pack: Pack, item: Owned, *, two_handed: bool) -> None:
    if not can_switch_grip(pack, item):
        raise Refusal(
            "Only a one-handed melee weapon or a large crossbow in the main hand can change its grip."
        )
    grip = "two hands" if two_handed else "one hand"
    if is_in_two_hands(pack, item) == two_handed:
        raise Stale(f"{item.name} is already held in {grip}.")
    if _can_shoot_in_one_hand(pack, item):
        item.one_handed = not two_handed
    else:
        item.two_handed = two_handed
    other = _off_hand_user(pack) if two_handed else None
    _send_to_pack(pack, f"{item.name} is now held in {grip}", [other] if other else [])


def can_switch_grip(pack: Pack, item: Owned) -> bool:
    row = pack.type_of(item)
    if item.slot == MAIN and _can_shoot_in_one_hand(pack, item):
        return True
    if item.slot != MAIN or not row.is_weapon or "ranged" in row.traits:
        return False
    return hands.effort_for(item, pack.catalogue, pack.keeper.size or "") == "one-handed"


def is_in_two_hands(pack: Pack, item: Owned) -> bool:
    return hands.in_two_hands(item, pack.catalogue, pack.keeper.size or "")


def _can_shoot_in_one_hand(pack: Pack, item: Owned) -> bool:
    is_large = hands.effort_for(item, pack.catalogue, pack.keeper.size or "") == "two-handed"
    return is_large and "crossbow" in pack.type_of(item).traits and pack.keeper.shoots_in_one_hand(item)


def off_hand_is_free(pack: Pack) -> bool:
    return not pack.in_slot(OFF) and not _two_handed_weapon(pack)


def _check_wearable(pack: Pack, item: Owned) -> str:
    """Returns the wearer's size."""
    size, row = pack.keeper.size, pack.type_of(item)
    if size is None:
        raise Refusal("Only a character can equip things.")
    if item.broken:
        raise Refusal(f"{item.name} is broken. Repair it first.")
    pack.check_in_reach(item)
    if not hands.slots_for(item, pack.catalogue):
        raise Refusal(f"{item.name} is not something to wear or hold.")
    if not hands.fits(item, pack.catalogue, size):
        sizes = f"{item.name} is made for a {item.size.title()} creature, and {pack.name} is {size.title()}"
        raise Refusal(f"{sizes}: it {'cannot be wielded' if row.is_weapon else 'does not fit'}.")
    return size


def _usual_slot(pack: Pack, item: Owned) -> str:
    """A weapon takes the main hand. Anything else with a choice looks for a free hand or finger first."""
    first, *others = hands.slots_for(item, pack.catalogue)
    if not others or pack.type_of(item).is_weapon or not pack.in_slot(first):
        return first
    is_free = off_hand_is_free(pack) if others[0] == OFF else not pack.in_slot(others[0])
    return others[0] if is_free else first


def _send_to_pack(pack: Pack, sentence: str, displaced: list[Owned]) -> None:
    names = " and ".join(old.name for old in displaced)
    pack.say(f"{sentence}; {names} went to the pack." if displaced else f"{sentence}.")
    for old in displaced:
        old.slot = None
        if not old.hold:
            rejoin(pack, old)


def _off_hand_user(pack: Pack) -> Owned | None:
    """A buckler is strapped to the arm, and leaves the hand free."""
    item = pack.in_slot(OFF)
    return None if item is None or hands.leaves_hand_free(item, pack.catalogue) else item


def _two_handed_weapon(pack: Pack) -> Owned | None:
    item = pack.in_slot(MAIN)
    return item if item and is_in_two_hands(pack, item) else None
