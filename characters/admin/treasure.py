"""The tables that hoards are rolled on."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from characters.models import TreasureResult, TreasureTable
from inventory.models.base import Rule, random_key
from inventory.ruletables.admin.base import RuleAdmin, RuleInline, group
from inventory.ruletables.admin.copying import duplicate


class ResultForm(forms.ModelForm):  # type: ignore[type-arg]
    key = forms.CharField(widget=forms.HiddenInput)


class ResultInline(RuleInline):
    """The odds and amounts. What a result gives takes more fields than fit, so it has a page of its own."""

    model = TreasureResult
    form = ResultForm
    fk_name = "table"
    fields = ["key", "name", "weight", "amount", "multiplier", "gives"]
    readonly_fields = ["gives"]

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @admin.display(description="Gives")
    def gives(self, result: TreasureResult) -> str:
        roll = result.roll_on and f"Rolls on {result.roll_on}"
        what = result.get_coin_display() or roll or result.item or ", ".join(result.kinds) or "Nothing"
        address = reverse("admin:characters_treasureresult_change", args=[result.key])
        return format_html('<a href="{}">{}</a>{}', address, what, " (retired)" * result.retired)


@admin.register(TreasureTable)
class TreasureTableAdmin(RuleAdmin):
    section = "Merchants and treasure"
    about = "What a hoard of each encounter level rolls on, and the tables that those lead to."
    copy_note = "A hoard rolls on every table of its level, so give the copy a level of its own, or none."
    columns = ["level", "last_level"]
    filters = ["level"]
    groups = [group("When it is rolled", ("level", "last_level"))]
    inlines = [ResultInline]

    def tools(self, request: HttpRequest, rule: Rule) -> dict[str, str]:
        add = f"{reverse('admin:characters_treasureresult_add')}?table={rule.key}"
        return {"Add a result": add} | super().tools(request, rule)

    def copy(self, rule: Any, key: str, name: str) -> Any:
        twin = super().copy(rule, key, name)
        stem = random_key()
        for number, result in enumerate(rule.results.all()):
            duplicate(result, f"{stem}-{number:03}", table=twin)
        return twin


@admin.register(TreasureResult)
class TreasureResultAdmin(RuleAdmin):
    section = "Merchants and treasure"
    about = "The lines of the treasure tables: how likely each is, and what it gives."
    columns = ["table", "weight", "amount"]
    filters = ["table"]
    groups = [
        group("How likely, and how many", ("table", "weight"), ("amount", "multiplier")),
        group(
            "What it gives",
            *("coin", "roll_on", "item", "kinds", ("least_cp", "most_cp")),
            note="Choose a coin, a table, an item or kinds. With none of them, it gives nothing.",
        ),
        group(
            "How it is made",
            ("masterwork", "enhancement", "special_ability"),
            ("strength_rating", "small_percent"),
            ("worth", "worth_multiplier"),
            "names",
            note="These also shape whatever the next table gives, where the rules allow.",
        ),
    ]
