"""What anyone at the table does with the stash. Taking an item is `inventory.views.items.take`."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from characters.parties import loot
from characters.parties.access import open_party
from characters.parties.forms import AmountForm
from characters.parties.takings import takings_of
from characters.parties.views.replies import at_the_table, check_seated, needs_of, stash_need, with_players
from characters.storage.rulebook import current_rulebook
from inventory.forms.items import QuantityForm, cleaned
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput
from inventory.views.many import buyer_needs, checked_buyer, perform_many, ticked_items
from inventory.web.request_values import number, partner_id


def _as_character(request: HttpRequest, pk: UUID, change: Callable[[Pack, Pack], str | None]) -> HttpResponse:
    mine = partner_id(request, "pack")
    return at_the_table(request, open_party(request, pk), change, "pack", [(mine, "manage")], undoable=True)


@require_POST
def put(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(stash: Pack, mine: Pack) -> None:
        if not (item_id := number(request.POST.get("item"))):
            raise BadInput("Choose an item to put in.")
        loot.put_item(stash, mine, item_id, cleaned(QuantityForm(request.POST))["quantity"])

    return _as_character(request, pk, change)


@require_POST
def coins(request: HttpRequest, pk: UUID) -> HttpResponse:
    move = loot.take_coins if request.POST.get("direction") == "take" else loot.put_coins
    return _as_character(request, pk, lambda stash, mine: move(stash, mine, AmountForm(request.POST).coins()))


@require_POST
def split(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk)
    return with_players(request, seat, seat.players, loot.split_coins, "purse", everyone=True)


@require_POST
def sell_and_split(request: HttpRequest, pk: UUID) -> HttpResponse:
    """Any player may, as with the coins, and only the game master can undo it."""
    seat = open_party(request, pk)

    def change(stash: Pack, *others: Pack) -> str:
        sharers, merchant = others[: len(seat.players)], next(iter(others[len(seat.players) :]), None)
        check_seated(seat, seat.players, everyone=True)
        items = ticked_items(request, stash)
        return loot.sell_and_split(
            stash, sharers, items, checked_buyer(request, stash, merchant), with_coins="coins" in request.POST
        )

    return perform_many(
        request, [stash_need(seat), *needs_of(seat, seat.players), *buyer_needs(request)], change
    )


@require_safe
def takings(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)
    found = takings_of(seat.party, seat.players, current_rulebook().catalogue)
    return render(request, "parties/takings.html", {"party": seat.party, "takings": found})
