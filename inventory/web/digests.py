"""Draws a page's panels, the same way for the page and for an HTMX reply.

Every panel carries a digest of its content, and the browser sends the digests that it holds with each
request. So a reply has just the panels that differ from the page, whichever tab or action changed them.
"""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b, sha256
from typing import Any

import msgspec
from django.http import HttpRequest
from django.template import Context, Engine
from django.utils.safestring import SafeString


def digest(*shown: object) -> str:
    return blake2b(" ".join(map(str, shown)).encode(errors="replace"), digest_size=6).hexdigest()


def _plain(value: object) -> object:
    if isinstance(value, str):  # of a subclass, which may have fields of its own
        return str.__str__(value), getattr(value, "__dict__", None)
    if isinstance(value, Mapping):
        return dict(value)
    return repr(value)


_in_order = msgspec.json.Encoder(enc_hook=_plain, order="deterministic").encode
_as_it_comes = msgspec.json.Encoder(enc_hook=_plain).encode


def digest_of_values(*values: object) -> str:
    """Of dataclasses, containers and plain values, however deep. Sets are sorted, so that processes agree."""
    try:
        encoded = _in_order(values)
    except TypeError:  # msgspec sorts no dict whose keys are numbers
        encoded = _as_it_comes(values)
    return sha256(encoded).hexdigest()[:12]


def has_no_panels(request: HttpRequest) -> bool:
    """The request comes from a page that shows none, such as an inventory's history."""
    return request.headers.get("X-Panels") == "none"


def held_digests(request: HttpRequest) -> list[str]:
    return request.headers.get("X-Panels", "").split()


def digest_of_html(name: str, html: str, tokens: Sequence[str]) -> str:
    """`tokens` differ with each request, which is no change of content."""
    for token in tokens:
        html = html.replace(token, "")
    return digest(name, html)


def as_panel(element_id: str, mark: str, html: str, *, swap: bool) -> SafeString:
    out_of_band = ' hx-swap-oob="true"' if swap else ""
    return SafeString(f'<div id="{element_id}" data-digest="{mark}"{out_of_band}>{html}</div>')


def draw_changed(
    request: HttpRequest,
    folder: str,
    prefix: str,
    names: Iterable[str],
    values: dict[str, Any],
    tokens: Sequence[str],
    *,
    swap: bool,
) -> dict[str, SafeString]:
    """Every panel by name or, with `swap`, those that the browser lacks, marked to swap out of band."""
    held = held_digests(request) if swap else []
    context, engine = Context({"request": request, **values}, use_l10n=False), Engine.get_default()
    panels = {}
    for name in names:
        html = engine.get_template(f"{folder}/{name}.html").render(context)
        if (mark := digest_of_html(name, html, tokens)) not in held:
            panels[name] = as_panel(f"{prefix}-{name}", mark, html, swap=swap)
    return panels
