"""Items and coins. An unidentified item is written as the plain one that the players see."""

from dataclasses import dataclass, field

from characters.formats.foundry.words import SIZES, damage_type
from characters.formats.foundry.writer import Json, Writer
from characters.rules.book.names import name_in
from inventory.goods import nesting, qualities
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear, Loadout
from inventory.goods.money import counts
from inventory.goods.pricing import price_cp
from inventory.goods.qualities import ArmorValues
from inventory.goods.stacks import charges_left
from inventory.goods.unidentified import placeholder, worn_at
from inventory.goods.words import ARMOR_CATEGORIES, SPELL_ITEMS

_ARMOR = {
    "light": "lightArmor", "medium": "mediumArmor", "heavy": "heavyArmor",
    "buckler": "other", "shield": "lightShield", "tower": "towerShield",
}  # fmt: skip
_SLOTS = {
    "helmet": "head", "chestpiece": "body", "eyes": "eyes", "neck": "neck", "shoulders": "shoulders",
    "vest": "chest", "waist": "belt", "arms": "wrists", "hands": "hands", "ring": "ring", "feet": "feet",
}  # fmt: skip
_EFFORTS = {"light": "light", "one-handed": "1h", "two-handed": "2h"}
_LOOT = {"ammunition": "ammo", "trade-good": "tradeGoods", "gem": "tradeGoods", "art": "tradeGoods"}
_COINS_A_POUND = 50


@dataclass
class Carried:
    """What D35E will find on the actor."""

    weight_lb: float = 0
    worn: dict[str, ArmorValues] = field(default_factory=dict)  # armor and shield, by the item's name


def _armor(gear: Gear, catalogue: Catalogue) -> Json:
    values, magic = qualities.armor_values(gear, catalogue), qualities.enhancement(gear, catalogue)
    kind = "armor" if values.category in ARMOR_CATEGORIES else "shield"
    masterwork = qualities.is_masterwork(gear, catalogue)
    is_heavy_shield = values.category == "shield" and catalogue.type_of(gear).armor_bonus > 1
    return {
        "equipmentType": kind,
        "equipmentSubtype": "heavyShield" if is_heavy_shield else _ARMOR[values.category],
        "slot": kind,
        "masterwork": masterwork,
        "armor": {
            "value": values.bonus - magic,
            "enh": magic,
            "dex": values.max_dex,
            "acp": masterwork - values.check_penalty,  # D35E takes 1 off for masterwork
        },
        "spellFailure": values.spell_failure,
    }


def _weapon(gear: Gear, catalogue: Catalogue) -> Json:
    row = catalogue.type_of(gear)
    return {
        "weaponType": row.weapon_group or "simple",
        "weaponSubtype": "ranged" if "ranged" in row.traits else _EFFORTS.get(row.effort, "1h"),
        "masterwork": qualities.is_masterwork(gear, catalogue),
        "enh": qualities.enhancement(gear, catalogue),
        "weaponData": {
            "damageRoll": gear.damage or row.damage,
            "damageType": damage_type(row.damage_type),
            "critRange": row.threat,
            "critMult": row.multiplier,
            "range": row.range_ft or None,
            "size": SIZES[gear.size],
        },
    }


def _kind(gear: Gear, place: str, catalogue: Catalogue, holds_things: bool) -> tuple[str, Json]:
    row = catalogue.type_of(gear)
    if row.armor_category in _ARMOR and row.kind != "helmet":
        return "equipment", _armor(gear, catalogue)
    if row.is_weapon:
        return "weapon", _weapon(gear, catalogue)
    if holds_things or row.capacity_lb:
        return "loot", {"subType": "container", "capacity": qualities.capacity_lb(gear, catalogue)}
    charges = charges_left(gear, catalogue)
    if row.kind in SPELL_ITEMS or (row.consumable and not gear.slot):
        uses = {"value": charges, "max": row.charges, "per": "charges"} if row.charges else {"per": "single"}
        return "consumable", {"consumableType": row.kind if row.kind in SPELL_ITEMS else "misc", "uses": uses}
    if place or gear.slot:
        slot = _SLOTS.get(place, "slotless")
        return "equipment", {"equipmentType": "misc", "equipmentSubtype": "wondrous", "slot": slot}
    return "loot", {"subType": _LOOT.get(row.kind, "gear")}


def _description(writer: Writer, gear: Gear) -> list[str]:
    catalogue = writer.book.catalogue
    charges = charges_left(gear, catalogue)
    return [
        catalogue.type_of(gear).summary,
        *(f"{row.name}: {row.summary}" for row in qualities.ability_rows(gear, catalogue)),
        "" if charges is None else f"Charges left: {charges}",
        ", ".join(name_in(writer.book.spells, key) for key in gear.spells),
        gear.notes,
    ]


def add_gear(writer: Writer, loadout: Loadout) -> Carried:
    body, catalogue = writer.body, writer.book.catalogue
    # In most other shapes, gear neither works nor weighs.
    melded = body.melded or body.standing.nature.form == "animal"
    working = {id(gear) for gear in body.outfit.in_use}
    in_use = {at for at, gear in enumerate(body.loadout.items) if id(gear) in working}
    weightless = nesting.within(loadout.items, lambda bag: qualities.hides_weight(bag, catalogue))
    containers = {gear.inside for gear in loadout.items}
    coins_weigh = loadout.coins_weigh and not melded
    writer.put("currency" if coins_weigh else "altCurrency", counts(loadout.purse))
    carried, items = Carried(loadout.purse.count / _COINS_A_POUND if coins_weigh else 0), []
    for at, held in enumerate(loadout.items):
        gear = placeholder(held)
        kind, fields = _kind(gear, worn_at(held, catalogue), catalogue, at in containers)
        fields |= {
            "quantity": gear.quantity,
            "weight": round(qualities.weight_lb(gear, catalogue) / gear.quantity, 4),
            "price": price_cp(held, catalogue) / gear.quantity / 100,
            "hp": {"max": qualities.max_hp(gear, catalogue), "value": qualities.hp_left(gear, catalogue)},
            "hardness": qualities.hardness(gear, catalogue),
            "carried": catalogue.type_of(gear).carried and not melded,
            "containerId": "none",
        }
        if fields.get("subType") == "container":
            fields["bagOfHoldingLike"] = at in weightless or qualities.hides_weight(gear, catalogue)
        if kind in ("weapon", "equipment"):
            fields["equipped"] = at in in_use
        items.append(writer.add_item(kind, gear.name, fields, *_description(writer, gear)))
        if fields.get("equipped"):
            writer.own(items[-1], "item", gear.name)
            if "armor" in fields:
                carried.worn[gear.name] = qualities.armor_values(gear, catalogue)
    for gear, item in zip(loadout.items, items, strict=True):
        fields = item["system"]
        if gear.inside is not None:
            bag = items[gear.inside]
            fields |= {
                "containerId": bag["_id"],
                "container": bag["name"],
                "carried": bag["system"]["carried"],
            }
            fields["containerWeightless"] = bag["system"].get("bagOfHoldingLike", False)
        if fields["carried"] and not fields.get("containerWeightless"):
            carried.weight_lb += fields["weight"] * gear.quantity
    return carried
