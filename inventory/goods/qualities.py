"""What an item is like once its type, size, material and magic are put together."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from inventory.goods import nesting, words
from inventory.goods.catalogue import Catalogue, ItemAbility, ItemType, Material
from inventory.goods.dice import split_dice
from inventory.goods.gear import Gear, Loadout, WeaponEnd

COINS_A_POUND = 50
HP_PER_ENHANCEMENT = 10
HARDNESS_PER_ENHANCEMENT = 2
# The weight and price of arms, from the SRD's table of armor for unusual creatures.
SIZE_PERCENT = dict(zip(words.SIZES, (10, 10, 10, 50, 100, 200, 500, 800, 1200), strict=True))
PRICE_PERCENT = dict(zip(words.SIZES, (50, 50, 50, 100, 100, 200, 400, 800, 1600), strict=True))
SIZE_STEPS = {size: at - words.SIZES.index("medium") for at, size in enumerate(words.SIZES)}
SMALLER_DICE = {
    "1d2": "1", "1d3": "1d2", "1d4": "1d3", "1d6": "1d4", "1d8": "1d6", "1d10": "1d8",
    "1d12": "1d10", "2d4": "1d6", "2d6": "1d10", "2d8": "2d6", "2d10": "2d8",
}  # fmt: skip
LARGER_DICE = {
    "1": "1d2", "1d2": "1d3", "1d3": "1d4", "1d4": "1d6", "1d6": "1d8", "1d8": "2d6", "1d10": "2d8",
    "1d12": "3d6", "2d4": "2d6", "2d6": "3d6", "2d8": "3d8", "2d10": "4d8", "3d6": "4d6", "3d8": "4d8",
    "4d6": "6d6", "4d8": "6d8", "6d6": "8d6", "6d8": "8d8", "8d6": "12d6", "8d8": "12d8",
}  # fmt: skip
LIGHTER_CATEGORY = {"heavy": "medium", "medium": "light"}


class ArmorValues(NamedTuple):
    category: str
    bonus: int
    max_dex: int | None
    check_penalty: int
    spell_failure: int


def enhancement(gear: Gear, catalogue: Catalogue) -> int:
    return max(gear.enhancement, catalogue.type_of(gear).enhancement)


def strength_rating(gear: Gear, catalogue: Catalogue) -> int:
    return max(gear.strength_rating, catalogue.type_of(gear).strength_rating)


def abilities(gear: Gear, catalogue: Catalogue) -> tuple[str, ...]:
    built_in = catalogue.type_of(gear).abilities
    return tuple(dict.fromkeys((*built_in, *gear.abilities))) if gear.abilities else built_in


def ability_rows(gear: Gear, catalogue: Catalogue) -> list[ItemAbility]:
    return [catalogue.abilities[key] for key in abilities(gear, catalogue) if key in catalogue.abilities]


def range_ft(gear: Gear, catalogue: Catalogue) -> int:
    """The range increment; 0 for a weapon that is neither shot nor thrown."""
    given = (ability.range_ft for ability in ability_rows(gear, catalogue))
    return catalogue.type_of(gear).range_ft or max(given, default=0)


def added_abilities(gear: Gear, catalogue: Catalogue) -> list[ItemAbility]:
    """Those that the type's own price and weight do not include. Unknown keys add nothing."""
    if not gear.abilities:
        return []
    built_in = catalogue.type_of(gear).abilities
    keys = (key for key in dict.fromkeys(gear.abilities) if key not in built_in)
    return [catalogue.abilities[key] for key in keys if key in catalogue.abilities]


def material(gear: Gear, catalogue: Catalogue) -> str:
    return catalogue.type_of(gear).material or gear.material or ""


def added_material(gear: Gear, catalogue: Catalogue) -> Material | None:
    """The material, unless the type's own numbers already include one."""
    if not gear.material or catalogue.type_of(gear).material:
        return None
    return catalogue.materials.get(gear.material)


