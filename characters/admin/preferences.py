"""The tables that steer the generator."""

from django.contrib import admin

from characters.models.preferences import Plan, Preference, WealthLevel
from inventory.ruletables.admin.base import RuleAdmin, group

LIKES = [
    group(
        "Skills, feats and picks",
        *("skills", "feats", "options", "staples"),
        note="Every list here is optional. Each holds keys with a number, separated by commas.",
    ),
    group("Spells", "spell_roles", "spells", folded=True),
    group("Gear", "weapons", "free_items", "spellbooks", "tools", "kit", folded=True),
    group("Magic items", "supplies", "bonuses", "magic_items", "item_abilities", folded=True),
]


@admin.register(Plan)
class PlanAdmin(RuleAdmin):
    section = "The generator"
    about = "Ways to build a class, such as an archer. A class needs none."
    columns = ["character_class", "style", "armor", "weight"]
    filters = ["character_class", "style", "spellcaster"]
    groups = [
        group("When it is drawn", ("character_class", "weight", "trade"), "when"),
        group("How it fights", ("style", "armor", "spellcaster"), "abilities"),
        *LIKES,
    ]


@admin.register(Preference)
class PreferenceAdmin(RuleAdmin):
    section = "The generator"
    about = "What all characters of a kind prefer, whatever their plan."
    columns = ["applies_to", "rank"]
    filters = ["rank"]
    groups = [group("Whom it applies to", "when", "rank"), *LIKES]

    @admin.display(description="Applies to")
    def applies_to(self, preference: Preference) -> str:
        return ", ".join(preference.when) or "everyone"


@admin.register(WealthLevel)
class WealthLevelAdmin(RuleAdmin):
    section = "The generator"
    about = "The gold that player characters and NPCs start with."
    columns = ["level", "pc_gp", "npc_gp"]
