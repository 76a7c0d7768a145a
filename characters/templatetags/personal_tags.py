"""Personal rules on the sheet."""

from django import template
from django.template.loader import render_to_string

from characters.reference.personal import described
from characters.rules.book.rulebook import Rulebook, per_rulebook

register = template.Library()


@register.filter
@per_rulebook
def personal_rows(book: Rulebook) -> str:
    """Drawn once for as long as the book lives, so a sheet with many is no slower."""
    return render_to_string("characters/personal/rows.html", {"rules": described(book)})
