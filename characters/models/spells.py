"""Spells, and their level on each list."""

from django.core.validators import MaxValueValidator
from django.db import models

from characters.rules.book.words import SCHOOLS, SPELL_ROLES
from inventory.models.base import ChildRule, Rule
from inventory.models.checks import refuse
from inventory.models.fields import WordsField, labelled


class Spell(Rule):
    school = models.CharField(max_length=14, choices=labelled((*SCHOOLS, "universal")), default="universal")
    subschool = models.CharField(max_length=40, blank=True)
    descriptors = WordsField(help_text="In lower case: fire, mind-affecting, good, evil, lawful, chaotic.")
    components = models.CharField(max_length=80, blank=True, help_text="Such as V, S, M.")
    casting_time = models.CharField(max_length=120, default="1 standard action")
    range = models.CharField(max_length=160, blank=True)
    target = models.CharField("target, area or effect", max_length=400, blank=True)
    duration = models.CharField(max_length=200, blank=True)
    saving_throw = models.CharField(max_length=160, blank=True)
    spell_resistance = models.CharField(max_length=80, blank=True)
    material_cost_cp = models.PositiveIntegerField(
        "material cost (cp)",
        default=0,
        help_text="Used up each casting. If it varies, what a scroll is priced for.",
    )
    xp_cost = models.PositiveIntegerField("XP cost", default=0)
    potion = models.BooleanField(default=False, help_text="Can be a potion or an oil.")
    oil = models.BooleanField(default=False, help_text="Its potion is an oil, put on an object.")
    from_memory = models.BooleanField(default=False, help_text="Can be prepared without a spellbook.")
    role = models.CharField(
        max_length=8, choices=labelled(SPELL_ROLES), default="utility", help_text="The generator mixes roles."
    )
    weight = models.PositiveSmallIntegerField(
        default=2, validators=[MaxValueValidator(5)],
        help_text="How readily an adventurer picks it: 0 only if nothing else is left, 5 a staple.",
    )  # fmt: skip


class SpellLevel(ChildRule):
    spell = models.ForeignKey(Spell, models.CASCADE, related_name="levels")
    character_class = models.ForeignKey(
        "CharacterClass",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="spell_levels",
        verbose_name="class",
    )
    domain = models.ForeignKey(
        "Feature", models.CASCADE, null=True, blank=True, related_name="spell_levels",
        help_text="Give a class or a domain.",
    )  # fmt: skip
    level = models.PositiveSmallIntegerField(validators=[MaxValueValidator(9)])

    def __str__(self) -> str:
        return f"{self.character_class_id or self.domain_id} {self.level}"

    def clean(self) -> None:
        if bool(self.character_class_id) == bool(self.domain_id):
            refuse(character_class="Give a class or a domain, and only one of the two.")
