"""The store's basket: several things bought at once, all or none."""

from dataclasses import dataclass
from urllib.parse import urlencode
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from inventory.forms.items import QuoteForm, cleaned
from inventory.goods import pricing, qualities
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.phrases import counted
from inventory.goods.stacks import label, pounds
from inventory.models import BasketLine
from inventory.services import shopping
from inventory.services.pack import Pack
from inventory.services.refusals import OverLimit, Refusal
from inventory.views.market import deal, screen, show
from inventory.views.store import means_cp, order_form, screen_behind
from inventory.web.request_values import number

MOST_LINES = 100


@dataclass(frozen=True, slots=True)
class Line:
    id: int
    name: str
    gear: Gear | None = None
    price_cp: int = 0
    problem: str = ""  # why it cannot be bought now

    @property
    def price(self) -> str:
        return format_cp(self.price_cp)


def _line(pack: Pack, kept: BasketLine) -> Line:
    order = QueryDict(kept.order)
    name = order.get("type", "")
    try:
        gear = order_form(pack, order).gear()
        name = label(gear)
        shopping.check_stocked(pack, gear)
    except Refusal as refusal:
        return Line(kept.pk, name, problem=refusal.message)
    return Line(kept.pk, name, gear, pricing.value_cp(gear, pack.catalogue))


def _lines(pack: Pack) -> list[Line]:
    return [_line(pack, kept) for kept in pack.inventory.basket.order_by("pk")]


@screen
def basket(request: HttpRequest, pack: Pack) -> HttpResponse:
    lines = _lines(pack)
    total = sum(line.price_cp for line in lines)
    missing = total - means_cp(pack)
    context = {
        "lines": lines,
        "total_cp": total,
        "total": format_cp(total),
        "weight": pounds(sum(qualities.weight_lb(line.gear, pack.catalogue) for line in lines if line.gear)),
        "missing": format_cp(missing) if missing > 0 else "",
    }
    return show(request, pack, "basket", "store", context)


@require_POST
def add(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(pack: Pack) -> str:
        form = order_form(pack, request.POST)
        gear, count = form.gear(), pack.inventory.basket.count()
        shopping.check_stocked(pack, gear)
        if count >= MOST_LINES:
            raise OverLimit(f"A basket holds at most {MOST_LINES} things. Buy or remove some first.")
        pack.inventory.basket.create(order=urlencode(form.chosen()))
        return f"{label(gear)} is in the basket, which holds {counted(count + 1, 'thing')}."

    return deal(request, [(pk, "manage")], change, screen_behind(request))


@require_POST
def remove(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(pack: Pack) -> str:
        if "line" not in request.POST:
            pack.inventory.basket.all().delete()
            return "The basket is empty."
        pack.inventory.basket.filter(pk=number(request.POST["line"])).delete()
        return "Took it out of the basket."

    return deal(request, [(pk, "manage")], change, "store/basket")


@require_POST
def buy(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(pack: Pack) -> None:
        lines = _lines(pack)
        if not lines:
            raise Refusal("The basket is empty.")
        if stuck := next((line for line in lines if line.problem), None):
            raise Refusal(f"Take {stuck.name} out of the basket first. {stuck.problem}")
        goods = [line.gear for line in lines if line.gear]
        shopping.buy_all_new(pack, goods, cleaned(QuoteForm(request.POST))["quoted_cp"])
        pack.inventory.basket.all().delete()

    return deal(request, [(pk, "manage")], change, "store/basket")
