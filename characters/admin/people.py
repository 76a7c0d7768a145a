"""The tables that make NPCs people."""

from django.contrib import admin

from characters.models.people import Occupation, Quirk, Tactic
from inventory.ruletables.admin.base import RuleAdmin, group


@admin.register(Occupation)
class OccupationAdmin(RuleAdmin):
    section = "The generator"
    about = "What a sentence means by guard, smith or priest."
    columns = ["character_class", "level", "wealth_percent"]
    filters = ["character_class", "leads"]
    groups = [
        group("What it is called", "words", "female_words", "male_words"),
        group(
            "Who it is",
            "character_class",
            "plans",
            ("level", "leads"),
            "alignment",
            "school",
            "wealth_percent",
        ),
    ]


@admin.register(Quirk)
class QuirkAdmin(RuleAdmin):
    section = "The generator"
    about = "The looks, manners and wants that NPCs are given."
    columns = filters = ["kind"]
    groups = [group("What it tells", "kind", note="The name is what is shown: “Hums while thinking”.")]


@admin.register(Tactic)
class TacticAdmin(RuleAdmin):
    section = "The generator"
    about = "What a stat block says of a feat or class feature in a fight."
    columns = ["rank"]
    groups = [
        group("Who uses it", "needs", "styles", "rank", note="The name is what is shown: “Rages at once”.")
    ]
