from django.contrib import admin

from characters.admin.creatures import SECTION
from characters.admin.effects import EffectInline, PrerequisiteInline
from characters.admin.specials import SpecialAbilityInline
from characters.models import Template, TemplateAttack
from inventory.ruletables.admin.base import RuleAdmin, RuleInline, group


class TemplateAttackInline(RuleInline):
    model = TemplateAttack


@admin.register(Template)
class TemplateAdmin(RuleAdmin):
    section = SECTION
    about = "What turns a creature or a character into a vampire, a skeleton or the like."
    inlines = [PrerequisiteInline, TemplateAttackInline, SpecialAbilityInline, EffectInline]
    columns = ["creature_type", "acquired", "level_adjustment"]
    filters = ["acquired"]
    groups = [
        group("Names", ("title", "family"), "aliases", "acquired"),
        group(
            "Who can take it",
            ("for_types", "barred_types"),
            "for_alignments",
            ("barred_classes", "most_hit_dice"),
        ),
        group(
            "Type and alignment",
            ("creature_type", "changes_types"),
            ("subtypes", "lost_subtypes"),
            "alignments",
        ),
        group("Abilities", "score_changes", ("fixed_scores", "least_scores")),
        group("Hit Dice", ("hit_die", "racial_die_steps", "skill_points"), ("remakes", "hit_dice_times")),
        group(
            "Armor and flight",
            ("natural_armor", "armor_rule"),
            ("fly", "fly_percent", "fly_from_size"),
            ("maneuverability", "flight_rule"),
        ),
        group(
            "Senses and defenses",
            "senses",
            ("immunities", "vulnerabilities"),
            ("resistances", "damage_reduction"),
            note="A new type or subtype adds its own.",
        ),
        group(
            "Skills and powers",
            "skill_bonuses",
            "bonus_feats",
            "traits",
            ("optional_abilities", "most_optional"),
        ),
        group("Changing into an animal", "animal_type", "named_animals", ("animal_form", "hybrid_form")),
        group("Challenge", ("challenge", "least_challenge"), "level_adjustment"),
        group("Where it is met", "environment", "organization"),
        group("Treasure", "treasure", ("coins_percent", "goods_percent", "items_percent")),
    ]
