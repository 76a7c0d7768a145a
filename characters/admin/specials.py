from django.contrib import admin

from characters.models import SpecialAbility
from inventory.ruletables.admin.base import RuleInline, group


class SpecialAbilityInline(RuleInline):
    model = SpecialAbility
    template = admin.StackedInline.template
    fieldsets = [
        group(None, ("kind", "name", "nature"), ("inflicts", "amount"), "text"),
        group(
            "Whom it reaches, and what else it does",
            ("attacks", "area", "largest"),
            ("later", "delay"),
            ("strength_percent", "overcome_by", "switch"),
            folded=True,
        ),
        group(
            "Save",
            ("save_kind", "save_effect"),
            ("dc_ability", "dc_bonus", "all_hit_dice", "fixed_dc"),
            note="The DC is 10 + half its racial Hit Dice + an ability. An empty field follows the kind.",
            folded=True,
        ),
        group("How often", ("uses", "period", "recharge", "from_hit_dice"), folded=True),
        group("Spells and summons", "spells", "caster_level", "summons", folded=True),
    ]
