"""Races, languages and skills."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from characters.rules.book.words import ABILITY_NAMES
from inventory.goods.words import SIZES
from inventory.models.base import Rule
from inventory.models.fields import WordsField, labelled, validate_dice

ADJUSTMENT = [MinValueValidator(-20), MaxValueValidator(20)]


class Language(Rule):
    secret = models.BooleanField(default=False, help_text="Never offered as a bonus language.")
    names = WordsField(help_text="For creatures that speak it and take class levels, if no race speaks it.")


class Skill(Rule):
    ability = models.CharField(
        max_length=3,
        choices=ABILITY_NAMES,
        blank=True,
        help_text="Empty if ranks buy languages, not a check.",
    )
    family = models.SlugField(
        blank=True,
        db_index=False,
        help_text="Shared by skills such as the Crafts, so an effect can name them all.",
    )
    trained_only = models.BooleanField(default=False)
    check_penalty = models.PositiveSmallIntegerField(
        "armor check penalty", choices={0: "None", 1: "Applies", 2: "Applies twice"}, default=0
    )


class Race(Rule):
    chosen_by_name = True

    size = models.CharField(max_length=10, choices=labelled(SIZES), default="medium")
    speed = models.PositiveSmallIntegerField("speed (ft)", default=30)
    str_adjustment = models.SmallIntegerField("Strength", default=0, validators=ADJUSTMENT)
    dex_adjustment = models.SmallIntegerField("Dexterity", default=0, validators=ADJUSTMENT)
    con_adjustment = models.SmallIntegerField("Constitution", default=0, validators=ADJUSTMENT)
    int_adjustment = models.SmallIntegerField("Intelligence", default=0, validators=ADJUSTMENT)
    wis_adjustment = models.SmallIntegerField("Wisdom", default=0, validators=ADJUSTMENT)
    cha_adjustment = models.SmallIntegerField("Charisma", default=0, validators=ADJUSTMENT)
    bonus_feats = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(10)], help_text="Extra feats at 1st level."
    )
    bonus_skill_points = models.PositiveSmallIntegerField(
        default=0, validators=[MaxValueValidator(10)], help_text="Each level; four times as many at 1st."
    )
    favored_class = models.ForeignKey(
        "CharacterClass", models.PROTECT, null=True, blank=True, related_name="+", help_text="Empty for any."
    )
    traits = models.ManyToManyField(
        "characters.Feature",
        blank=True,
        related_name="races",
        help_text="Features that every member has, such as darkvision. Other races may share them.",
    )

    languages = models.ManyToManyField(Language, blank=True, related_name="+", help_text="Spoken by all.")
    bonus_languages = models.ManyToManyField(
        Language, blank=True, related_name="+", help_text="Those that a high Intelligence can add."
    )
    any_bonus_language = models.BooleanField(default=False, help_text="Any language that is not secret.")

    adult_age = models.PositiveSmallIntegerField(default=15)
    middle_age = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Years of adventuring end before it. Empty for twice the adult age."
    )
    age_dice_quick = models.CharField(
        max_length=12, default="1d4", validators=[validate_dice], help_text="Added for self-taught classes."
    )
    age_dice_trained = models.CharField(
        max_length=12,
        default="1d6",
        validators=[validate_dice],
        help_text="Added for classes that take training.",
    )
    age_dice_studied = models.CharField(
        max_length=12,
        default="2d6",
        validators=[validate_dice],
        help_text="Added for classes that take long study.",
    )
    male_height_in = models.PositiveSmallIntegerField("male base height (in)", default=58)
    female_height_in = models.PositiveSmallIntegerField("female base height (in)", default=53)
    height_dice = models.CharField(
        max_length=12, default="2d10", validators=[validate_dice], help_text="Inches added."
    )
    male_weight_lb = models.PositiveSmallIntegerField("male base weight (lb)", default=120)
    female_weight_lb = models.PositiveSmallIntegerField("female base weight (lb)", default=85)
    weight_dice = models.CharField(
        max_length=12,
        default="2d4",
        validators=[validate_dice],
        help_text="Pounds added for each inch rolled.",
    )
    eye_colors = WordsField(help_text="Separated by commas. Empty for any.")
    hair_colors = WordsField(help_text="Separated by commas. Empty for any.")
    male_names = WordsField(help_text="Given names that the generator draws from.")
    female_names = WordsField()
    family_names = WordsField()
