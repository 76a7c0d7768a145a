"""The store: browsing it, ordering from it and selling to it."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from math import inf
from typing import Any
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from inventory.display.shelves import Shelved, shelved, warning_for
from inventory.forms.items import QuoteForm, cleaned
from inventory.forms.trade import OrderForm, StoreFilters, order_for
from inventory.forms.upgrades import UpgradeForm, upgrade_to
from inventory.goods import pricing, qualities
from inventory.goods.crafting import name_for
from inventory.goods.fitting import for_nonhumanoid
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.stacks import label
from inventory.services import purse, shopping, store, upgrading
from inventory.services.keepers import spell_source
from inventory.services.pack import Pack
from inventory.services.preview import preview, preview_upgrade
from inventory.services.refusals import BadInput, NotFound, Refusal
from inventory.views.market import deal, page_of, screen, show
from inventory.web.request_values import typed_text

SHELVES = {
    "weapon": "Weapons", "ammunition": "Ammunition", "armor": "Armor", "shield": "Shields",
    "helmet": "Helmets", "gear": "Adventuring gear", "tool": "Tools", "substance": "Substances",
    "clothing": "Clothing", "food": "Food and drink", "mount": "Mounts", "transport": "Transport",
    "trade-good": "Trade goods", "gem": "Gems", "potion": "Potions", "scroll": "Scrolls", "wand": "Wands",
    "ring": "Rings", "rod": "Rods", "staff": "Staffs", "wondrous": "Wondrous items",
}  # fmt: skip


def size_for(pack: Pack) -> str:
    return pack.keeper.size or "medium"


def order_form(pack: Pack, data: QueryDict) -> OrderForm:
    return OrderForm(pack.catalogue, size_for(pack), data, pack.keeper.is_nonhumanoid)


def _wares(pack: Pack) -> list[store.Ware]:
    """As they are made for this buyer."""
    wares, catalogue = store.wares(size_for(pack)), pack.catalogue
    if not pack.keeper.is_nonhumanoid:
        return wares
    fitted = ((ware, for_nonhumanoid(ware.gear, catalogue)) for ware in wares)
    return [
        ware if gear is ware.gear else replace(ware, gear=gear, price_cp=pricing.price_cp(gear, catalogue))
        for ware, gear in fitted
    ]


def screen_behind(request: HttpRequest) -> str:
    """The one whose form sent an order."""
    return "store/order" if "type" in request.GET else "store/good" if "good" in request.GET else "store"


def means_cp(pack: Pack) -> int:
    """Gems count, since one click cashes them."""
    return pack.purse.total_cp + purse.gems_cp(pack)


def for_buyer(pack: Pack, gear: Gear, unit: int, price_cp: int) -> Shelved:
    row = shelved(pack, gear, unit, price_cp)
    row.note = warning_for(pack, gear)
    return row


def _filtered(pack: Pack, query: str, wanted: dict[str, Any]) -> list[store.Ware]:
    least = wanted["least"].total_cp if wanted["least"] else 0
    ceilings = [wanted["most"].total_cp] if wanted["most"] else []
    most = min(ceilings + ([means_cp(pack)] if wanted["affordable"] else []), default=float("inf"))
    found = [
        ware
        for ware in _wares(pack)
        if least <= ware.price_cp <= most
        and wanted["kind"] in ("", ware.type.kind)
        and pack.keeper.store_terms.stocks(ware.price_cp)
    ]
    found = store.search(found, query)
    if wanted["usable"]:
        found = [ware for ware in found if pack.bearer.can_use(ware.gear)]
    if wanted["order"]:
        found.sort(key=lambda ware: ware.price_cp, reverse=wanted["order"] == "dear")
    return found


def _shelves(wares: list[store.Ware]) -> list[tuple[str, str, int]]:
    """The kind, name and number of wares of each that has any."""
    counts = Counter(ware.type.kind for ware in wares)
    return [(kind, name, counts[kind]) for kind, name in SHELVES.items() if counts[kind]]


@screen
def browse(request: HttpRequest, pack: Pack) -> HttpResponse:
    filters = StoreFilters(request.GET, auto_id="store-%s")
    context: dict[str, Any] = {
        "filters": filters,
        "search": typed_text(request.GET),
        "means_cp": means_cp(pack),
        "in_basket": pack.inventory.basket.count(),
    }
    try:
        wanted = cleaned(filters)
        found = _filtered(pack, context["search"], wanted)
        if context["search"] or any(wanted.values()) or "page" in request.GET:
            page = context["page"] = page_of(request, found)
            context["rows"] = [for_buyer(pack, ware.gear, ware.gear.quantity, ware.price_cp) for ware in page]
        else:
            context["shelves"] = _shelves(found)
    except BadInput as refusal:
        context["problem"] = refusal.message
    return show(request, pack, "store", "store", context)


def quote(pack: Pack, gear: Gear, price_cp: int, *, paid: bool = True) -> dict[str, Any]:
    """All that a buyer sees before paying. Unless `paid`, the preview leaves out the lighter purse."""
    catalogue = pack.catalogue
    crafts = [
        catalogue.materials.get(qualities.material(gear, catalogue)),
        *qualities.ability_rows(gear, catalogue),
    ]
    missing = price_cp - means_cp(pack)
    return {
        "row": for_buyer(pack, gear, gear.quantity, price_cp),
        "label": label(gear),
        "type": pack.type_of(gear),
        "summary": spell_source().summary(gear.spell) if gear.spell else pack.type_of(gear).summary,
        "price": format_cp(price_cp),
        "missing": format_cp(missing) if missing > 0 else "",
        "crafts": [craft for craft in crafts if craft],
        "preview": preview(pack, gear, price_cp if paid else 0),
    }


@screen
def order(request: HttpRequest, pack: Pack) -> HttpResponse:
    """One item, priced and tried on as its size, material and magic are chosen."""
    try:
        form = order_form(pack, request.GET)
    except BadInput as refusal:
        raise NotFound(refusal.message) from refusal
    kept = ("q", "page", *StoreFilters.base_fields)
    context: dict[str, Any] = {
        "form": form,
        "search": [(name, typed_text(request.GET, name)) for name in kept if typed_text(request.GET, name)],
    }
    try:
        gear = form.gear()
        shopping.check_stocked(pack, gear)
        context["quote"] = quote(pack, gear, pricing.value_cp(gear, pack.catalogue))
    except Refusal as refusal:
        context["problem"] = refusal.message
    return show(request, pack, "order", "store", context)


def _new_one(pack: Pack, idea: Gear) -> dict[str, Any]:
    order = order_for(pack.catalogue, idea)
    gear = order_form(pack, QueryDict(urlencode(order))).gear()
    price = pricing.value_cp(gear, pack.catalogue)
    return quote(pack, gear, price, paid=False) | {"order": order, "query": urlencode(order)}


def _upgrade(pack: Pack, idea: Gear, owned: Gear) -> dict[str, Any]:
    """It leads to the Workshop, with the choice made."""
    item = pack.item(owned.id or 0)
    old = upgrading.to_upgrade(pack, item)
    query = urlencode([("item", item.id), *upgrade_to(old, idea)])
    better = UpgradeForm(pack.catalogue, old, QueryDict(query)).gear()
    return {
        "label": name_for(better, pack.catalogue),
        "summary": pack.type_of(better).summary,
        "price": format_cp(upgrading.price_cp(pack, item, better)),
        "preview": preview_upgrade(pack, item, better),
        "upgrades": item.name,
        "upgrade_url": f"{pack.keeper.workshop_url()}upgrade/?{query}",
    }


@screen
def good_for_you(request: HttpRequest, pack: Pack) -> HttpResponse:
    terms = pack.keeper.store_terms
    dearest = 0 if terms.closed else inf if terms.most_cp is None else terms.most_cp
    rows = []
    for idea, owned in pack.bearer.good_buys(means_cp(pack), dearest):
        with suppress(Refusal):  # a make that the store does not offer, or an item that is on the table
            rows.append(_upgrade(pack, idea, owned) if owned else _new_one(pack, idea))
    return show(request, pack, "good", "store", {"rows": rows, "in_basket": pack.inventory.basket.count()})


@require_POST
def buy(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(pack: Pack) -> None:
        gear = order_form(pack, request.POST).gear()
        shopping.buy_new(pack, gear, cleaned(QuoteForm(request.POST))["quoted_cp"])

    return deal(request, [(pk, "manage")], change, screen_behind(request))
