"""Combat actions, and the tasks of skills."""

from django.contrib import admin

from characters.models import ActionNumber, CombatAction, SkillTask
from inventory.ruletables.admin.base import RuleAdmin, RuleInline, group


class ActionNumberInline(RuleInline):
    model = ActionNumber
    verbose_name = "number"
    verbose_name_plural = "numbers that a sheet fills in"
    fields = [
        "label", "basis", "skill", "amount", "dc", "plus", "against", "check_key",
        "size_counts", "grip_counts", "legs_count", "base_attack_counts", "defends",
    ]  # fmt: skip


@admin.register(CombatAction)
class CombatActionAdmin(RuleAdmin):
    section = "Feats, skills and spells"
    about = "Trip, grapple and the rest, with the numbers that a sheet fills in."
    reference = "actions"
    inlines = [ActionNumberInline]
    columns = filters = ["takes", "provokes"]
    groups = [group("Doing it", ("takes", "provokes", "common"), ("needs", "switch"), "steps")]


@admin.register(SkillTask)
class SkillTaskAdmin(RuleAdmin):
    section = "Feats, skills and spells"
    about = "The usual uses of each skill, with their DCs."
    columns = ["skill", "family", "dc"]
    filters = ["skill"]
    groups = [
        group("Whose task it is", ("skill", "family"), "untrained"),
        group("The check", ("dc", "plus"), "against", "check_key"),
    ]
