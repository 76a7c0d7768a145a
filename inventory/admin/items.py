"""Items, materials and item abilities. `characters` adds their effects."""

from django.contrib import admin

from inventory.models import ItemAbility, ItemType, Material, Service
from inventory.ruletables.admin.base import RuleAdmin, group


@admin.register(ItemType)
class ItemTypeAdmin(RuleAdmin):
    section = "Equipment"
    about = "Weapons, armor, gear and magic items: all that the store sells."
    reference = "items"
    columns = ["kind", "price_cp", "weight_lb", "worn_at"]
    filters = ["kind", "magic", "worn_at", "weapon_group", "armor_category", "for_sale"]
    groups = [
        group(
            "In the store",
            ("kind", "worn_at"),
            ("price_cp", "weight_lb", "bundle"),
            ("magic", "caster_level"),
            ("for_sale", "house_rule", "consumable"),
            note="An item's effects, at the foot of this page, apply while it is equipped.",
        ),
        group(
            "As a weapon",
            ("weapon_group", "effort"),
            ("damage", "damage_type"),
            ("threat", "multiplier", "range_ft"),
            "traits",
            "ammunition",
            ("other_damage", "other_multiplier"),
            ("rating_price_cp", "strength_rating"),
            folded=True,
        ),
        group(
            "As armor, a shield or a helmet",
            ("armor_category", "armor_bonus"),
            ("max_dex", "check_penalty", "spell_failure"),
            folded=True,
        ),
        group(
            "As a specific weapon or armor",
            "counts_as",
            ("masterwork", "enhancement"),
            "material",
            "abilities",
            folded=True,
        ),
        group(
            "Charges and spells",
            ("charges", "spent_price_cp"),
            "spells",
            "spell_charges",
            "daily_spells",
            ("daily_rounds", "wearer_only"),
            folded=True,
        ),
        group(
            "Making and upgrading",
            "prerequisites",
            ("materials_cp", "component_xp"),
            ("craft_skill", "craft_dc"),
            "series",
            folded=True,
        ),
        group("As a spellbook or tools", ("pages", "page_cp"), ("tools_for", "tools_bonus"), folded=True),
        group("As a container", ("capacity_lb", "weightless_contents", "out_of_reach"), folded=True),
        group(
            "Build and durability",
            ("hp", "hardness"),
            ("made_of", "metal_parts"),
            ("lighter_when_small", "carried"),
            folded=True,
        ),
        group("In character files", "other_keys", folded=True),
    ]


@admin.register(Material)
class MaterialAdmin(RuleAdmin):
    section = "Equipment"
    about = "What weapons and armor can be made of."
    columns = ["made_of", "hardness", "masterwork"]
    filters = ["made_of"]
    groups = [
        group("What can be made of it", "applies_to", ("replaces", "made_of"), "not_for"),
        group(
            "What it adds to the price",
            ("light_weapon_cp", "one_handed_cp", "two_handed_cp"),
            ("light_armor_cp", "medium_armor_cp", "heavy_armor_cp"),
            ("shield_cp", "ammunition_cp", "per_pound_cp"),
            ("base_price_percent", "masterwork_price_percent", "enchanting_cp"),
            ("masterwork", "masterwork_included"),
        ),
        group(
            "What it changes",
            ("weight_percent", "extra_hp_thirds", "hardness"),
            ("max_dex_change", "check_penalty_change", "spell_failure_change"),
            "lighter_category",
        ),
    ]


@admin.register(ItemAbility)
class ItemAbilityAdmin(RuleAdmin):
    section = "Equipment"
    about = "Special abilities that can be put on a weapon, armor or a shield."
    columns = ["bonus", "price_cp", "family"]
    filters = ["bonus", "mundane"]
    groups = [
        group("What can have it", "applies_to", "damage_types", ("family", "mundane")),
        group("Price and weight", ("bonus", "price_cp", "weight_lb")),
        group("What it changes, beside its effects", ("damage_steps", "range_ft"), "frees_hand"),
        group("Making it", "caster_level", "prerequisites"),
        group("In character files", "other_keys", folded=True),
    ]


@admin.register(Service)
class ServiceAdmin(RuleAdmin):
    section = "Equipment"
    about = "Lodging, meals, spellcasting and other costs that leave no item."
    columns = ["price_cp", "unit", "spell_level"]
