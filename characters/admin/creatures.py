from django.contrib import admin

from characters.admin.effects import EffectInline
from characters.models import CompanionLevel, Creature, NaturalAttack
from inventory.ruletables.admin.base import RuleAdmin, RuleInline, group


class NaturalAttackInline(RuleInline):
    model = NaturalAttack


class RacialEffectInline(EffectInline):
    verbose_name_plural = "effects: racial bonuses and bonus feats, which a wild shape gains too"


@admin.register(Creature)
class CreatureAdmin(RuleAdmin):
    section = "Companions"
    about = "Familiars, animal companions, mounts and wild shapes."
    inlines = [NaturalAttackInline, RacialEffectInline]
    columns = ["size", "hit_dice", "companion_from", "mount_for"]
    filters = ["size", "companion_from", "aquatic"]
    groups = [
        group(
            "Body",
            ("size", "hit_dice", "hp", "natural_armor", "quadruped"),
            ("speed", "other_speeds", "senses"),
        ),
        group("Abilities", ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")),
        group("In a fight", ("base_attack", "base_fort", "base_ref", "base_will"), "specials"),
        group("Skills and feats", "skills", "ranks", "feats"),
        group("Who can have it", ("companion_from", "mount_for", "aquatic")),
    ]


@admin.register(CompanionLevel)
class CompanionLevelAdmin(RuleAdmin):
    section = "Companions"
    about = "How a companion grows with its master."
    columns = ["kind", "level", "bonus_hit_dice", "natural_armor"]
    filters = ["kind"]
    groups = [
        group("Applies to", ("kind", "level")),
        group(
            "Numbers",
            ("bonus_hit_dice", "natural_armor", "speed", "tricks"),
            ("strength", "dexterity", "intelligence"),
            note="Each is a total, and replaces that of the row before.",
        ),
        group("What bonus Hit Dice buy", "feats", "skills"),
        group("Powers", ("spell_resistance", "multiattack"), "specials"),
    ]
