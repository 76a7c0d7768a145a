"""Features, the groups that they are picked from, feats, skills, languages and conditions."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from characters.admin.base import WithEffects
from characters.admin.effects import EffectInline, PrerequisiteInline, SynergyInline
from characters.models import ChoiceGroup, Condition, Feat, Feature, Language, Skill
from inventory.models.base import random_key
from inventory.ruletables.admin.base import RuleAdmin, group
from inventory.ruletables.admin.copying import duplicate


@admin.register(Feature)
class FeatureAdmin(WithEffects):
    section = "Races and classes"
    about = "Racial traits, class features, and options such as domains."
    inlines = [EffectInline, PrerequisiteInline]
    columns = ["key", "kind", "group"]
    filters = ["kind", "group", "feat_slot"]
    groups = [
        group(
            "On the sheet",
            ("kind", "period", "detail", "check_ability"),
            note="For uses a day, a save DC or the number in the detail, add an effect with that target "
            "and this feature's key.",
        ),
        group("With other features", ("replaces", "second_time"), "lost_by_ex_members", folded=True),
        group("As an option to pick", ("group", "option", "repeatable", "skill_cost"), folded=True),
        group("Picks that it gives", ("pick_from", "picks", "picks_ability"), folded=True),
        group(
            "Bonus feat", "feat_slot", "feat_categories", "feat_options", "waives_prerequisites", folded=True
        ),
    ]

    def copy(self, rule: Any, key: str, name: str) -> Any:
        twin = super().copy(rule, key, name)
        # Two options of one group cannot go by one key.
        twin.option = ""
        twin.save()
        for domain_spell in rule.spell_levels.all():
            duplicate(domain_spell, random_key(), domain=twin)
        return twin


@admin.register(ChoiceGroup)
class ChoiceGroupAdmin(RuleAdmin):
    section = "Races and classes"
    about = "Lists that a feature lets a character pick from."
    columns = ["options", "optional"]
    filters = ["options"]

    def tools(self, request: HttpRequest, rule: Any) -> dict[str, str]:
        options = f"{reverse('admin:characters_feature_changelist')}?group__key__exact={rule.key}"
        return super().tools(request, rule) | ({"Its options": options} if rule.options == "features" else {})


@admin.register(Language)
class LanguageAdmin(RuleAdmin):
    section = "Races and classes"
    about = "What characters speak."
    columns = filters = ["secret"]


@admin.register(Feat)
class FeatAdmin(WithEffects):
    section = "Feats, skills and spells"
    about = "With their prerequisites and effects."
    reference = "feats"
    inlines = [PrerequisiteInline, EffectInline]
    columns = filters = ["choice", "stacks"]
    groups = [group("Taking it", "categories", ("choice", "stacks"), ("detail", "slot_increase"))]


class FamilyFilter(admin.AllValuesFieldListFilter):
    """Django would show the empty family as a link without words."""

    def choices(self, changelist: Any) -> Iterator[Any]:
        for choice in super().choices(changelist):
            yield {**choice, "display": choice["display"] or "None"}


@admin.register(Skill)
class SkillAdmin(WithEffects):
    section = "Feats, skills and spells"
    about = "With their synergies."
    reference = "skills"
    copy_note = "No class has the copy as a class skill until you add it there."
    inlines = [SynergyInline]
    columns = ["ability", "family", "trained_only", "check_penalty"]
    filters = ["ability", ("family", FamilyFilter), "trained_only", "check_penalty"]
    groups = [group("Checks", ("ability", "check_penalty", "trained_only"), "family")]


@admin.register(Condition)
class ConditionAdmin(WithEffects):
    section = "Feats, skills and spells"
    about = "The switches on a sheet: conditions, buffs and tactics."
    reference = "conditions"
    inlines = [EffectInline, PrerequisiteInline]
    columns = filters = ["kind", "ends_with_rest"]
    groups = [
        group("The switch", ("kind", "ends_with_rest"), ("spends", "replaces")),
        group("How long it lasts", ("rounds", "lasts_by_power"), ("followed_by", "spared_by")),
        group("What stops it", "opposes", "descriptors", "creature_types"),
        group("A number entered with it", ("amount_label", "amount_max", "limited_by_base_attack")),
    ]
