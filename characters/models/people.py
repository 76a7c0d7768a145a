"""The everyday words of a sentence, what an NPC is like, and how a character fights."""

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models

from characters.generator.steering import clean_alignment
from characters.models.classes import LEVEL
from characters.models.preferences import Plan
from characters.rules.book.people import QUIRK_KINDS
from characters.rules.book.preferences import STYLES
from characters.rules.book.words import SCHOOLS
from inventory.models.base import Rule
from inventory.models.fields import WordsField, labelled


def validate_alignment(text: str) -> None:
    try:
        clean_alignment(text)
    except ValueError as refusal:
        raise ValidationError(str(refusal)) from None


class Occupation(Rule):
    """An everyday word, such as guard. Whatever else the sentence says beats what the row says."""

    words = WordsField("other words", help_text="Singular, with commas between: “watchman, sentry”.")
    female_words = WordsField("words for a woman", help_text="Such as “priestess”.")
    male_words = WordsField("words for a man", help_text="Such as “nobleman”.")
    character_class = models.ForeignKey(
        "CharacterClass", models.CASCADE, null=True, blank=True, related_name="occupations",
        verbose_name="class", help_text="Empty for the class of each plan, or with no plan for any class.",
    )  # fmt: skip
    plans = models.ManyToManyField(
        Plan, blank=True, related_name="occupations",
        help_text="They give the skills and gear, and are dealt out evenly. Empty for the class's own.",
    )  # fmt: skip
    level = models.PositiveSmallIntegerField("usual level", default=1, validators=LEVEL)
    leads = models.BooleanField(
        default=False, help_text="Such as a captain, who is at least two levels above those that it leads."
    )
    alignment = models.CharField(
        max_length=20, blank=True, validators=[validate_alignment],
        help_text="Such as “lawful evil”, “evil” or “nongood”. Empty for any.",
    )  # fmt: skip
    school = models.CharField(
        max_length=20, blank=True, choices=labelled(SCHOOLS), help_text="For a specialist wizard."
    )
    wealth_percent = models.PositiveSmallIntegerField(
        "wealth (%)", default=100, validators=[MaxValueValidator(1000)],
        help_text="Of the usual wealth for an NPC of its level.",
    )  # fmt: skip

    class Meta(Rule.Meta):
        verbose_name = "everyday word"


class Quirk(Rule):
    """Its name is the phrase that the game master reads."""

    kind = models.CharField(max_length=6, choices=labelled(QUIRK_KINDS))


class Tactic(Rule):
    """Its name is the phrase in the stat block."""

    needs = WordsField(help_text="Keys of feats and class features that must all be usable: “rage”.")
    styles = WordsField(words=STYLES, help_text="Only for a plan of these styles. Tick none for any.")
    rank = models.PositiveSmallIntegerField(default=50, help_text="The two that rank highest are shown.")
