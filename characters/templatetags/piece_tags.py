"""An include that is drawn once for what it shows. For long lists, which most replies leave as they were."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template import Context, Engine, Template
from django.utils.safestring import SafeString

register = template.Library()

_FIELDS = SafeString("<fields>")  # they differ with each request. Escaped text cannot spell this


@lru_cache(maxsize=1024)
def _drawn(partial: Template, **values: Hashable) -> str:
    return partial.render(Context({**values, "fields": _FIELDS}, use_l10n=False))


@register.simple_tag(takes_context=True)
def piece(context: Context, name: str, /, **values: Hashable) -> SafeString:
    """The partial gets `fields` and these values, and nothing else. Give it plain values, never a model."""
    html = _drawn(Engine.get_default().get_template(name), **values)
    return SafeString(html.replace(_FIELDS, context.get("fields") or ""))
