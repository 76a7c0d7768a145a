"""Making an item from a type: its name, and whether the rules allow what was asked for."""

from typing import Any

from inventory.goods import qualities, words
from inventory.goods.catalogue import Catalogue, ItemAbility, ItemType, Material
from inventory.goods.gear import Gear

MAX_ENHANCEMENT = 5
MAX_TOTAL_BONUS = 10


def new_gear(catalogue: Catalogue, type_key: str, size: str = "medium", **fields: Any) -> Gear:
    """`fields` are those of Gear. Without a name, it is named for what it is."""
    if "abilities" in fields:
        fields["abilities"] = tuple(fields["abilities"])
    item = catalogue.type_of(type_key)
    fields.setdefault("strength_rating", item.strength_rating)
    fields.setdefault("rule", item.rule)
    gear = Gear(type=type_key, size=size, name=fields.pop("name", ""), **fields)
    gear.name = gear.name or name_for(gear, catalogue)
    return gear


def name_for(gear: Gear, catalogue: Catalogue) -> str:
    """Such as "+1 flaming cold iron longsword" or "Masterwork composite longbow (+2 Str)"."""
    item = catalogue.type_of(gear)
    improved = gear.masterwork or gear.enhancement or gear.material or gear.abilities or gear.other_end
    if not improved and gear.strength_rating <= item.strength_rating:
        return item.name
    stuff = qualities.added_material(gear, catalogue)
    parts = []
    if gear.enhancement > item.enhancement or (gear.other_end and gear.other_end.enhancement):
        ends = qualities.ends(gear, catalogue)
        parts.append("/".join(f"+{qualities.enhancement(end, catalogue)}" for end in ends))
    elif gear.masterwork and not item.masterwork and not (stuff and stuff.masterwork):
        parts.append("Masterwork")
    parts += [ability.name for ability in qualities.added_abilities(gear, catalogue)]
    if stuff:
        parts.append(stuff.name)
    first, *rest = *parts, item.name
    name = " ".join([first, *map(_in_sentence, rest)])
    return f"{name} (+{gear.strength_rating} Str)" if gear.strength_rating > item.strength_rating else name


def takes_material(item: ItemType, stuff: Material) -> bool:
    if item.material or item.magic or item.kind not in stuff.applies_to or item.key in stuff.not_for:
        return False
    return stuff.replaces in ("", item.made_of) or (stuff.replaces == "metal" and item.metal_parts)


def takes_ability(item: ItemType, ability: ItemAbility) -> bool:
    return not _uses(item).isdisjoint(ability.applies_to) and _deals_damage_for(item, ability)


def crafting_problems(gear: Gear, catalogue: Catalogue) -> list[str]:
    """Every rule that the item breaks, as sentences for its owner."""
    item = catalogue.type_of(gear)
    problems = []
    if gear.strength_rating < 0:
        problems.append("A Strength rating cannot be below 0.")
    elif gear.strength_rating > item.strength_rating and not item.rating_price_cp:
        problems.append(f"{item.name} cannot have a Strength rating.")
    if gear.other_end and "double" not in item.traits:
        problems.append(f"{item.name} has no second end.")
    if not (gear.masterwork or gear.enhancement or gear.material or gear.abilities or gear.other_end):
        return problems
    if item.kind != "ammunition" and not (item.worn_at and (item.kind in words.ARMS or item.is_weapon)):
        return [*problems, f"{item.name} cannot be masterwork, enchanted or of a special material."]
    for end in qualities.ends(gear, catalogue):
        problems += _material_problems(end, item, catalogue) + _magic_problems(end, item, catalogue)
    return list(dict.fromkeys(problems))


def _material_problems(end: Gear, item: ItemType, catalogue: Catalogue) -> list[str]:
    if not end.material or end.material == item.material:
        return []
    stuff = catalogue.materials.get(end.material)
    if stuff is None:
        return [f"There is no material “{end.material}”."]
    return (
        [] if takes_material(item, stuff) else [f"{item.name} cannot be made of {_in_sentence(stuff.name)}."]
    )


def _magic_problems(end: Gear, item: ItemType, catalogue: Catalogue) -> list[str]:
    problems = [f"There is no ability “{key}”." for key in end.abilities if key not in catalogue.abilities]
    if not 0 <= end.enhancement <= MAX_ENHANCEMENT:
        problems.append(f"An enhancement bonus runs from +1 to +{MAX_ENHANCEMENT}.")
    if len(set(end.abilities)) < len(end.abilities):
        problems.append("An item takes each ability only once.")
    enhancement = qualities.enhancement(end, catalogue)
    rows = qualities.ability_rows(end, catalogue)
    uses = _uses(item) | {"thrown" for ability in rows if ability.range_ft}
    for ability in qualities.added_abilities(end, catalogue):
        problems += _ability_problems(item, ability, uses, enhancement)
    first_of: dict[str, ItemAbility] = {}
    for ability in rows:
        if ability.family and (first := first_of.setdefault(ability.family, ability)) is not ability:
            problems.append(f"{first.name} and {_in_sentence(ability.name)} cannot be on the same item.")
    total = enhancement + sum(ability.bonus for ability in rows)
    if total > MAX_TOTAL_BONUS:
        problems.append(f"Enhancement and abilities come to +{total}; the most is +{MAX_TOTAL_BONUS}.")
    return problems


def _ability_problems(item: ItemType, ability: ItemAbility, uses: set[str], enhancement: int) -> list[str]:
    if uses.isdisjoint(ability.applies_to):
        return [f"{item.name} cannot have the {_in_sentence(ability.name)} ability."]
    if not _deals_damage_for(item, ability):
        return [f"{ability.name} needs a {' or '.join(ability.damage_types)} weapon."]
    if enhancement < 1 and not ability.mundane:
        return [f"{ability.name} needs an enhancement bonus of at least +1."]
    return []


def _uses(item: ItemType) -> set[str]:
    """The words of an ability's `applies_to` that describe this item."""
    if not item.is_weapon:
        return {item.kind, "bashing-shield"} if item.kind == "shield" and item.effort else {item.kind}
    uses = {"ranged" if "ranged" in item.traits else "melee"}
    return uses | {"thrown"} if "thrown" in item.traits else uses


def _deals_damage_for(item: ItemType, ability: ItemAbility) -> bool:
    return not ability.damage_types or any(kind in item.damage_type for kind in ability.damage_types)


def _in_sentence(name: str) -> str:
    return name[:1].lower() + name[1:]
