"""The tables that hoards are rolled on."""

from django.contrib import admin
from django.urls import reverse
from django.utils.html import format_html

from characters.models import TreasureResult, TreasureTable
from inventory.admin.base import RuleAdmin, group


@admin.register(TreasureTable)
class TreasureTableAdmin(RuleAdmin):
    section = "Merchants and treasure"
    about = "What a hoard of each encounter level rolls on, and the tables that those lead to."
    columns = ["level", "last_level", "its_results"]
    groups = [group("When it is rolled", ("level", "last_level"))]

    @admin.display(description="Results")
    def its_results(self, table: TreasureTable) -> str:
        results = reverse("admin:characters_treasureresult_changelist")
        return format_html('<a href="{}?table__key__exact={}">Its results</a>', results, table.key)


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
