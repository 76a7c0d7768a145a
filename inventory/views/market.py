"""What the screens of the Buy and trade panel share. Each is also a page of its own.

A screen is a form, which says what to show, and its results. An action's address carries the form's
query, so that a browser without JavaScript comes back to the same results.
"""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from inventory.display.panels import Panels
from inventory.models import Inventory
from inventory.services.action import Change, Need
from inventory.services.keepers import keeper_of
from inventory.services.pack import Pack
from inventory.services.refusals import NotFound
from inventory.views.replies import draw_panels, open_pack, perform
from inventory.web.request_values import is_htmx, partner_id

PAGE_SIZE = 10
GONE = "That merchant or character is no longer there, or is not open to you."
# Names the screen that the panel shows next; see static/js/trade.js.
NEXT_SCREEN = "X-Market"


def screen(view: Callable[[HttpRequest, Pack], HttpResponse]) -> Callable[..., HttpResponse]:
    @require_GET
    @never_cache
    @wraps(view)
    def opened(request: HttpRequest, pk: UUID) -> HttpResponse:
        pack = open_pack(request, pk, "manage")
        try:
            return view(request, pack)
        except NotFound as refusal:
            response = show(request, pack, "gone", "", {"problem": refusal.message}, whole=True)
            response.status_code = 409 if is_htmx(request) else 404
            response["HX-Retarget"] = "#market-body"
            return response

    return opened


def wants_results(request: HttpRequest) -> bool:
    return request.headers.get("HX-Target") == "market-results"


def show(
    request: HttpRequest, pack: Pack, name: str, tab: str, context: dict[str, Any], *, whole: bool = False
) -> HttpResponse:
    """The results alone, the whole screen, or a page around it: whichever was asked for."""
    query = request.GET.copy()
    for of_the_pack in ("find", "broken", "open"):
        query.pop(of_the_pack, None)
    panels = Panels(request, pack)
    context |= {
        "inventory": panels,
        "pack": pack,
        "url": panels.url,
        "fields": panels.fields.lasting,
        "query": query,
        "tab": tab,
        "screen": f"inventory/trade/{name}.html",
    }
    if wants_results(request) and not whole:
        return render(request, f"inventory/trade/{name}_results.html", context)
    return render(
        request, "inventory/trade/body.html" if is_htmx(request) else "inventory/trade/page.html", context
    )


def page_of(request: HttpRequest, rows: Any) -> "Page[Any]":
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))


def open_partner(request: HttpRequest, pack: Pack, *, merchant: bool = False) -> Pack:
    """Someone else's inventory reads the same as one that is gone."""
    found = Inventory.objects.filter(pk=partner_id(request)).exclude(pk=pack.inventory.pk).first()
    keeper = keeper_of(found) if found else None
    if not keeper or not keeper.may(request.user, "trade") or (merchant and not keeper.is_merchant):
        raise NotFound(GONE)
    return Pack(keeper.inventory, keeper)


def screen_url(pk: UUID, path: str, query: str = "") -> str:
    return f"{Inventory(pk=pk).get_absolute_url()}{path}/{'?' if query else ''}{query}"


def draw(request: HttpRequest, pack: Pack) -> str:
    """Only the keeper's own page has the pack and the sheet to bring up to date."""
    here = urlsplit(request.headers.get("HX-Current-URL", "").replace("[", "").replace("]", "")).path
    if here and here != pack.keeper.url():
        context = {"inventory": Panels(request, pack), "swap": True}
        return render_to_string("inventory/trade/status.html", context)
    return draw_panels(request, pack)


def deal(
    request: HttpRequest, needs: Sequence[Need], change: Change, path: str, *, undoable: bool = True
) -> HttpResponse:
    """`perform`, for an action on the screen at `path`."""
    back = screen_url(needs[0][0], path, request.GET.urlencode())
    return perform(request, needs, change, draw=draw, back=back, undoable=undoable)
