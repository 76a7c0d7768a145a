"""The child rows that make a rule do something, or say who may take it."""

from typing import Any

from django.db import models

from characters.rules import vocabulary, words
from inventory.models.base import ChildRule
from inventory.models.fields import WordsField, labelled


def owner(model: str, related_name: str) -> Any:
    return models.ForeignKey(model, models.CASCADE, null=True, blank=True, related_name=related_name)


class Effect(ChildRule):
    """Belongs to exactly one of its owners. A skill's effects are its synergies, and start at 5 ranks."""

    OWNERS = (
        "race", "character_class", "feature", "feat", "skill", "condition",
        "item_type", "material", "item_ability",
    )  # fmt: skip

    race = owner("Race", "effects")
    character_class = owner("CharacterClass", "effects")
    feature = owner("Feature", "effects")
    feat = owner("Feat", "effects")
    skill = owner("Skill", "effects")
    condition = owner("Condition", "effects")
    item_type = owner("inventory.ItemType", "effects")
    material = owner("inventory.Material", "effects")
    item_ability = owner("inventory.ItemAbility", "effects")

    target = models.CharField(max_length=120, help_text="What it changes, such as ac or skill:hide.")
    operation = models.CharField(max_length=8, choices=vocabulary.OPERATIONS, default="add")
    amount = models.SmallIntegerField(
        default=0, help_text="Multiplied by the steps and the ability, if given."
    )
    bonus_type = models.CharField(max_length=20, choices=labelled(vocabulary.BONUS_TYPES), default="untyped")
    ability = models.CharField("times ability", max_length=3, choices=words.ABILITY_NAMES, blank=True)
    positive_only = models.BooleanField(default=False, help_text="An ability penalty counts as 0.")
    per = models.CharField("steps count", max_length=16, choices=vocabulary.STEPS, blank=True)
    start = models.PositiveSmallIntegerField("first step at", default=1)
    every = models.PositiveSmallIntegerField("then every", default=1, help_text="0 for a single step.")
    maximum = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The most it gives or takes.")
    when = WordsField(help_text="Tags that must all hold. A leading ! negates one.")
    text = models.CharField(max_length=200, blank=True, help_text="A note's condition, or the dice to set.")

    def __str__(self) -> str:
        return f"{self.operation} {self.target}"


class Prerequisite(ChildRule):
    OWNERS = ("feat", "feature", "condition")

    feat = owner("Feat", "prerequisites")
    feature = owner("Feature", "prerequisites")
    condition = owner("Condition", "prerequisites")

    kind = models.CharField(max_length=16, choices=words.PREREQUISITES)
    subject = models.CharField(max_length=120, blank=True)
    minimum = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.kind} {self.subject} {self.minimum or ''}".strip()
