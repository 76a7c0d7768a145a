"""What is wrong with a row of the bestiary, by column, for the admin and a spreadsheet alike."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from django.apps import apps

from characters.rules.book import creature_notation as notation
from characters.rules.book import template_notation
from characters.rules.book.creature_gear import read_gear
from characters.rules.book.words import ABILITIES, MAX_LEVEL
from inventory.ruletables.cache import current_catalogue

if TYPE_CHECKING:
    from characters.models.creatures import Creature, CreatureType
    from characters.models.templates import Template, TemplateAttack

_NUMBERED = ("ranks", "skill_bonuses", "resistances", "damage_reduction", "casts_as", "class_levels")


def _fault(read: Callable[[Any], object], value: Any) -> str:
    try:
        if value:
            read(value)
    except ValueError as error:
        return str(error)
    return ""


def _levels(entries: list[str]) -> None:
    levels = notation.numbered(entries).values()
    if min(levels) < 1 or sum(levels) > MAX_LEVEL:
        raise ValueError(f"Give each class a level, as in barbarian:4. {MAX_LEVEL} in all is the most.")


def _scores(entries: list[str]) -> None:
    if len(entries) != len(ABILITIES) or not all(each.isdecimal() and len(each) < 3 for each in entries):
        raise ValueError("Give six numbers below 100, from Strength to Charisma.")


def _gear(entries: list[str]) -> None:
    for entry in entries:
        read_gear(current_catalogue(), entry, "medium")


def _base_fault(creature: "Creature") -> str:
    if not creature.base or apps.get_model("characters.Race").objects.filter(pk=creature.base).exists():
        return ""
    others = type(creature).objects.exclude(pk=creature.pk)
    found = others.filter(pk=creature.base, base="").exists()
    return (
        ""
        if found
        else f"“{creature.base}” is not the key of a race, or of a creature with a body of its own."
    )


def _family_fault(families: list[str]) -> str:
    skills = apps.get_model("characters.Skill").objects
    unknown = [each for each in families if not each or not skills.filter(family=each).exists()]
    return f"“{unknown[0]}” is not a family of skills, such as craft." if unknown else ""


def type_faults(row: "CreatureType") -> dict[str, str]:
    fits = row.racial_class is None or row.racial_class.kind == "racial"
    return {
        "resistances": _fault(notation.numbered, row.resistances),
        "racial_class": "" if fits else "Choose a class of the kind Racial Hit Dice.",
    }


def creature_faults(row: "Creature") -> dict[str, str]:
    kinds = apps.get_model("characters.CreatureType").objects
    is_subtype = kinds.filter(pk=row.creature_type_id, racial_class=None).exists()
    return {name: _fault(notation.numbered, getattr(row, name)) for name in _NUMBERED} | {
        "creature_type": "That is a subtype. Choose a type, such as humanoid." if is_subtype else "",
        "casts_as": _fault(_levels, row.casts_as),
        "class_levels": _fault(_levels, row.class_levels),
        "base_scores": _fault(_scores, row.base_scores),
        "gear": _fault(_gear, row.gear),
        "advancement": _fault(notation.growth, row.advancement),
        "challenge_rating": _fault(notation.rating, row.challenge_rating),
        "base": _base_fault(row),
        "skill_families": _family_fault(row.skill_families or []),
    }


def template_attack_faults(row: "TemplateAttack") -> dict[str, str]:
    return {"damage_by_size": _fault(template_notation.dice_by_size, row.damage_by_size)}


def template_faults(row: "Template") -> dict[str, str]:
    subtypes = apps.get_model("characters.CreatureType").objects.filter(racial_class=None)
    faults = {name: _fault(notation.numbered, getattr(row, name)) for name in _NUMBERED if hasattr(row, name)}
    for name in ("score_changes", "fixed_scores", "least_scores"):
        faults[name] = _fault(template_notation.scores, getattr(row, name))
    for name in ("creature_type", "animal_type"):
        if subtypes.filter(pk=getattr(row, f"{name}_id")).exists():
            faults[name] = "That is a subtype. Choose a type, such as undead."
    if not row.animal_type_id and (row.animal_form_id or row.hybrid_form_id or row.named_animals):
        faults["animal_type"] = "Its forms need an animal, so choose that creature's type."
    if row.optional_abilities and not row.most_optional:
        faults["most_optional"] = "Say how many of them a creature has."
    if row.hit_dice_times != 1 and not row.remakes:
        faults["hit_dice_times"] = "Only a template that remakes a creature multiplies its Hit Dice."
    return faults | {
        "natural_armor": _fault(template_notation.armor_at, row.natural_armor),
        "challenge": _fault(template_notation.challenge_at, row.challenge),
        "named_animals": _fault(template_notation.named_animals, row.named_animals),
    }
