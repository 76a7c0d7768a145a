"""What the sheet needs to lead to the editing pages."""

from django import template

from characters.editing.places import place_of
from characters.rules.rulebook import Rulebook
from characters.rules.sheet import Problem, Sheet
from characters.rules.words import MAX_LEVEL

register = template.Library()


@register.simple_tag
def fixed_at(book: Rulebook, sheet: Sheet, problem: Problem) -> str:
    return place_of(book, sheet.build, problem)


@register.filter
def can_rise(level: int) -> bool:
    return level < MAX_LEVEL
