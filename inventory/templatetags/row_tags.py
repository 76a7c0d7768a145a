"""Draws an item's row, and remembers it: a click sends the whole pack again, and changes a row or two."""

import re
from dataclasses import fields
from functools import lru_cache
from html import escape
from operator import attrgetter

from django import template
from django.template import Context, Template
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
ANY_MARK = re.compile(r"<!--(\w+)-->")


@lru_cache(maxsize=2048)
def _drawn(
    partial: Template,
    shared: tuple[object, ...],
    has_use_url: bool,
    linked: bool,
    may_manage: bool,
    is_open: bool,
) -> list[str]:
    """HTML and the names of marks, in turn.

    The partial sees these values and no others, so what is remembered is never out of date.
    """
    row = dict(zip(SHARED, shared, strict=True)) | MARKS | ({} if has_use_url else {"use_url": ""})
    values = {"linked": linked, "may_manage": may_manage, "is_open": is_open, "fields": FIELDS}
    return ANY_MARK.split(partial.render(Context({"row": row, **values}, use_l10n=False)))


@register.simple_tag
def item_row(partial: str, inventory: Panels, row: Row) -> SafeString:
    is_open = inventory.details is not None and inventory.details.row is row
    found = inventory.row_template(partial)
    pieces = _drawn(
        found, shared_values(row), bool(row.use_url), inventory.may_view, inventory.may_manage, is_open
    )
    # The id is a number, and its address a route with ids in it, so neither needs escaping.
    filling = {
        "id": row.id,
        "url": row.url,
        "use_url": row.use_url and escape(row.use_url),
        "fields": inventory.fields.once,
    }
    html = list(pieces)
    html[1::2] = map(filling.__getitem__, pieces[1::2])
    return SafeString("".join(html))
