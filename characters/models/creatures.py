"""Familiars, animal companions and mounts, and how they grow with their master."""

from django.core.validators import MinValueValidator
from django.db import models

from characters.rules.book.words import COMPANION_KINDS, CREATURE_SIZES
from inventory.goods.words import SIZES
from inventory.models.base import ChildRule, Rule
from inventory.models.fields import WordsField, labelled, validate_dice


class Creature(Rule):
    size = models.CharField(max_length=12, choices=labelled(CREATURE_SIZES), default="medium")
    hit_dice = models.PositiveSmallIntegerField(
        default=1, validators=[MinValueValidator(1)], help_text="A fraction counts as 1."
    )
    hp = models.PositiveSmallIntegerField(
        "hit points", default=4, help_text="With Constitution, before feats."
    )
    strength = models.PositiveSmallIntegerField(default=10)
    dexterity = models.PositiveSmallIntegerField(default=10)
    constitution = models.PositiveSmallIntegerField(default=10)
    intelligence = models.PositiveSmallIntegerField(default=2)
    wisdom = models.PositiveSmallIntegerField(default=12)
    charisma = models.PositiveSmallIntegerField(default=6)
    natural_armor = models.PositiveSmallIntegerField(default=0)
    base_attack = models.PositiveSmallIntegerField(default=0)
    base_fort = models.PositiveSmallIntegerField(default=2, help_text="Saves are before abilities and feats.")
    base_ref = models.PositiveSmallIntegerField(default=2)
    base_will = models.PositiveSmallIntegerField(default=0)
    speed = models.PositiveSmallIntegerField("land speed (ft)", default=30)
    other_speeds = models.CharField(max_length=80, blank=True, help_text="Such as “fly 60 ft. (average)”.")
    quadruped = models.BooleanField(default=True, help_text="It goes on four legs, and so carries more.")
    senses = models.CharField(max_length=120, blank=True)
    specials = models.CharField("special attacks", max_length=300, blank=True)
    skills = models.CharField(
        max_length=200, blank=True, help_text="Totals with every bonus in them, such as “Hide +6, Spot +4”."
    )
    ranks = WordsField(
        keys_of="characters.Skill",
        help_text="Those within a familiar's skills, as key:ranks. Its master's may replace them.",
    )
    feats = WordsField(
        keys_of="characters.Feat", help_text="Feat keys, as key:choice where there is a choice."
    )
    companion_from = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        help_text="The least companion level that can have it. Empty if it is no companion.",
    )
    aquatic = models.BooleanField(default=False, help_text="The generator does not pick it.")
    mount_for = models.CharField(
        max_length=10, choices=labelled(SIZES), blank=True, help_text="The usual special mount for this size."
    )


class NaturalAttack(ChildRule):
    creature = models.ForeignKey(Creature, models.CASCADE, related_name="attacks")
    name = models.CharField(max_length=30, help_text="Of one: claw, bite.")
    count = models.PositiveSmallIntegerField(default=1)
    damage = models.CharField(max_length=12, blank=True, validators=[validate_dice])
    primary = models.BooleanField(default=True, help_text="A secondary attack takes -5.")
    strength_percent = models.PositiveSmallIntegerField(
        default=100, help_text="Of the Strength bonus, to damage. An attack with over 100 is made on its own."
    )
    extra = models.CharField(max_length=40, blank=True, help_text="Such as poison.")

    def __str__(self) -> str:
        return self.name


class CompanionLevel(Rule):
    """Its numbers are totals, which replace those of the row before. Its lists add up."""

    kind = models.CharField(max_length=10, choices=labelled(COMPANION_KINDS))
    level = models.PositiveSmallIntegerField("from master's level")
    bonus_hit_dice = models.PositiveSmallIntegerField(default=0)
    natural_armor = models.PositiveSmallIntegerField("added natural armor", default=0)
    strength = models.PositiveSmallIntegerField("added Strength", default=0)
    dexterity = models.PositiveSmallIntegerField("added Dexterity", default=0)
    intelligence = models.PositiveSmallIntegerField(default=0, help_text="0 keeps the creature's own.")
    tricks = models.PositiveSmallIntegerField("bonus tricks", default=0)
    speed = models.PositiveSmallIntegerField("added speed (ft)", default=0)
    spell_resistance = models.BooleanField(default=False, help_text="Equal to the master's level + 5.")
    multiattack = models.BooleanField(
        default=False,
        help_text="Secondary attacks take only -2, or with under three attacks it gains another.",
    )
    feats = WordsField(
        keys_of="characters.Feat",
        help_text="Feat keys that bonus Hit Dice buy, best first. A weapon feat suits its attack.",
    )
    skills = WordsField(
        keys_of="characters.Skill", help_text="Keys of the skills that share the points of bonus Hit Dice."
    )
    specials = WordsField(help_text="Names of the powers that begin at this level.")

    class Meta(Rule.Meta):
        ordering = ["kind", "level"]
