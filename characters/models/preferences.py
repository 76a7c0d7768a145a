"""What the generator prefers: plans, the preferences that plans share, and wealth by level."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator
from django.db import models

from characters.generator.request import MAX_BUDGET_GP
from characters.models.classes import LEVEL
from characters.rules.book.preferences import ARMOR_LIMITS, STYLES, TAGS, USUAL_WEIGHT, read_entry
from characters.rules.book.words import ABILITIES
from inventory.models.base import Rule
from inventory.models.fields import WordsField, labelled

BUDGET = [MaxValueValidator(MAX_BUDGET_GP)]
BY_CLASS = "Empty to roll the class's dice."
TAG_FAMILIES = ("class:", "race:", "list:", "style:", "main:", "flag:", "spell-level:")


def validate_entries(entries: list[str]) -> None:
    for entry in entries:
        if read_entry(entry) is None:
            raise ValidationError(f"“{entry}” is not a key with an optional number, such as “dodge 7”.")


def validate_tags(tags: list[str]) -> None:
    for tag in tags:
        word = tag.removeprefix("!")
        if word not in TAGS and not word.startswith(TAG_FAMILIES):
            raise ValidationError(f"“{tag}” is not one of: {', '.join((*TAGS, *TAG_FAMILIES))}")


def validate_abilities(abilities: list[str]) -> None:
    if not set(abilities) <= set(ABILITIES) or len(set(abilities)) < len(abilities):
        raise ValidationError(f"Name each of these at most once: {', '.join(ABILITIES)}.")


def entries(help_text: str) -> Any:
    return WordsField(validators=[validate_entries], help_text=help_text)


class Likes(Rule):
    """Each list holds keys with a number. A weight runs from 0 (never) to 10 (first choice)."""

    when = WordsField(
        validators=[validate_tags],
        help_text="Tags that must all hold, such as “class:cleric, !evil”. Empty for always.",
    )
    skills = entries("Skills or families, with weights from 0 to 10: “hide 9, craft 2”.")
    feats = entries("Feats with weights: “power-attack 9, spell-focus:conjuration 6”.")
    options = entries("Picks with weights, by group: “domains:war 9, specialty:none 4, school:evocation 8”.")
    spell_roles = entries("Roles with weights, where 5 is even: “attack 9, utility 3”.")
    spells = entries("Spells with weights from 0 to 10, in place of twice the spell's own.")
    weapons = entries("Weapons with weights. Only those that suit the style are picked.")
    free_items = entries("Outfits with weights. The character gets one of them free.")
    spellbooks = entries("Books with their pages: “spellbook-wizards 100”. The first one is free.")
    tools = entries("Bought first, with quantities. “better|plain” takes the better one if money is ample.")
    kit = entries("Bought after weapon and armor, in this order, with quantities: “torch 3”.")
    supplies = entries("Consumables with weights: “potion:fly 4, wand:magic-missile 7, holy-water 2”.")
    bonuses = entries("What +1 to an effect's target is worth, where Armor Class is 10: “saves 12”.")
    magic_items = entries("What an item is worth beyond its effects, where +1 Armor Class is 10. 0 is never.")
    item_abilities = entries("What an ability on a weapon, armor or shield is worth, on the same scale.")
    staples = entries("What nobody goes without: “spell:dispel-magic 9, skill:ride 3, material:cold-iron 8”.")

    class Meta(Rule.Meta):
        abstract = True


class Preference(Likes):
    """Applies to every character that fits its tags, whatever the plan, and to classes without one."""

    rank = models.PositiveSmallIntegerField(
        default=50, help_text="Where two name the same thing, the higher rank wins. A plan beats them all."
    )


class Plan(Likes):
    """One way to build a class, such as an archer or a healer."""

    character_class = models.ForeignKey(
        "CharacterClass", models.CASCADE, related_name="plans", verbose_name="class"
    )
    weight = models.PositiveSmallIntegerField(
        default=USUAL_WEIGHT,
        help_text="How often it is drawn, against the class's other plans. 0 is only on request.",
    )
    style = models.CharField(max_length=12, choices=STYLES, default="shield")
    armor = models.CharField(
        "heaviest armor", max_length=6, choices=labelled(ARMOR_LIMITS), default="heavy",
        help_text="Proficiency, spell failure and load may keep it lighter.",
    )  # fmt: skip
    spellcaster = models.BooleanField("leads with spells", default=False)
    abilities = WordsField(
        validators=[validate_abilities], help_text="Most important first: “str, con, dex”."
    )
    trade = models.BooleanField(
        default=False,
        help_text="Such as a smith. It buys no kit or supplies but its own, and suits any class.",
    )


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
