"""At a merchant's counter, and selling there or to the store."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from inventory.display.shelves import Shelved, shelved
from inventory.forms.items import cleaned
from inventory.forms.trade import DealForm
from inventory.goods.money import format_cp
from inventory.goods.naming import has_words
from inventory.goods.owned import Owned
from inventory.services import shopping, swapping
from inventory.services.action import Need
from inventory.services.merchants import all_merchants
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal
from inventory.views.market import deal, open_partner, page_of, screen, show
from inventory.views.store import for_buyer, means_cp, quote
from inventory.web.request_values import number, partner_id, typed_text


def counter(request: HttpRequest, partner: Pack) -> dict[str, Any]:
    """For the heading of any screen that deals with someone."""
    merchant = all_merchants().filter(pk=partner.inventory.pk).first() if partner.keeper.is_merchant else None
    return {
        "partner": partner,
        "partner_id": str(partner.inventory.pk),
        "partner_purse": format_cp(partner.purse.total_cp),
        "merchant": merchant,
        "may_restock": merchant and partner.keeper.may(request.user, "manage"),
    }


def _listed(
    request: HttpRequest,
    holder: Pack,
    price: Callable[[Pack, Owned, int], int],
    shelve: Callable[[Owned, int, int], Shelved],
    unit_of: Callable[[Pack, Owned], int] = swapping.unit_of,
) -> dict[str, Any]:
    search = typed_text(request.GET)
    found = [item for item in holder.items if has_words(item.name, search)]
    # What is being worn comes last, so that it is not sold by a slip of the thumb.
    page = page_of(request, sorted(found, key=lambda item: bool(item.slot)))
    rows = []
    for item in page:
        unit = unit_of(holder, item)
        try:
            rows.append(shelve(item, unit, price(holder, item, unit)))
        except Refusal:
            rows.append(row := shelve(item, unit, 0))
            row.obstacle = _obstacle(holder, item)
    return {"page": page, "rows": rows, "search": search}


def _obstacle(holder: Pack, item: Owned) -> str:
    if item.broken:
        return "Broken"
    if item.secret:
        return "Unidentified"
    if holder.left_in(item):
        return "Out of reach"
    return "Empty it first" if holder.is_free(item) else "On the table"


@screen
def shop(request: HttpRequest, pack: Pack) -> HttpResponse:
    merchant = open_partner(request, pack, merchant=True)
    context = _listed(request, merchant, shopping.asking_cp, lambda *priced: for_buyer(pack, *priced))
    context |= counter(request, merchant) | {"means_cp": means_cp(pack), "doing": "buy"}
    return show(request, pack, "shop", "merchants", context)


@screen
def look(request: HttpRequest, pack: Pack) -> HttpResponse:
    """One item of a merchant's stock, tried on."""
    merchant = open_partner(request, pack, merchant=True)
    context = counter(request, merchant) | {"doing": "buy"}
    try:
        item = merchant.item(number(request.GET.get("item")))
        unit = swapping.unit_of(merchant, item)
        one = swapping.parcel_of(merchant, item, unit)[0]
        context |= {"quote": quote(pack, one, shopping.asking_cp(merchant, item, unit)), "item": item}
    except Refusal as refusal:
        context["problem"] = refusal.message
    return show(request, pack, "look", "merchants", context)


@screen
def selling(request: HttpRequest, pack: Pack) -> HttpResponse:
    context = _listed(
        request, pack, shopping.bid_cp, lambda *priced: shelved(pack, *priced), shopping.sale_unit
    )
    if not request.GET.get("with"):
        return show(request, pack, "sell", "sell", context)
    context |= counter(request, open_partner(request, pack, merchant=True)) | {"doing": "sell"}
    return show(request, pack, "sell", "merchants", context)


@require_POST
def buy(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(pack: Pack, merchant: Pack) -> None:
        asked = cleaned(DealForm(request.POST))
        item = merchant.item(number(request.POST.get("item")))
        quantity = asked["quantity"] or swapping.unit_of(merchant, item)
        shopping.buy(pack, merchant, item, quantity, asked["quoted_cp"])

    return deal(request, [(pk, "manage"), (partner_id(request), "trade")], change, "shop")


@require_POST
def sell(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(pack: Pack, merchant: Pack | None = None) -> None:
        asked = cleaned(DealForm(request.POST))
        item = pack.item(number(request.POST.get("item")))
        quantity = asked["quantity"] or swapping.unit_of(pack, item)
        shopping.sell(pack, merchant, item, quantity, asked["quoted_cp"])

    needs: list[Need] = [(pk, "manage")]
    if request.POST.get("with") or request.GET.get("with"):
        needs.append((partner_id(request), "trade"))
    return deal(request, needs, change, "sell")
