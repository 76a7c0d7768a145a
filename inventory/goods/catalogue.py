"""The item tables as immutable values. Each field is explained on its model in `inventory.models.tables`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from inventory.goods.gear import Gear
from inventory.goods.personal import columns_for


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    key: str
    name: str
    summary: str = ""
    retired: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemType(Row):
    kind: str = "custom"
    price_cp: int = 0
    bundle: int = 1
    weight_lb: float = 0
    carried: bool = True
    lighter_when_small: bool = False
    hp: int = 10
    hardness: int = 0
    made_of: str = "other"
    metal_parts: bool = False
    worn_at: str = ""
    magic: bool = False
    caster_level: int = 0
    charges: int = 0
    spent_price_cp: int = 0
    consumable: bool = False
    for_sale: bool = True
    house_rule: bool = False
    capacity_lb: float = 0
    weightless_contents: bool = False
    out_of_reach: bool = False
    spells: tuple[str, ...] = ()
    other_keys: tuple[str, ...] = ()
    counts_as: str = ""
    weapon_group: str = ""
    effort: str = ""
    traits: tuple[str, ...] = ()
    damage: str = ""
    other_damage: str = ""
    threat: int = 20
    multiplier: int = 2
    other_multiplier: int = 0
    damage_type: str = ""
    range_ft: int = 0
    ammunition: str = ""
    rating_price_cp: int = 0
    strength_rating: int = 0
    armor_category: str = ""
    armor_bonus: int = 0
    max_dex: int | None = None
    check_penalty: int = 0
    spell_failure: int = 0
    masterwork: bool = False
    enhancement: int = 0
    material: str = ""
    abilities: tuple[str, ...] = ()
    spell_charges: tuple[str, ...] = ()
    daily_spells: tuple[str, ...] = ()
    daily_rounds: int = 0
    wearer_only: bool = False
    series: str = ""
    prerequisites: tuple[str, ...] = ()
    materials_cp: int = 0
    component_xp: int = 0
    craft_skill: str = ""
    craft_dc: int = 0
    tools_for: str = ""
    tools_bonus: int = 0
    pages: int = 0
    page_cp: int = 0
    rule: str = ""  # a personal type as text, which each item of it carries

    @property
    def is_weapon(self) -> bool:
        """Also true of the rods and staffs that fight; shields only bash."""
        return bool(self.effort) and self.kind != "shield"


@dataclass(frozen=True, slots=True, kw_only=True)
class Material(Row):
    applies_to: tuple[str, ...] = ()
    replaces: str = ""
    not_for: tuple[str, ...] = ()
    made_of: str = "metal"
    masterwork: bool = False
    masterwork_included: bool = False
    base_price_percent: int = 100
    masterwork_price_percent: int = 100
    ammunition_cp: int = 0
    light_weapon_cp: int = 0
    one_handed_cp: int = 0
    two_handed_cp: int = 0
    light_armor_cp: int = 0
    medium_armor_cp: int = 0
    heavy_armor_cp: int = 0
    shield_cp: int = 0
    per_pound_cp: int = 0
    enchanting_cp: int = 0
    weight_percent: int = 100
    extra_hp_thirds: int = 0
    hardness: int = 0
    lighter_category: bool = False
    max_dex_change: int = 0
    check_penalty_change: int = 0
    spell_failure_change: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class ItemAbility(Row):
    applies_to: tuple[str, ...] = ()
    damage_types: tuple[str, ...] = ()
    bonus: int = 0
    price_cp: int = 0
    weight_lb: float = 0
    damage_steps: int = 0
    range_ft: int = 0
    frees_hand: bool = False
    other_keys: tuple[str, ...] = ()
    mundane: bool = False
    family: str = ""
    caster_level: int = 0
    prerequisites: tuple[str, ...] = ()


@lru_cache(maxsize=1024)
def personal_type(rule: str) -> ItemType:
    return ItemType(**columns_for(ItemType, json.loads(rule)), for_sale=False, rule=rule)


@dataclass(frozen=True, slots=True)
class Catalogue:
    types: Mapping[str, ItemType]
    materials: Mapping[str, Material]
    abilities: Mapping[str, ItemAbility]
    derived: dict[Any, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def gems(self) -> list[ItemType]:
        """Those on offer, the cheapest first."""
        if "gems" not in self.derived:
            gems = (row for row in self.types.values() if row.kind == "gem" and not row.retired)
            self.derived["gems"] = sorted(gems, key=lambda row: row.price_cp)
        return list(self.derived["gems"])

    def type_of(self, key: Gear | str) -> ItemType:
        """Pass the item where there is one, since it may carry its own rule.

        An item of an unknown type behaves as a created one, and keeps its key.
        """
        if not isinstance(key, str):
            if key.rule:
                return personal_type(key.rule)
            key = key.type
        return self.types.get(key) or ItemType(key=key, name=key, for_sale=False)

    def knows(self, gear: Gear) -> bool:
        return bool(gear.rule) or gear.type in self.types
