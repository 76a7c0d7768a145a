"""Draws an item's row, and remembers it: a click sends the whole pack again, and changes a row or two."""

from dataclasses import fields
from functools import lru_cache
from operator import attrgetter

from django import template
from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

from inventory.display.item_rows import Row
from inventory.display.panels import Panels

register = template.Library()

NAMES = tuple(field.name for field in fields(Row))
row_values = attrgetter(*NAMES)
# Holds the place of the hidden fields, which differ with each request. Escaped text cannot imitate it.
FIELDS = SafeString("<!--fields-->")


@lru_cache(maxsize=2048)
def _drawn(partial: Template, row: tuple[object, ...], linked: bool, may_manage: bool, is_open: bool) -> str:
    """The partial sees these values and no others, so what is remembered is never out of date."""
    values = {"linked": linked, "may_manage": may_manage, "is_open": is_open, "fields": FIELDS}
    return partial.render(Context({"row": dict(zip(NAMES, row, strict=True)), **values}, use_l10n=False))


@register.simple_tag
def item_row(partial: str, inventory: Panels, row: Row) -> SafeString:
    is_open = inventory.details is not None and inventory.details.row is row
    found = Engine.get_default().get_template(partial)
    html = _drawn(found, row_values(row), inventory.may_view, inventory.may_manage, is_open)
    return SafeString(html.replace(FIELDS, inventory.fields.once))
