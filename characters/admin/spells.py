from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.forms.models import BaseInlineFormSet
from django.http import HttpRequest

from characters.models import Spell, SpellLevel
from inventory.admin.base import RuleAdmin, RuleInline, group


class SpellLevelFormSet(BaseInlineFormSet):  # type: ignore[type-arg]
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


@admin.register(Spell)
class SpellAdmin(RuleAdmin):
    section = "Feats, skills and spells"
    about = "With their level for each class and domain."
    reference = "spells"
    inlines = [SpellLevelInline]
    columns = ["school", "lists"]
    filters = ["school", ("levels__character_class", admin.RelatedFieldListFilter), "levels__level", "role"]
    groups = [
        group("School", ("school", "subschool"), "descriptors"),
        group(
            "Casting",
            ("components", "casting_time"),
            ("range", "target"),
            ("duration", "saving_throw", "spell_resistance"),
            ("material_cost_cp", "xp_cost", "from_memory"),
        ),
        group("In a bottle", ("potion", "oil")),
        group("For the generator", ("role", "weight")),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("levels")

    @admin.display(description="Level")
    def lists(self, spell: Spell) -> str:
        return ", ".join(sorted(str(row) for row in spell.levels.all() if row.character_class_id))
