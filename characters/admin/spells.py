from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from characters.models import CharacterClass, Spell, SpellCondition, SpellLevel, SpellRoll
from inventory.ruletables.admin.base import RuleAdmin, RuleFormSet, RuleInline, group

SPELL_LEVELS = tuple("0123456789")


class SpellLevelFormSet(RuleFormSet):
    def clean(self) -> None:
        super().clean()
        seen = set()
        for form in self.forms:
            if form.is_valid() and form.cleaned_data and not form.cleaned_data.get("DELETE"):
                place = form.cleaned_data["character_class"] or form.cleaned_data["domain"]
                if place in seen:
                    form.add_error("level", f"It already has a level for {place}.")
                seen.add(place)


class SpellLevelInline(RuleInline):
    model = SpellLevel
    formset = SpellLevelFormSet
    verbose_name = "list"
    verbose_name_plural = "lists that it is on"


class _WideInline(RuleInline):
    """For rows with too many columns for one line of a table."""

    template = admin.StackedInline.template


class SpellRollInline(_WideInline):
    model = SpellRoll
    verbose_name = "roll"
    verbose_name_plural = "what it rolls"
    fields = [
        ("kind", "types"),
        ("dice", "dice_every", "dice_most"),
        ("bonus", "bonus_every", "bonus_most"),
        ("count", "count_every"),
        ("count_after", "count_most"),
        ("total_most", "case"),
        ("repeats", "on_caster"),
    ]


class SpellConditionInline(_WideInline):
    model = SpellCondition
    verbose_name = "condition"
    verbose_name_plural = "conditions that it gives or ends"
    fields = [
        ("condition", "case"),
        ("time", "time_per_level", "time_unit"),
        ("time_most", "stays"),
        ("takes_roll", "ends", "on_caster"),
    ]


class ListFilter(admin.SimpleListFilter):
    title = parameter_name = "class"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        with_lists = CharacterClass.objects.filter(pk__in=SpellLevel.objects.values("character_class"))
        return list(with_lists.values_list("key", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """Class and level must hold on the same list, so each of the two filters applies both."""
        rows = SpellLevel.objects.all()
        if key := request.GET.get("class"):
            rows = rows.filter(character_class=key)
        if (level := request.GET.get("level")) in SPELL_LEVELS:
            rows = rows.filter(level=level)
        return queryset.filter(pk__in=rows.values("spell")) if self.value() else queryset


class LevelFilter(ListFilter):
    title = parameter_name = "level"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(level, level) for level in SPELL_LEVELS]


@admin.register(Spell)
class SpellAdmin(RuleAdmin):
    section = "Feats, skills and spells"
    about = "With their level for each class and domain."
    reference = "spells"
    inlines = [SpellLevelInline, SpellRollInline, SpellConditionInline]
    columns = ["school", "lists", "role"]
    filters = ["school", ListFilter, LevelFilter, "role"]
    groups = [
        group("School", ("school", "subschool"), "descriptors"),
        group(
            "Casting",
            ("components", "casting_time"),
            ("range", "target"),
            ("affects", "attack", "identifies"),
            ("material_cost_cp", "xp_cost", "from_memory"),
        ),
        group(
            "Duration",
            ("lasts", "dismissible"),
            ("time", "time_per_level", "time_unit"),
            ("time_every", "time_most"),
            "duration",
        ),
        group(
            "Save and resistance",
            ("save_kind", "save_effect"),
            ("resistible", "harmless"),
            ("saving_throw", "spell_resistance"),
        ),
        group("In a bottle", ("potion", "oil")),
        group("For the generator", ("role", "weight")),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("levels")

    @admin.display(description="Level")
    def lists(self, spell: Spell) -> str:
        return ", ".join(sorted(str(row) for row in spell.levels.all() if row.character_class_id))
