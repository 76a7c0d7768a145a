"""Who can use which weapon and armor."""

from collections.abc import Collection

from inventory.goods.catalogue import ItemType

# A set of proficiencies holds groups ("martial"), weapon keys, and familiar weapons under this prefix.
FAMILIAR = "familiar:"
ARMOR_PROFICIENCY = {
    "light": "light-armor",
    "medium": "medium-armor",
    "heavy": "heavy-armor",
    "buckler": "shields",
    "shield": "shields",
    "tower": "tower-shields",
}


def can_wield(weapon: ItemType, proficiencies: Collection[str], two_hands: bool = False) -> bool:
    key = weapon.counts_as or weapon.key
    # Everyone can use a fist, and a created weapon has no group to be trained in.
    if not weapon.weapon_group or ("unarmed" in weapon.traits and not weapon.worn_at):
        return True
    if key in proficiencies or weapon.weapon_group in proficiencies:
        return True
    as_martial = FAMILIAR + key in proficiencies or (two_hands and "martial-in-two-hands" in weapon.traits)
    return as_martial and "martial" in proficiencies


def can_wear(category: str, proficiencies: Collection[str]) -> bool:
    """`category` is an armor's or a shield's; anything else needs no training."""
    return category not in ARMOR_PROFICIENCY or ARMOR_PROFICIENCY[category] in proficiencies