def made_of(gear: Gear, catalogue: Catalogue) -> str:
    return (added_material(gear, catalogue) or catalogue.type_of(gear)).made_of


def is_masterwork(gear: Gear, catalogue: Catalogue) -> bool:
    item = catalogue.type_of(gear)
    if gear.masterwork or gear.enhancement > 0 or item.masterwork or item.enhancement:
        return True
    stuff = added_material(gear, catalogue)
    if stuff and stuff.masterwork:
        return True
    # A double weapon is masterwork as a whole.
    end = gear.other_end
    if end is None:
        return False
    stuff = catalogue.materials.get(end.material or "")
    return end.masterwork or end.enhancement > 0 or bool(stuff and stuff.masterwork)


def second_end(gear: Gear) -> Gear:
    """A double weapon's other end. Unless described, it shares the material but not the magic."""
    end = gear.other_end or WeaponEnd(material=gear.material)
    return replace(
        gear,
        masterwork=end.masterwork or gear.masterwork or gear.enhancement > 0,
        enhancement=end.enhancement,
        material=end.material,
        abilities=end.abilities,
        other_end=None,
    )


def ends(gear: Gear, catalogue: Catalogue) -> tuple[Gear, ...]:
    """The parts that are made and enchanted separately: two for a double weapon."""
    return (gear, second_end(gear)) if "double" in catalogue.type_of(gear).traits else (gear,)


def is_consumed(item: ItemType) -> bool:
    # A tome works only once, but is kept equipped for the bonus that it gave.
    return item.consumable and item.worn_at != words.SLOTLESS


def is_ammunition(item: ItemType) -> bool:
    return item.kind == "ammunition" or "stacks-as-ammunition" in item.traits


def size_percent(item: ItemType, size: str) -> int:
    """How an item's weight and capacity compare with a Medium one's."""
    if size == "medium" or item.key in words.CREATED_TYPES:
        return 100
    if item.kind in words.ARMS or item.kind == "helmet":
        return SIZE_PERCENT.get(size, 100)
    return 25 if item.lighter_when_small and SIZE_STEPS.get(size, 0) < 0 else 100


def plain_weight_lb(gear: Gear, item: ItemType) -> float:
    """One piece at its size, before any special material."""
    if gear.weight_lb is not None:
        return gear.weight_lb
    percent = 100 if gear.size == "medium" else size_percent(item, gear.size)
    return item.weight_lb * percent / 100 / item.bundle


def weight_lb(gear: Gear, catalogue: Catalogue) -> float:
    """The whole stack, without anything that it contains."""
    item = catalogue.type_of(gear)
    weight = plain_weight_lb(gear, item)
    if gear.abilities:
        added = sum(ability.weight_lb for ability in added_abilities(gear, catalogue))
        weight += added * size_percent(item, gear.size) / 100
    if gear.material or gear.other_end:
        materials = [added_material(end, catalogue) for end in ends(gear, catalogue)]
        weight *= sum(stuff.weight_percent if stuff else 100 for stuff in materials) / len(materials) / 100
    weight *= gear.quantity
    return round(weight, 4) if weight % 1 else weight  # rounding a float is slow


def capacity_lb(gear: Gear, catalogue: Catalogue) -> float:
    item = catalogue.type_of(gear)
    return item.capacity_lb * size_percent(item, gear.size) / 100


def hides_weight(container: Gear, catalogue: Catalogue) -> bool:
    return catalogue.type_of(container).weightless_contents and not container.broken


def is_elsewhere(container: Gear, catalogue: Catalogue) -> bool:
    """What it holds is out of reach."""
    return catalogue.type_of(container).out_of_reach and not container.broken


def out_of_reach(items: Sequence[Gear], catalogue: Catalogue) -> set[int]:
    """The indexes of what was left behind."""
    return nesting.within(items, lambda container: is_elsewhere(container, catalogue))


