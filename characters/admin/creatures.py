from django.contrib import admin

from characters.admin.effects import EffectInline
from characters.admin.specials import SpecialAbilityInline
from characters.models import CompanionLevel, Creature, CreatureType, NaturalAttack, Shaping, SummonList
from inventory.ruletables.admin.base import RuleAdmin, RuleInline, group

SECTION = "Monsters and companions"


class NaturalAttackInline(RuleInline):
    model = NaturalAttack


class RacialEffectInline(EffectInline):
    verbose_name_plural = "effects: racial bonuses and bonus feats, which a wild shape gains too"


@admin.register(Creature)
class CreatureAdmin(RuleAdmin):
    section = SECTION
    about = "The bestiary: monsters, and the animals that serve as companions and wild shapes."
    inlines = [NaturalAttackInline, SpecialAbilityInline, RacialEffectInline]
    columns = ["creature_type", "size", "hit_dice", "challenge_rating", "companion_from"]
    filters = ["creature_type", "size", "companion_from"]
    groups = [
        group("Kind", ("creature_type", "subtypes"), ("aliases", "family")),
        group(
            "Body",
            ("size", "hit_dice", "die_fraction", "natural_armor"),
            ("tall", "quadruped", "hands"),
            ("space_ft", "reach_ft"),
            "good_saves",
        ),
        group("Speed", ("speed", "swim", "climb", "burrow"), ("fly", "maneuverability")),
        group(
            "Abilities",
            ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
            "base_scores",
            note="As its entry has them, without magic items. 0 is an ability that it lacks.",
        ),
        group(
            "Skills and feats",
            "ranks",
            "skill_families",
            "skill_bonuses",
            "feats",
            "bonus_feats",
            "open_choices",
            "traits",
        ),
        group(
            "Senses and defenses",
            "senses",
            ("immunities", "vulnerabilities"),
            ("resistances", "damage_reduction"),
            "spell_resistance",
            note="Its type and subtypes add their own.",
        ),
        group("Gear, speech and spells", "gear", "languages", ("casts_as", "domains")),
        group("Built on another", "base", "class_levels", ("templates", "switches"), "picks"),
        group(
            "In the world",
            "environment",
            "organization",
            "treasure",
            ("coins_percent", "goods_percent", "items_percent"),
            "alignment_rule",
            "alignments",
        ),
        group(
            "Challenge and growth",
            ("challenge_rating", "level_adjustment"),
            "advancement",
            ("favored_class", "relies_on"),
            ("challenge_adjustment", "npc_challenge_adjustment"),
        ),
        group("As a companion", ("companion_from", "mount_for", "aquatic")),
        group(
            "Totals and words of older rows",
            ("hp", "base_attack", "base_fort", "base_ref", "base_will"),
            "other_speeds",
            "specials",
            "skills",
            note="A new creature leaves these empty.",
        ),
    ]


@admin.register(CreatureType)
class CreatureTypeAdmin(RuleAdmin):
    section = SECTION
    about = "Types and subtypes, with the traits that all their members share."
    inlines = [EffectInline]
    columns = ["racial_class", "senses"]
    groups = [
        group("Hit Dice", ("racial_class", "hit_dice_per_challenge")),
        group("Traits", "senses", "immunities", "vulnerabilities", "resistances"),
    ]


@admin.register(CompanionLevel)
class CompanionLevelAdmin(RuleAdmin):
    section = SECTION
    about = "How a companion grows with its master."
    columns = ["kind", "level", "bonus_hit_dice", "natural_armor"]
    filters = ["kind"]
    groups = [
        group("Applies to", ("kind", "level"), "creature"),
        group(
            "Numbers",
            ("bonus_hit_dice", "natural_armor", "speed", "tricks"),
            ("strength", "dexterity", "intelligence"),
            note="Each is a total, and replaces that of the row before.",
        ),
        group("What bonus Hit Dice buy", "feats", "skills"),
        group("Powers", ("spell_resistance", "multiattack"), "specials"),
    ]


@admin.register(SummonList)
class SummonListAdmin(RuleAdmin):
    section = SECTION
    about = "The creatures that a summoning spell offers."
    columns = ["spell", "lower"]
    groups = [group("Who comes", ("spell", "lower"), "creatures", ("levels_each", "most"))]


@admin.register(Shaping)
class ShapingAdmin(RuleAdmin):
    section = SECTION
    about = "The forms that a spell or a kind of wild shape allows, and what they give."
    columns = ["spell", "feature", "gains"]
    groups = [
        group("Comes with", ("spell", "feature")),
        group(
            "Forms",
            "types",
            "only",
            ("own_type", "bodiless"),
            ("most_hit_dice", "by_subject"),
            ("largest", "size_steps"),
        ),
        group("What a form gives", "gains", ("keeps_type", "slowed", "heals", "repeats")),
    ]
