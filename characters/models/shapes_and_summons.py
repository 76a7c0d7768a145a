"""What spells and powers draw from the bestiary: lists to summon from, and ways to take a shape."""

from django.apps import apps
from django.db import models

from characters.rules.book.shaping import GAINS, TOP_FLIGHT, TOP_SPEED
from inventory.goods.lookup import folded, shown
from inventory.goods.words import SIZES
from inventory.models.base import Rule
from inventory.models.checks import refuse
from inventory.models.fields import WordsField, labelled


class SummonList(Rule):
    spell = models.ForeignKey("Spell", models.PROTECT, related_name="+", help_text="That summons from it.")
    creatures = WordsField(
        help_text="Keys. A template's key may come before the creature's: “wolf, celestial-dog”."
    )
    lower = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="+", verbose_name="next lower list",
        help_text="The spell may bring 1d3 from that list instead, or 1d4+1 from any below it.",
    )  # fmt: skip
    levels_each = models.PositiveSmallIntegerField(
        "caster levels for each", default=0, help_text="0 brings one creature at any level."
    )
    most = models.PositiveSmallIntegerField(default=0, help_text="That caster levels bring. 0 has no limit.")

    def clean(self) -> None:
        self.creatures = [folded(word) for word in self.creatures]
        known = set(apps.get_model("characters.Creature").objects.values_list("pk", flat=True))
        templates = list(apps.get_model("characters.Template").objects.values_list("pk", flat=True))
        unknown = [
            key
            for key in self.creatures
            if known.isdisjoint([key, *(key.removeprefix(f"{each}-") for each in templates)])
        ]
        refuse(creatures=f"No creature has the key {shown(unknown[0])}." if unknown else "")


class Shaping(Rule):
    """A way to take another creature's shape."""

    spell = models.ForeignKey("Spell", models.PROTECT, null=True, blank=True, related_name="+")
    feature = models.ForeignKey(
        "Feature", models.PROTECT, null=True, blank=True, related_name="+",
        help_text="It has the sizes and uses of wild shape, unless its effects give its own.",
    )  # fmt: skip
    types = WordsField(keys_of="characters.CreatureType", help_text="Of the forms. Empty for any.")
    only = WordsField(keys_of="characters.Creature", help_text="If any are named, no other form is open.")
    own_type = models.BooleanField(default=False, help_text="Forms of the subject's own type are open.")
    most_hit_dice = models.PositiveSmallIntegerField(
        default=0, help_text="The caster's level is always a limit. 0 has no other."
    )
    by_subject = models.BooleanField(default=False, help_text="The subject's Hit Dice are a limit too.")
    largest = models.CharField(max_length=12, choices=labelled(SIZES), blank=True)
    size_steps = models.PositiveSmallIntegerField(
        default=0, help_text="How far a form may be from the subject's size. 0 has no limit."
    )
    bodiless = models.BooleanField(default=False, help_text="Incorporeal forms are open.")
    gains = models.CharField(max_length=8, choices=GAINS, default="attacks")
    keeps_type = models.BooleanField(default=False)
    slowed = models.BooleanField(
        default=False, help_text=f"Flight stops at {TOP_FLIGHT} feet, and other speeds at {TOP_SPEED}."
    )
    heals = models.BooleanField(default=True, help_text="The change heals as a night's rest would.")
    repeats = models.BooleanField(default=False, help_text="The subject may change again while it lasts.")

    class Meta(Rule.Meta):
        verbose_name = "change of shape"
        verbose_name_plural = "changes of shape"

    def clean(self) -> None:
        one = bool(self.spell_id) != bool(self.feature_id)
        refuse(spell="" if one else "Name either a spell or a feature.")
