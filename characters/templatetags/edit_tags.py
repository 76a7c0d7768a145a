"""What the sheet needs to lead to the editing pages."""

from django import template

from characters.editing.places import place_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import MAX_LEVEL
from characters.rules.sheet import Problem, Sheet

register = template.Library()


@register.simple_tag
def fixed_at(book: Rulebook, sheet: Sheet, problem: Problem) -> str:
    return place_of(book, sheet.build, problem)


@register.filter
def can_rise(level: int) -> bool:
    return level < MAX_LEVEL
