"""Comparing, trading and handing over; closest matches; and answering offers."""

from collections.abc import Callable
from functools import partial
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_POST

from inventory.display.shelves import choices
from inventory.forms.trade import MOST_PICKS, read_side, typed_picks
from inventory.goods.terms import Terms
from inventory.models import Inventory
from inventory.services import offers, swapping
from inventory.services.action import Change, Need
from inventory.services.keepers import Right, keeper_of
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, Refusal, Stale
from inventory.views import market
from inventory.views.market import screen, screen_url, show
from inventory.views.replies import perform
from inventory.views.shops import counter
from inventory.web.request_values import number, partner_id, typed_text

SIDES = ("give", "get")
TERM_FIELDS = ("replaces", *(f"{side}{part}" for side in SIDES for part in ("", "_count", "_coins")))


def _terms(mine: Pack, theirs: Pack, data: QueryDict) -> Terms:
    gives, gets = (
        swapping.side_of(mine, *read_side(data, "give")),
        swapping.side_of(theirs, *read_side(data, "get")),
    )
    return swapping.draw_up(theirs, gives, gets)


def _picker(request: HttpRequest, viewer: Pack, pack: Pack, side: str, data: QueryDict) -> dict[str, Any]:
    """One side of the form. It drops from `data` the picks that are no longer to be had."""
    options = choices(viewer, pack)
    rows = [row for row in typed_picks(data, side)[:MOST_PICKS] if row[0] in dict(options)]
    data.setlist(side, [item for item, _ in rows])
    data.setlist(f"{side}_count", [count for _, count in rows])
    if not rows or (data.get("more") == side and len(rows) < MOST_PICKS):
        rows.append(("", ""))
    coins = typed_text(request.GET, f"{side}_coins")
    has_coins = pack is viewer or not pack.keeper.is_merchant
    return {
        "side": side,
        "name": pack.name,
        "options": options,
        "rows": rows,
        "coins": coins,
        "has_coins": has_coins,
    }


@screen
def table(request: HttpRequest, pack: Pack) -> HttpResponse:
    if not request.GET.get("with"):
        partners = Inventory.objects.filter(pack.keeper.trade_partners(request.user)).exclude(
            pk=pack.inventory.pk
        )
        page = market.page_of(request, partners.distinct().order_by("kind", "name", "pk"))
        return show(request, pack, "partners", "trade", {"page": page}, whole=True)
    theirs, data = market.open_partner(request, pack), request.GET.copy()
    context = counter(request, theirs) | {"doing": "trade", "replaces": number(data.get("replaces"))}
    if not market.wants_results(request):
        context["pickers"] = [
            _picker(request, pack, pack, "give", data),
            _picker(request, pack, theirs, "get", data),
        ]
    if any(typed_picks(data, side) or data.get(f"{side}_coins") for side in SIDES):
        try:
            terms = context["terms"] = _terms(pack, theirs, data)
        except Refusal as refusal:
            context["problem"] = refusal.message
        else:
            context["chosen"] = [(name, value) for name in TERM_FIELDS for value in data.getlist(name)]
            context["at_once"] = offers.agrees_at_once(request.user, theirs.keeper)
            context["can_match"] = len(terms.gives.lots) == 1 and not (terms.gets or terms.gives.money)
    return show(request, pack, "trade", "merchants" if theirs.keeper.is_merchant else "trade", context)


def _can_be_undone(request: HttpRequest, other: UUID) -> bool:
    found = Inventory.objects.filter(pk=other).first()
    return found is not None and offers.agrees_at_once(request.user, keeper_of(found))


def _at_the_table(request: HttpRequest, pk: UUID, change: Change, *, undoable: bool) -> HttpResponse:
    """A refusal keeps what was picked. Success clears it, so that it is not traded again by mistake."""
    other = partner_id(request)
    done = []

    def noted(mine: Pack, theirs: Pack) -> str | None:
        done.append(message := change(mine, theirs))
        return message

    response = market.deal(request, [(pk, "manage"), (other, "trade")], noted, "trade", undoable=undoable)
    cleared = screen_url(pk, "trade", f"with={other}")
    if response.status_code == 200:
        response[market.NEXT_SCREEN] = cleared
    elif done and response.status_code == 302:
        response["Location"] = cleared
    return response


@require_POST
def propose(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(mine: Pack, theirs: Pack) -> str | None:
        if replaced := number(request.POST.get("replaces")):
            offers.close(offers.between(mine, theirs, replaced), mine, theirs)
        terms = _terms(mine, theirs, request.POST)
        if request.POST.get("seen") != terms.digest:
            raise Stale("Those goods have changed since you compared them. Look the trade over again.")
        return offers.propose(request.user, mine, theirs, terms)

    return _at_the_table(request, pk, change, undoable=_can_be_undone(request, partner_id(request)))


@require_POST
def match(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(mine: Pack, theirs: Pack) -> None:
        picks, _ = read_side(request.POST, "give")
        if len(picks) != 1:
            raise BadInput("Offer one item to get its closest match.")
        offers.ask_for_match(mine, theirs, picks[0])

    return _at_the_table(request, pk, change, undoable=False)


def _answer(
    request: HttpRequest,
    pk: UUID,
    offer_id: int,
    answer: Callable[[Pack, Pack, int], str | None],
    right: Right | None,
) -> HttpResponse:
    offer = offers.offers_of(pk).filter(pk=number(str(offer_id))).first()
    needs: list[Need] = [(pk, "manage"), *([(offers.other_side(offer, pk), right)] if offer else [])]

    def change(mine: Pack, theirs: Pack | None = None) -> str | None:
        if theirs is None:
            raise Stale(offers.CLOSED)
        return answer(mine, theirs, offer_id)

    undoable = bool(offer and right) and _can_be_undone(request, needs[1][0])
    return perform(request, needs, change, draw=market.draw, undoable=undoable)


@require_POST
def accept(request: HttpRequest, pk: UUID, offer_id: int) -> HttpResponse:
    return _answer(request, pk, offer_id, partial(offers.accept, request.user), "trade")


@require_POST
def decline(request: HttpRequest, pk: UUID, offer_id: int) -> HttpResponse:
    """It takes no right on the other side, which may have been deleted or have left the party."""
    return _answer(request, pk, offer_id, offers.decline, None)
