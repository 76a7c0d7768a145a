"""What only the game master does: awards, hoards, and opening merchants."""

from collections.abc import Sequence
from random import Random
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.models import Member
from characters.parties import loot
from characters.parties.access import Seat, open_party, with_builds
from characters.parties.forms import AmountForm, HoardForm, StoreForm, XpForm
from characters.parties.views.replies import at_the_table, check_seated, with_players
from inventory.forms.items import cleaned
from inventory.services.merchants import merchants_of
from inventory.services.offers import withdraw_offers
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, OverLimit, Stale
from inventory.views.merchants import roll_from
from inventory.web.limits import LimitReached
from inventory.web.request_values import partner_id


def _ticked(request: HttpRequest, seat: Seat) -> list[Member]:
    ticked = request.POST.getlist("to")
    return seat.members_among([player.pk for player in seat.roster if str(player.pk) in ticked])


def _check_ticked(request: HttpRequest, winners: Sequence[object]) -> None:
    if len(winners) < len(set(request.POST.getlist("to"))):
        raise Stale("Someone you ticked has left the party. Look the list over and try again.")
    if not winners:
        raise BadInput("Tick at least one character to award it to.")


@require_POST
def award_coins(request: HttpRequest, pk: UUID) -> HttpResponse:
    def change(stash: Pack, winners: Sequence[Pack]) -> None:
        _check_ticked(request, winners)
        loot.award_coins(stash, winners, AmountForm(request.POST).coins())

    seat = open_party(request, pk, as_game_master=True)
    return with_players(request, seat, _ticked(request, seat), change, "awards")


@require_POST
def award_xp(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)
    winners = _ticked(request, seat)

    def change(stash: Pack) -> None:
        _check_ticked(request, winners)
        check_seated(seat, winners)
        each = XpForm(request.POST).each(len(winners))
        packs = with_builds([member.character.inventory for member in winners])
        loot.award_xp(stash, [pack.character for pack in packs], each)

    return at_the_table(request, seat, change, "awards", undoable=True)


@require_POST
def roll_hoard(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)

    def change(stash: Pack) -> str:
        hoard = loot.new_hoard(seat.party, cleaned(HoardForm(request.POST))["level"], Random())
        return f"Rolled a level {hoard.level} hoard. Only you can see it until you drop it in the stash."

    return at_the_table(request, seat, change, "hoard")


@require_POST
def drop_hoard(request: HttpRequest, pk: UUID, hoard_id: int) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)

    def change(stash: Pack) -> str:
        treasure = loot.claim_hoard(seat.party, hoard_id, stash)
        loot.drop_hoard(stash, treasure, unidentified="unidentified" in request.POST)
        return " ".join(["The hoard is in the stash.", *stash.said[1:]])

    return at_the_table(request, seat, change, "pack", undoable=True)


@require_POST
def discard_hoard(request: HttpRequest, pk: UUID, hoard_id: int) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)

    def change(stash: Pack) -> str:
        loot.claim_hoard(seat.party, hoard_id)
        return "Discarded the hoard."

    return at_the_table(request, seat, change, "hoard")


@require_POST
def set_store(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)

    def change(stash: Pack) -> None:
        party, chosen = seat.party, cleaned(StoreForm(request.POST))["store"]
        party.store_closed, party.settlement_id = chosen == "closed", chosen.partition(":")[2] or None
        party.save(update_fields=["store_closed", "settlement"])
        stash.say(party.store_terms.notice or "The store is open, and sells everything.")

    return at_the_table(request, seat, change, "merchants")


@require_POST
def open_merchant(request: HttpRequest, pk: UUID) -> HttpResponse:
    """One of the game master's own or, if none is named, one rolled on the spot."""
    seat = open_party(request, pk, as_game_master=True)

    def change(stash: Pack) -> None:
        if "merchant" in request.POST:
            merchant = merchants_of(request.user).filter(pk=partner_id(request, "merchant")).first()
        else:
            try:
                merchant = roll_from(request)
            except LimitReached as limit:
                raise OverLimit(str(limit)) from limit
        if merchant is None:
            raise Stale("That merchant is no longer there.")
        seat.party.merchants.add(merchant)
        stash.say(f"{merchant} is open to the party.")

    return at_the_table(request, seat, change, "merchants")


@require_POST
def close_merchant(request: HttpRequest, pk: UUID, merchant_id: UUID) -> HttpResponse:
    seat = open_party(request, pk, as_game_master=True)
    closed = []

    def change(stash: Pack, shop: Pack) -> None:
        seat.party.merchants.remove(*seat.party.merchants.filter(pk=merchant_id))
        stash.say(f"{shop.name} is closed to the party.")
        closed.append(shop)

    response = at_the_table(request, seat, change, "merchants", [(merchant_id, "manage")])
    if closed:
        withdraw_offers(request.user, merchant_id)  # so that none of its stock is left on the table
    return response
