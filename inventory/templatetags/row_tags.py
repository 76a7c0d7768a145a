"""Draws an item's row, and remembers it: a click sends the whole pack again, and changes a row or two."""

from dataclasses import fields
from functools import lru_cache
from html import escape
from operator import attrgetter

from django import template
from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

from inventory.display.item_rows import Row
from inventory.display.panels import Panels

register = template.Library()

NAMES = tuple(field.name for field in fields(Row))
# These differ between two rows that look alike. Each is drawn as a mark, and filled in afterwards.
OWN = ("id", "url", "use_url")
SHARED = tuple(name for name in NAMES if name not in OWN)
shared_values = attrgetter(*SHARED)
MARKS = {name: SafeString(f"<!--{name}-->") for name in OWN}  # escaped text cannot imitate one
FIELDS = SafeString("<!--fields-->")  # the mark of the hidden fields, which differ with each request


@lru_cache(maxsize=2048)
def _drawn(
    partial: Template,
    shared: tuple[object, ...],
    own: tuple[str, ...],
    linked: bool,
    may_manage: bool,
    is_open: bool,
) -> str:
    """The partial sees these values and no others, so what is remembered is never out of date."""
    row = dict(zip(SHARED, shared, strict=True)) | {name: MARKS[name] for name in own}
    values = {"linked": linked, "may_manage": may_manage, "is_open": is_open, "fields": FIELDS}
    return partial.render(Context({"row": row, **values}, use_l10n=False))


@register.simple_tag
def item_row(partial: str, inventory: Panels, row: Row) -> SafeString:
    is_open = inventory.details is not None and inventory.details.row is row
    found = Engine.get_default().get_template(partial)
    own = {name: value for name in OWN if (value := getattr(row, name))}
    html = _drawn(found, shared_values(row), tuple(own), inventory.may_view, inventory.may_manage, is_open)
    for name, value in own.items():
        html = html.replace(MARKS[name], escape(value))
    return SafeString(html.replace(FIELDS, inventory.fields.once))
