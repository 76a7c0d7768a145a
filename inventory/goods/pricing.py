"""What a stack of items costs new, is worth now, costs to mend and sells for, in copper."""

from inventory.goods import qualities, words
from inventory.goods.catalogue import Catalogue, ItemType, Material
from inventory.goods.gear import Gear, Loadout

MASTERWORK_WEAPON_CP = 300_00
MASTERWORK_ARMOR_CP = 150_00
# Multiplied by the square of the total bonus.
MAGIC_WEAPON_CP = 2000_00
MAGIC_ARMOR_CP = 1000_00
# Masterwork and magic cost as much for this much ammunition as for one weapon.
AMMUNITION_LOT = 50


def price_cp(gear: Gear, catalogue: Catalogue) -> int:
    """New: undamaged and fully charged. What is unidentified has no price, so no total gives it away."""
    if gear.secret:
        return 0
    item = catalogue.type_of(gear)
    if item.kind in words.SPELL_ITEMS and gear.price_cp is None:
        return _spell_item_cp(gear, item) * gear.quantity
    as_listed = gear.price_cp is None and gear.size == "medium"
    bundle = item.price_cp if as_listed else _plain_bundle_cp(gear, item, catalogue)
    improved = gear.masterwork or gear.enhancement or gear.material or gear.abilities or gear.other_end
    if improved and (item.kind in words.ARMS or item.kind == "helmet" or item.is_weapon):
        bundle += _improvements_cp(gear, item, bundle, catalogue)
    if gear.strength_rating > item.strength_rating:
        bundle += (gear.strength_rating - item.strength_rating) * item.rating_price_cp
    return (bundle + gear.pages * item.page_cp) * gear.quantity // item.bundle


def value_cp(gear: Gear, catalogue: Catalogue) -> int:
    if gear.hp is None and gear.charges is None:
        return price_cp(gear, catalogue)
    return _worth_cp(gear, catalogue, qualities.hp_left(gear, catalogue), qualities.max_hp(gear, catalogue))


def wealth_cp(loadout: Loadout, catalogue: Catalogue) -> int:
    """Coins, and every item at its current value."""
    return loadout.purse.total_cp + sum(value_cp(gear, catalogue) for gear in loadout.items)


def repair_cp(gear: Gear, catalogue: Catalogue) -> int:
    """A quarter of the value lost to damage, rounded up. Spent charges are not damage."""
    if gear.hp is None:
        return 0
    lost = _worth_cp(gear, catalogue, 1, 1) - value_cp(gear, catalogue)
    return (lost + 3) // 4


def sale_cp(gear: Gear, catalogue: Catalogue) -> int:
    value = value_cp(gear, catalogue)
    return value if catalogue.type_of(gear).kind in words.SOLD_AT_FULL_VALUE else value // 2


def _worth_cp(gear: Gear, catalogue: Catalogue, hp: int, full_hp: int) -> int:
    item = catalogue.type_of(gear)
    price = price_cp(gear, catalogue)
    if gear.charges is None or not item.charges:
        return price * hp // full_hp
    left = max(0, min(gear.charges, item.charges))
    lasting = min(price, item.spent_price_cp * gear.quantity)
    # One division, so that the value is rounded down only once.
    return (lasting * item.charges + (price - lasting) * left) * hp // (item.charges * full_hp)


def _spell_item_cp(gear: Gear, item: ItemType) -> int:
    half_levels = gear.spell_level * 2 or 1  # a 0-level spell counts as half a level
    castings = item.charges or 1
    return item.price_cp * half_levels * gear.caster_level // 2 + gear.component_cost_cp * castings


def _plain_bundle_cp(gear: Gear, item: ItemType, catalogue: Catalogue) -> int:
    if gear.price_cp is not None:
        return gear.price_cp * item.bundle
    percent = qualities.PRICE_PERCENT.get(gear.size, 100)
    if percent == 100 or item.kind not in words.ARMS:
        return item.price_cp
    # A Large one costs double, but the craft and magic in a specific item cost the same at any size.
    plain = catalogue.type_of(item.counts_as) if item.masterwork or item.magic else item
    return item.price_cp + plain.price_cp * item.bundle * (percent - 100) // (100 * plain.bundle)


def _improvements_cp(gear: Gear, item: ItemType, plain_cp: int, catalogue: Catalogue) -> int:
    """What masterwork, material and magic add to one bundle. Each end is priced like a weapon."""
    ends = qualities.ends(gear, catalogue)
    needs_masterwork = not item.masterwork and qualities.is_masterwork(gear, catalogue)
    masterwork_cp = MASTERWORK_ARMOR_CP if _protects(item) else MASTERWORK_WEAPON_CP
    material_cp = craft_cp = 0
    for end in ends:
        stuff = qualities.added_material(end, catalogue)
        if stuff:
            material_cp += plain_cp * (stuff.base_price_percent - 100) // (100 * len(ends))
            material_cp += _material_cp(stuff, gear, item, len(ends))
        if needs_masterwork and not (stuff and stuff.masterwork_included):
            craft_cp += masterwork_cp * (stuff.masterwork_price_percent if stuff else 100) // 100
        craft_cp += _magic_cp(end, item, catalogue)
    return material_cp + craft_cp * item.bundle // (AMMUNITION_LOT if qualities.is_ammunition(item) else 1)


def _material_cp(stuff: Material, gear: Gear, item: ItemType, ends: int) -> int:
    """For one end of each piece in a bundle."""
    if qualities.is_ammunition(item):
        listed = stuff.ammunition_cp
    elif item.kind == "shield":
        listed = stuff.shield_cp
    elif item.kind == "armor":
        by_category = {"medium": stuff.medium_armor_cp, "heavy": stuff.heavy_armor_cp}
        listed = by_category.get(item.armor_category, stuff.light_armor_cp)
    elif ends > 1 or item.effort == "one-handed":
        listed = stuff.one_handed_cp
    else:
        listed = stuff.two_handed_cp if item.effort == "two-handed" else stuff.light_weapon_cp
    if listed:
        return listed * item.bundle
    thousandths_lb = round(qualities.plain_weight_lb(gear, item) * item.bundle * 1000)
    return stuff.per_pound_cp * thousandths_lb // (1000 * ends)


def _magic_cp(end: Gear, item: ItemType, catalogue: Catalogue) -> int:
    """What was added beyond the magic that the type's price includes."""
    if not (end.enhancement or end.abilities):
        return 0
    added = qualities.added_abilities(end, catalogue)
    built_in = sum(catalogue.abilities[key].bonus for key in item.abilities if key in catalogue.abilities)
    before = item.enhancement + built_in
    after = qualities.enhancement(end, catalogue) + built_in + sum(ability.bonus for ability in added)
    price = (after**2 - before**2) * (MAGIC_ARMOR_CP if _protects(item) else MAGIC_WEAPON_CP)
    stuff = catalogue.materials.get(qualities.material(end, catalogue))
    if stuff and after and not before:
        price += stuff.enchanting_cp
    return price + sum(ability.price_cp for ability in added)


def _protects(item: ItemType) -> bool:
    return item.kind in ("armor", "shield", "helmet")
