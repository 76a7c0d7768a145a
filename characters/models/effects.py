"""The child rows that make a rule do something, or say who may take it."""

from collections.abc import Callable
from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.rules.book import tables, validation, vocabulary, words
from characters.rules.book.row_checks import effect_faults, prerequisite_faults
from characters.rules.book.rule_links import RuleLink, in_tag, in_target
from characters.rules.book.rulebook import Rulebook
from inventory.goods.personal import columns_for
from inventory.models.base import ChildRule
from inventory.models.checks import refuse
from inventory.models.fields import WordsField, labelled

_rulebook: Callable[[], Rulebook]


def check_against(rulebook: Callable[[], Rulebook]) -> None:
    """A row is checked against the Rulebook, whose loader imports these models. The app hands it in."""
    global _rulebook
    _rulebook = rulebook


def rulebook() -> Rulebook:
    return _rulebook()


def _owner_of(row: "Effect | Prerequisite") -> RuleLink:
    """Its rule may be new, and then has a key but is in no table yet."""
    for name in row.OWNERS:
        if key := getattr(row, f"{name}_id"):
            return RuleLink(name.replace("_", ""), key)
    return RuleLink("", "")


def owner(model: str, related_name: str) -> Any:
    return models.ForeignKey(model, models.CASCADE, null=True, blank=True, related_name=related_name)


class Effect(ChildRule):
    """Belongs to exactly one of its owners. A skill's effects are its synergies, and start at 5 ranks."""

    OWNERS = (
        "race", "character_class", "feature", "feat", "skill", "condition", "creature",
        "item_type", "material", "item_ability", "creature_type", "template",
    )  # fmt: skip

    race = owner("Race", "effects")
    character_class = owner("CharacterClass", "effects")
    feature = owner("Feature", "effects")
    feat = owner("Feat", "effects")
    skill = owner("Skill", "effects")
    condition = owner("Condition", "effects")
    creature = owner("Creature", "effects")
    creature_type = owner("CreatureType", "effects")
    template = owner("Template", "effects")
    item_type = owner("inventory.ItemType", "effects")
    material = owner("inventory.Material", "effects")
    item_ability = owner("inventory.ItemAbility", "effects")

    target = models.CharField(max_length=120, help_text="What it changes.")
    operation = models.CharField(max_length=8, choices=vocabulary.OPERATIONS, default="add")
    amount = models.SmallIntegerField(
        default=0, help_text="Multiplied by the steps and the ability, if given."
    )
    bonus_type = models.CharField(max_length=20, choices=labelled(vocabulary.BONUS_TYPES), default="untyped")
    ability = models.CharField("times ability", max_length=3, choices=words.ABILITY_NAMES, blank=True)
    positive_only = models.BooleanField(default=False, help_text="An ability penalty counts as 0.")
    capped = models.BooleanField(
        default=False, help_text="The steps limit the ability's modifier, and do not multiply it."
    )
    per = models.CharField("steps count", max_length=16, choices=vocabulary.STEPS, blank=True)
    start = models.PositiveSmallIntegerField("first step at", default=1)
    every = models.PositiveSmallIntegerField("then every", default=1, help_text="0 for a single step.")
    maximum = models.PositiveSmallIntegerField(null=True, blank=True, help_text="The most it gives or takes.")
    when = WordsField(help_text="Tags that must all hold. A leading ! negates one.")
    text = models.CharField(max_length=200, blank=True, help_text="A note's condition, or the dice to set.")

    def __str__(self) -> str:
        return f"{self.operation} {self.target}"

    def clean(self) -> None:
        book, own = _rulebook(), _owner_of(self)
        # Its own key is in no table yet if the rule is new, and must not be taken for another rule's name.
        if own not in in_target(self.target):
            self.target = validation.target_with_keys(book, self.target)
        self.when = [tag if own in in_tag(tag) else validation.tag_with_keys(book, tag) for tag in self.when]
        refuse(**effect_faults(book, tables.Effect(**columns_for(tables.Effect, vars(self))), own))


class Prerequisite(ChildRule):
    OWNERS = ("feat", "feature", "condition", "character_class", "template")

    feat = owner("Feat", "prerequisites")
    feature = owner("Feature", "prerequisites")
    condition = owner("Condition", "prerequisites")
    character_class = owner("CharacterClass", "prerequisites")
    template = owner("Template", "prerequisites")

    kind = models.CharField(max_length=16, choices=words.PREREQUISITES)
    subject = models.CharField(
        max_length=120, blank=True, help_text="The key of what is needed. Put | between keys if any will do."
    )
    minimum = models.PositiveSmallIntegerField(default=0)
    count = models.PositiveSmallIntegerField(
        "how many", default=1, validators=[MinValueValidator(1), MaxValueValidator(50)],
        help_text="Different feats, skills, spells or schools that must meet it.",
    )  # fmt: skip

    def __str__(self) -> str:
        return f"{self.kind} {self.subject} {self.minimum or ''}".strip()

    def clean(self) -> None:
        if self.kind not in words.PREREQUISITES:
            return
        book = _rulebook()
        self.subject = validation.subject_with_keys(book, self.kind, self.subject)
        need = tables.Prerequisite(**columns_for(tables.Prerequisite, vars(self)))
        refuse(**prerequisite_faults(book, need, _owner_of(self)))
