"""What the sheet says of a creature's kind."""

from django import template

from characters.formats import wording
from characters.rules.book.rulebook import Rulebook
from characters.rules.sheet import Sheet

register = template.Library()
register.filter("size_and_type", wording.size_and_type)
register.filter("space_and_reach", wording.space_and_reach)
register.filter("challenge_rating", wording.challenge_rating)


@register.simple_tag
def kind_rows(book: Rulebook, sheet: Sheet) -> list[tuple[str, str]]:
    """What its type and subtypes mean, and the rest of its entry."""
    keys = (sheet.creature_type, *sheet.race.nature.subtypes)
    kinds = (book.creature_types[key] for key in keys if key in book.creature_types)
    rows = [*((row.name, row.summary) for row in kinds if row.summary), *wording.entry_rows(sheet)]
    return [(label.capitalize(), text) for label, text in rows]
