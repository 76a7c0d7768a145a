"""Draws a page's panels, the same way for the page and for an HTMX reply.

Every panel carries a digest of its content, and the browser sends the digests that it holds with each
request. So a reply has just the panels that differ from the page, whichever tab or action changed them.
"""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any

from django.http import HttpRequest
from django.template import Context, Engine
from django.utils.html import format_html
from django.utils.safestring import SafeString


def digest(*shown: object) -> str:
    return blake2b(" ".join(map(str, shown)).encode(errors="replace"), digest_size=6).hexdigest()


def has_no_panels(request: HttpRequest) -> bool:
    """The request comes from a page that shows none, such as an inventory's history."""
    return request.headers.get("X-Panels") == "none"


def held_digests(request: HttpRequest) -> list[str]:
    return request.headers.get("X-Panels", "").split()


def draw_changed(
    request: HttpRequest,
    folder: str,
    prefix: str,
    names: Iterable[str],
    values: dict[str, Any],
    tokens: Sequence[str],
    *,
    swap: bool,
    digests: dict[str, str] | None = None,
) -> dict[str, SafeString]:
    """Every panel by name or, with `swap`, those that the browser lacks, marked to swap out of band.

    `tokens` differ with each request, which is no change of content. `digests` is given that of each panel.
    """
    held = held_digests(request) if swap else []
    context, engine = Context({"request": request, **values}, use_l10n=False), Engine.get_default()
    out_of_band = SafeString(' hx-swap-oob="true"' if swap else "")
    panels = {}
    for name in names:
        html = engine.get_template(f"{folder}/{name}.html").render(context)
        content = str(html)
        for token in tokens:
            content = content.replace(token, "")
        mark = digest(name, content)
        if digests is not None:
            digests[name] = mark
        if mark not in held:
            panels[name] = format_html(
                '<div id="{}-{}" data-digest="{}"{}>{}</div>', prefix, name, mark, out_of_band, html
            )
    return panels