def carried_weight(loadout: Loadout, catalogue: Catalogue) -> float:
    weight = loadout.purse.count / COINS_A_POUND if loadout.coins_weigh else 0.0
    hidden = nesting.within(loadout.items, lambda container: hides_weight(container, catalogue))
    for index, gear in enumerate(loadout.items):
        if index not in hidden and catalogue.type_of(gear).carried:
            weight += weight_lb(gear, catalogue)
    return round(weight, 4)


def weights_inside(items: Sequence[Gear], catalogue: Catalogue) -> dict[int, float]:
    """What each container holds, by its index."""
    held = nesting.sums_inside(
        items, lambda gear: weight_lb(gear, catalogue), lambda container: hides_weight(container, catalogue)
    )
    return {index: round(weight, 4) for index, weight in held.items()}


def max_hp(gear: Gear, catalogue: Catalogue) -> int:
    item = catalogue.type_of(gear)
    hp = gear.max_hp
    if hp is None:
        hp = item.hp
        if item.kind in ("weapon", "armor", "shield"):
            hp = hp * size_percent(item, gear.size) // 100
    if not (gear.material or gear.enhancement or gear.other_end or item.material or item.enhancement):
        return max(1, hp)
    if stuff := catalogue.materials.get(material(gear, catalogue)):
        hp += hp * stuff.extra_hp_thirds // 3
    return max(1, hp) + HP_PER_ENHANCEMENT * _best_enhancement(gear, catalogue)


def hp_left(gear: Gear, catalogue: Catalogue) -> int:
    full = max_hp(gear, catalogue)
    return full if gear.hp is None else max(0, min(gear.hp, full))


def hardness(gear: Gear, catalogue: Catalogue) -> int:
    stuff = catalogue.materials.get(material(gear, catalogue))
    base = stuff.hardness if stuff and stuff.hardness else catalogue.type_of(gear).hardness
    return base + HARDNESS_PER_ENHANCEMENT * _best_enhancement(gear, catalogue)


def _best_enhancement(gear: Gear, catalogue: Catalogue) -> int:
    return max(enhancement(gear, catalogue), gear.other_end.enhancement if gear.other_end else 0)


def armor_values(gear: Gear, catalogue: Catalogue) -> ArmorValues:
    item = catalogue.type_of(gear)
    category, max_dex, failure = item.armor_category, item.max_dex, item.spell_failure
    relief = int(not item.masterwork and is_masterwork(gear, catalogue))
    if stuff := added_material(gear, catalogue):
        relief = max(relief, stuff.check_penalty_change - item.masterwork)
        failure = max(0, failure + stuff.spell_failure_change)
        if max_dex is not None:
            max_dex += stuff.max_dex_change
        if stuff.lighter_category:
            category = LIGHTER_CATEGORY.get(category, category)
    own = item.armor_bonus // 2 if SIZE_STEPS.get(gear.size, 0) <= SIZE_STEPS["tiny"] else item.armor_bonus
    bonus = own + gear.defense + enhancement(gear, catalogue)
    return ArmorValues(category, bonus, max_dex, min(0, item.check_penalty + relief), failure)


def sized_dice(dice: str, size: str) -> str:
    """Medium damage dice at another size. Dice that the SRD's tables lack stay as they are."""
    return step_dice(dice, SIZE_STEPS.get(size, 0))


def damage_dice(gear: Gear, catalogue: Catalogue) -> str:
    """A weapon's or shield's own dice at its size, with spikes and the like."""
    item = catalogue.type_of(gear)
    if gear.damage or item.key in words.CREATED_TYPES:
        return gear.damage or item.damage
    larger = max((ability.damage_steps for ability in ability_rows(gear, catalogue)), default=0)
    return step_dice(item.damage, SIZE_STEPS.get(gear.size, 0) + larger)


def step_dice(dice: str, steps: int) -> str:
    dice, plus = split_dice(dice)
    table = LARGER_DICE if steps > 0 else SMALLER_DICE
    for _ in range(abs(steps)):
        dice = table.get(dice, dice)
    return f"{dice}{plus:+d}" if plus else dice
