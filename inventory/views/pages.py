"""What there is to read about an inventory."""

from dataclasses import dataclass
from uuid import UUID

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from inventory.display.panels import Panels
from inventory.goods import qualities
from inventory.goods.item_list import item_list_text
from inventory.goods.money import format_cp
from inventory.views.replies import open_pack
from inventory.web.request_values import is_htmx

CHART_WIDTH, CHART_HEIGHT = 600, 100
CHART_POINTS = 200


@require_GET
def page(request: HttpRequest, pk: UUID) -> HttpResponse:
    """The page of an inventory that has no other. To HTMX, the panels as the reader wants to see them."""
    pack = open_pack(request, pk)
    if is_htmx(request):
        return HttpResponse(Panels(request, pack).render_swaps())
    if pack.keeper.url() != request.path:
        return redirect(pack.keeper.url())
    return render(request, "inventory/page.html", {"inventory": Panels(request, pack)})


@require_GET
def item(request: HttpRequest, pk: UUID, item_id: int) -> HttpResponse:
    """An item's details: under its row, or without HTMX on a page of their own."""
    view = request.GET.copy()
    is_open = view.get("open") == str(item_id)
    view["open"] = "" if is_open and is_htmx(request) else str(item_id)
    panels = Panels(request, open_pack(request, pk), view)
    if is_htmx(request):
        return HttpResponse(panels.render_swaps())
    if panels.details is None:
        raise Http404
    return render(request, "inventory/item_page.html", {"inventory": panels, "pack": panels.pack})


@require_GET
def item_list(request: HttpRequest, pk: UUID, as_text: bool = False) -> HttpResponse:
    pack = open_pack(request, pk)
    only_broken = bool(request.GET.get("broken"))
    items = [item for item in pack.items if item.broken or not only_broken]
    text = item_list_text(items, pack.catalogue)
    if as_text:
        return HttpResponse(text, content_type="text/plain; charset=utf-8")
    rows = [
        (item, qualities.hp_left(item, pack.catalogue), qualities.max_hp(item, pack.catalogue))
        for item in items
    ]
    context = {"pack": pack, "rows": rows, "text": text, "only_broken": only_broken}
    return render(request, "inventory/item_list.html", context)


@dataclass(frozen=True, slots=True)
class Chart:
    steps: str  # an SVG path
    first: str
    last: str
    most: str


def purse_chart(balances: list[int]) -> Chart | None:
    """One step for each change, so that a busy evening is not squeezed by a quiet month."""
    if len(balances) < 2:
        return None
    most = max(balances)
    heights = [round(CHART_HEIGHT - balance * CHART_HEIGHT / (most or 1), 1) for balance in balances]
    width = CHART_WIDTH / len(balances)
    steps = "".join(f"V{height}H{round(width * step, 1)}" for step, height in enumerate(heights, start=1))
    first, last = format_cp(balances[0]), format_cp(balances[-1])
    return Chart(f"M0 {heights[0]}{steps}", first, last, format_cp(most))


@require_GET
def history(request: HttpRequest, pk: UUID) -> HttpResponse:
    pack = open_pack(request, pk)
    ledger = pack.inventory.ledger.order_by("-id")
    lines = ledger.select_related("deed").defer("before", "after")
    page = Paginator(lines, 50).get_page(request.GET.get("page"))
    changes = list(ledger.exclude(change_cp=0).values_list("balance_cp", "change_cp")[:CHART_POINTS])[::-1]
    balances = [balance for balance, _ in changes]
    if len(changes) == 1:
        balances.insert(0, changes[0][0] - changes[0][1])
    context = {
        "pack": pack,
        "inventory": Panels(request, pack),
        "page": page,
        "lines": [(line, format_cp(line.change_cp), format_cp(line.balance_cp)) for line in page],
        "chart": purse_chart(balances),
    }
    return render(request, "inventory/history.html", context)
