"""What the generator prefers: plans, and wealth by level."""

from django.core.validators import MaxValueValidator
from django.db import models

from characters.generator.request import MAX_BUDGET_GP
from characters.models.classes import LEVEL
from inventory.models.base import Rule

BUDGET = [MaxValueValidator(MAX_BUDGET_GP)]
BY_CLASS = "Empty to roll the class's dice."


class WealthLevel(Rule):
    level = models.PositiveSmallIntegerField(unique=True, validators=LEVEL)
    pc_gp = models.PositiveIntegerField(
        "player character (gp)", null=True, blank=True, validators=BUDGET, help_text=BY_CLASS
    )
    npc_gp = models.PositiveIntegerField(
        "NPC (gp)", null=True, blank=True, validators=BUDGET, help_text=BY_CLASS
    )

    class Meta(Rule.Meta):
        ordering = ["level"]
        verbose_name = "wealth by level"
        verbose_name_plural = "wealth by level"
