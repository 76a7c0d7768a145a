"""The page on which many items are ticked, and sold, given, moved or removed at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from inventory.display.item_rows import Row
from inventory.display.panels import Panels
from inventory.goods import pricing
from inventory.goods.money import format_coins, format_cp
from inventory.goods.owned import Owned
from inventory.models import Inventory
from inventory.services import many
from inventory.services.action import Change, Need, act
from inventory.services.keepers import Keeper, Right, keeper_of
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, NotAllowed, Question, Refusal, Stale
from inventory.views.replies import open_pack, sent_again
from inventory.web.once import request_token
from inventory.web.request_values import number, partner_id

# What lets one put things in another inventory. With only the last, it is an offer.
RECEIVING: tuple[Right, ...] = ("manage", "award", "take", "trade")


@dataclass(frozen=True, slots=True)
class Tick:
    row: Row
    value_cp: int
    sale_cp: int
    sale: str
    is_ticked: bool
    is_spare: bool  # neither in use nor wanted, so "Tick all" takes it
    note: str


def ticked_items(request: HttpRequest, pack: Pack) -> list[Owned]:
    return many.ticked(pack, set(map(number, request.POST.getlist("item"))))


def buyer_needs(request: HttpRequest) -> list[Need]:
    """None for the store."""
    return [(partner_id(request, "buyer"), "trade")] if request.POST.get("buyer") else []


def checked_buyer(request: HttpRequest, pack: Pack, merchant: Pack | None) -> Pack | None:
    if merchant and not _buyers(request, pack).filter(pk=merchant.inventory.pk).exists():
        raise Stale(f"{merchant.name} does not buy from {pack.name}.")
    return merchant


def _buyers(request: HttpRequest, pack: Pack) -> QuerySet[Inventory]:
    found = Inventory.objects.filter(pack.keeper.buyers(request.user)).exclude(pk=pack.inventory.pk)
    return found.distinct().order_by("name", "pk")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest, pk: UUID) -> HttpResponse:
    if request.method != "POST":
        return _show(request, open_pack(request, pk, "take"))
    pack = open_pack(request, pk)
    may_manage, verb = pack.keeper.may(request.user, "manage"), request.POST.get("do")
    if verb == "give":
        return _give(request, pack, may_manage)

    def change(pack: Pack, merchant: Pack | None = None) -> str:
        items = ticked_items(request, pack)
        if verb == "sell":
            return many.sell(pack, items, checked_buyer(request, pack, merchant))
        if verb == "remove":
            return many.remove(pack, items)
        if verb != "move":
            raise BadInput("Choose what to do with the ticked items.")
        into = request.POST.get("container")
        return many.stow(pack, items, pack.item(number(into)) if into else None)

    return perform_many(request, [(pk, "manage"), *(buyer_needs(request) if verb == "sell" else ())], change)


def _give(request: HttpRequest, pack: Pack, may_manage: bool) -> HttpResponse:
    receiver = partner_id(request, "to")
    found = Inventory.objects.filter(pk=receiver).first()
    keeper = keeper_of(found) if found else None
    right = _right_to_give(request, keeper) if keeper and may_manage else "award"

    def change(giver: Pack, receiver: Pack) -> str:
        if receiver.keeper.is_merchant:
            raise Refusal(f"{receiver.name} is a merchant. Sell to it instead.")
        return many.give(
            request.user, giver, receiver, ticked_items(request, giver), as_offer=right == "trade"
        )

    return perform_many(
        request, [(pack.inventory.pk, "manage" if may_manage else "take"), (receiver, right)], change
    )


def _right_to_give(request: HttpRequest, keeper: Keeper) -> Right:
    return next((right for right in RECEIVING if keeper.may(request.user, right)), "award")


def perform_many(request: HttpRequest, needs: Sequence[Need], change: Change) -> HttpResponse:
    """Runs `act`. A question or a refusal shows the page again, with the ticks as they were."""
    token, accepted = request_token(request, request.user.pk), request.POST.getlist("accept")
    try:
        outcome = act(request.user, needs, change, token=token, accepted=accepted)
    except NotAllowed as refusal:
        return HttpResponse(refusal.message, status=403, content_type="text/plain; charset=utf-8")
    except Refusal as refusal:
        return _show(request, open_pack(request, needs[0][0], "take"), refusal)
    messages.add_message(request, messages.INFO if outcome.repeated else messages.SUCCESS, outcome.message)
    return redirect(f"{outcome.packs[0].keeper.url()}#pack")


def _show(request: HttpRequest, pack: Pack, refusal: Refusal | None = None) -> HttpResponse:
    panels, everything = Panels(request, pack), "all" in request.GET
    chosen, items = set(request.POST.getlist("item")), {row.id: item for item, row in panels.rows.items()}
    worn = [row for item, row in panels.rows.items() if item.slot]
    ticks = []
    for row in (*panels.nested, *worn):
        item = items[row.id]
        is_spare, note = not (item.slot or row.wanted_by), many.obstacle(pack, item)
        sale_cp = 0 if note else pricing.sale_cp(item, pack.catalogue)
        ticks.append(
            Tick(
                row=row,
                value_cp=pricing.value_cp(item, pack.catalogue),
                sale_cp=sale_cp,
                sale="" if note or item.secret else format_cp(sale_cp),
                is_ticked=row.id in chosen or (everything and is_spare),
                is_spare=is_spare,
                note=note or ("in use" if item.slot else ""),
            )
        )
    context = {
        "pack": pack,
        "inventory": panels,
        "ticks": ticks,
        "receivers": panels.takers or _partners(request, pack),
        "containers": [item for item in pack.items if pack.type_of(item).capacity_lb and not item.broken],
        "buyers": list(_buyers(request, pack)),
        "buyer": request.POST.get("buyer"),
        "store_is_closed": pack.keeper.store_terms.closed,
        "split_url": pack.keeper.split_url(),
        "coins": format_coins(pack.purse) if pack.purse.count else "",
        "coins_ticked": everything or "coins" in request.POST,
        "to": request.POST.get("to"),
        "into": request.POST.get("container"),
    }
    if refusal is None:
        return render(request, "inventory/many.html", context)
    context |= {
        "refusal": refusal,
        "remedy": refusal.remedy,
        "is_question": isinstance(refusal, Question),
        "again": [(name, value) for name, value in sent_again(request) if name != "accept"],
    }
    return render(
        request, "inventory/many.html", context, status=422 if isinstance(refusal, BadInput) else 409
    )


def _partners(request: HttpRequest, pack: Pack) -> list[Inventory]:
    """The party's stash comes first."""
    if not pack.keeper.may(request.user, "manage"):
        return []
    found = Inventory.objects.filter(pack.keeper.receivers(request.user)).exclude(pk=pack.inventory.pk)
    return list(found.exclude(kind="merchant").distinct().order_by("-kind", "name", "pk"))
