from collections.abc import Mapping

from characters.formats.wording import pounds
from characters.reference.entry import Entry, Filter, Section, facts, links, names, rows_of
from characters.rules.book.describe import describe_effects
from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from inventory.goods import qualities, words
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import new_gear
from inventory.goods.money import format_cp


def _price(item: ItemType) -> str:
    if item.kind in words.SPELL_ITEMS:
        return f"{format_cp(item.price_cp)} × spell level × caster level"
    if not item.price_cp:
        return ""
    return f"{format_cp(item.price_cp)} for {item.bundle}" if item.bundle > 1 else format_cp(item.price_cp)


def _weight(item: ItemType) -> str:
    return pounds(item.weight_lb) if item.weight_lb else ""


def _damage(item: ItemType) -> str:
    return "/".join(dice for dice in (item.damage, item.other_damage) if dice)


def _critical(item: ItemType) -> str:
    if not item.damage:
        return ""
    threat = f"{item.threat}–20/" if item.threat < 20 else ""
    other = f"/×{item.other_multiplier}" if item.other_multiplier else ""
    return f"{threat}×{item.multiplier}{other}"


def _armor_bonus(item: ItemType) -> str:
    return f"{item.armor_bonus + item.enhancement:+}" if item.armor_bonus else ""


def _cells(book: Rulebook, item: ItemType) -> list[str]:
    return [
        plain(item.kind).capitalize(),
        _price(item),
        f"{_damage(item)}, {_critical(item)}" if item.is_weapon and item.damage else "",
        f"{_armor_bonus(item)} AC" if item.armor_bonus else "",
        _weight(item),
        "House rule" * item.house_rule,
    ]


def _entry(book: Rulebook, item: ItemType) -> Entry:
    catalogue = book.catalogue
    new = new_gear(catalogue, item.key)
    small = "/".join(qualities.sized_dice(dice, "small") for dice in _damage(item).split("/"))
    handling = [item.weapon_group, "ranged" if "ranged" in item.traits else item.effort]
    traits = [words.WEAPON_TRAITS.get(key, key) for key in item.traits if key != "ranged"]
    rating = item.rating_price_cp
    effects = [*book.item_effects.get(item.key, ()), *book.material_effects.get(item.material, ())]
    effects += [effect for key in item.abilities for effect in book.ability_effects.get(key, ())]
    return Entry(
        facts=facts(
            ("Kind", plain(item.kind).capitalize() + " (a house rule)" * item.house_rule),
            ("Price", _price(item)),
            ("Weight", _weight(item)),
            ("Slot", plain(item.worn_at).capitalize()),
            ("Weapon", ", ".join(filter(None, handling)).capitalize()),
            ("Counts as", links("items", rows_of(catalogue.types, [item.counts_as]))),
            ("Damage", item.damage and f"{_damage(item)} ({small} if Small) {item.damage_type}"),
            ("Critical", _critical(item)),
            ("Range increment", f"{item.range_ft} ft." if item.range_ft else ""),
            ("Ammunition", links("items", rows_of(catalogue.types, [item.ammunition]))),
            ("Strength rating", f"{format_cp(rating)} a point" if rating else ""),
            ("Handling", "; ".join(traits)),
            ("Armor category", item.armor_category.capitalize()),
            ("Armor Class", _armor_bonus(item)),
            ("Maximum Dex bonus", "" if item.max_dex is None else f"{item.max_dex:+}"),
            ("Check penalty", str(item.check_penalty) if item.armor_category else ""),
            ("Spell failure", f"{item.spell_failure}%" if item.armor_category else ""),
            ("Enhancement", f"{item.enhancement:+}" if item.enhancement else "Masterwork" * item.masterwork),
            ("Material", names(catalogue.materials, [item.material])),
            ("Abilities", names(catalogue.abilities, item.abilities)),
            ("Holds", pounds(item.capacity_lb) if item.capacity_lb else ""),
            ("Charges", str(item.charges or "")),
            ("Spells", links("spells", rows_of(book.spells, item.spells))),
            ("Caster level", str(item.caster_level or "")),
            (
                "Hit points",
                f"{qualities.max_hp(new, catalogue)}, hardness {qualities.hardness(new, catalogue)}",
            ),
        ),
        effects=describe_effects(book, effects),
    )


def _filters(book: Rulebook) -> list[Filter]:
    used = {item.kind for item in book.catalogue.types.values() if item.key not in words.CREATED_TYPES}
    return [Filter("kind", "Kind", {kind: plain(kind).capitalize() for kind in words.KINDS if kind in used})]


def _narrow(book: Rulebook, items: list[ItemType], chosen: Mapping[str, str]) -> list[ItemType]:
    wanted = chosen.get("kind")
    return [item for item in items if item.key not in words.CREATED_TYPES and wanted in (None, item.kind)]


ITEMS = Section(
    key="items",
    blurb="Weapons, armor, goods and magic items, with prices.",
    table=lambda book: book.catalogue.types,
    cells=_cells,
    entry=_entry,
    filters=_filters,
    narrow=_narrow,
)
