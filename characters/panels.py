"""The sheet's panels. Each is one partial, drawn the same way for the page and for an HTMX reply.

Every panel carries a digest of its content, and the browser sends the digests that it holds with each
request. So a reply has just the panels that differ from the page, whichever tab or action changed them.
"""

from hashlib import blake2b

from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template import Context, Engine
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.access import Access
from characters.rules.rulebook import Rulebook
from characters.rules.sheet import Sheet
from inventory.goods.gear import Loadout

# Each names a partial in templates/characters/panels/, which sheet.html places.
PANELS = (
    "identity", "sections", "problems", "health", "armor", "saves", "pace", "attacks", "abilities",
    "defenses", "powers", "spells", "skills", "feats", "features", "companions", "about", "sharing",
    "switches",
)  # fmt: skip


def render_panels(
    request: HttpRequest,
    access: Access,
    book: Rulebook,
    sheet: Sheet,
    loadout: Loadout,
    *,
    swap: bool = False,
) -> dict[str, SafeString]:
    """Every panel by name or, with `swap`, those that the browser lacks, marked to swap out of band."""
    held = request.headers.get("X-Panels", "").split() if swap else []
    if held == ["none"]:  # a page other than the sheet
        return {}
    token = get_token(request)
    values = {
        "request": request,
        "csrf_token": token,
        "character": access.character,
        "can_edit": access.can_edit,
        "sheet_url": access.url,
        "book": book,
        "sheet": sheet,
        "items": loadout.items,
    }
    context = Context(values, use_l10n=False)
    engine = Engine.get_default()
    panels = {}
    for name in PANELS:
        html = engine.get_template(f"characters/panels/{name}.html").render(context)
        # The CSRF token is masked afresh for each request, which is no change of content.
        digest = blake2b(f"{name}{html.replace(token, '')}".encode(), digest_size=6).hexdigest()
        if digest not in held:
            panels[name] = format_html(
                '<div id="panel-{}" data-digest="{}"{}>{}</div>',
                name,
                digest,
                SafeString(' hx-swap-oob="true"' if swap else ""),
                html,
            )
    return panels
