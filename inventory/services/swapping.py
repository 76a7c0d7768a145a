"""Drawing up the terms of a trade, and carrying them out: all of it, or nothing."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import TypeAlias

from inventory.goods import nesting, pricing
from inventory.goods.gear import Coins
from inventory.goods.money import format_cp
from inventory.goods.owned import Owned, write_details
from inventory.goods.terms import Lot, Side, Terms
from inventory.services import moving, purse
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, Refusal, Stale, TooPoor

# An item's id and how many of it; None is the whole stack.
Pick: TypeAlias = tuple[int, int | None]

NO_COINS = Coins()


def parcel_of(pack: Pack, item: Owned, quantity: int | None = None) -> list[Owned]:
    """What `moving.take` would take, without taking it. Refuses what cannot change hands."""
    quantity = moving.checked_quantity(pack, item, quantity)
    pack.check_in_reach(item)
    parcel = [item, *pack.contents(item)] if quantity == item.quantity else [replace(item, quantity=quantity)]
    for piece in parcel:
        pack.check_free(piece)
        if piece.broken:
            way_out = "Repair it first." if piece is parcel[0] else f"Take it out of {item.name} first."
            raise Refusal(f"{piece.name} is broken, so it cannot change hands. {way_out}")
    return parcel


def value_of(pack: Pack, parcel: list[Owned]) -> int:
    return sum(pricing.value_cp(piece, pack.catalogue) for piece in parcel)


def values_held(pack: Pack) -> dict[Owned, int]:
    """The value of what each container holds, if anything."""
    held = nesting.sums_inside(pack.items, lambda gear: pricing.value_cp(gear, pack.catalogue))
    return {pack.items[index]: int(value) for index, value in held.items()}


def unit_of(pack: Pack, item: Owned) -> int:
    """How many count as one item: a piece, or a bundle of ammunition."""
    return min(item.quantity, pack.type_of(item).bundle)


def side_of(pack: Pack, picks: Iterable[Pick] = (), coins: Coins = NO_COINS) -> Side:
    """Picks of one stack add up. What lies in a picked container goes with it, and only once."""
    wanted: Counter[Owned] = Counter()
    for item_id, quantity in picks:
        item = pack.get(item_id)
        wanted[item] += moving.checked_quantity(pack, item, quantity)
    parcels = {item: parcel_of(pack, item, quantity) for item, quantity in wanted.items()}
    inside = {piece for parcel in parcels.values() for piece in parcel[1:]}
    return Side(tuple(_lot(pack, parcel) for item, parcel in parcels.items() if item not in inside), coins)


def _make_of(piece: Owned) -> str:
    """Open offers hold a digest of this, so a new key would spoil them. Reset a newer field to ignore it."""
    ignored = {"generated": None, "two_handed": None, "notes": None}
    details = write_details(replace(piece, one_handed=False)) | ignored
    return ascii((piece.type, piece.quantity, piece.hp, sorted(details.items())))


def _lot(pack: Pack, parcel: list[Owned]) -> Lot:
    mark = hashlib.blake2b("".join(sorted(map(_make_of, parcel))).encode(), digest_size=8).hexdigest()
    item = parcel[0]
    assert item.id is not None
    make = {"type": item.type, "name": item.name, "hp": item.hp, **write_details(replace(item, notes=""))}
    return Lot(item.id, item.quantity, moving.describe(parcel), value_of(pack, parcel), mark, make)


def draw_up(theirs: Pack, gives: Side, gets: Side) -> Terms:
    """The terms on which the other side would trade."""
    if not gives and not gets:
        raise BadInput("Pick an item, or enter some coins.")
    if not theirs.keeper.is_merchant:
        return Terms(gives, gets)
    if gets.coins.total_cp:
        raise Refusal(f"{theirs.name} pays coin only for what it buys. Sell to it instead.")
    return Terms(gives, gets).with_difference()


def closest_match(pack: Pack, under_cp: int) -> Side:
    """The item of the highest current value strictly under the price, or an empty side."""
    held, values = values_held(pack), {}
    for item in pack.items:
        unit = unit_of(pack, item)
        contents_cp = held.get(item, 0) if unit == item.quantity else 0
        values[item] = value_of(pack, [replace(item, quantity=unit)]) + contents_cp
    for item in sorted(values, key=lambda item: -values[item]):
        if values[item] < under_cp:
            with suppress(Refusal):
                return Side((_lot(pack, parcel_of(pack, item, unit_of(pack, item))),))
    return Side()


def check_unchanged(pack: Pack, side: Side) -> None:
    for lot in side.lots:
        if all(item.id != lot.item_id for item in pack.items):
            raise Stale(f"{pack.name} no longer has {lot.label}, so nothing was traded.")
        if side_of(pack, [(lot.item_id, lot.quantity)]).lots != (lot,):
            raise Stale(f"{lot.label} has changed since the offer was made, so nothing was traded.")


def check_coins(pack: Pack, amount_cp: int) -> None:
    """For the other side's purse, whose gems are not the user's to cash."""
    if amount_cp > pack.purse.total_cp:
        has = format_cp(pack.purse.total_cp)
        raise TooPoor(f"That takes {format_cp(amount_cp)}, and {pack.name} has only {has} in coin.")


def swap(mine: Pack, theirs: Pack, terms: Terms, *, ask_for_them: bool) -> str:
    """A taken name is refused with a free one offered, on their side only if `ask_for_them`."""
    check_unchanged(mine, terms.gives)
    check_unchanged(theirs, terms.gets)
    check_coins(theirs, terms.gets.coins.total_cp)
    mine.say(_story(terms, theirs.name))
    theirs.say(_story(terms.turned(), mine.name))
    told = len(theirs.said)
    # Everything leaves before anything arrives, so a dagger can be swapped for a dagger.
    given, got = _take(mine, terms.gives), _take(theirs, terms.gets)
    for giver, receiver, side in ((theirs, mine, terms.gets), (mine, theirs, terms.gives)):
        if side.coins.total_cp:
            purse.hand_coins(giver, side.coins, receiver)
    for parcel in got:
        moving.receive(mine, parcel)
    for parcel in given:
        moving.receive(theirs, parcel, rename=not ask_for_them)
    return " ".join([*mine.said, *(f"{theirs.name}: {news}" for news in theirs.said[told:])])


def _take(pack: Pack, side: Side) -> list[list[Owned]]:
    parcels = [moving.take(pack, pack.item(lot.item_id), lot.quantity) for lot in side.lots]
    for parcel in parcels:
        for piece in parcel:
            piece.generated = piece.two_handed = piece.one_handed = False
    return parcels


def _story(terms: Terms, other: str) -> str:
    if not terms.gets:
        return f"Handed {terms.gives} to {other}."
    if not terms.gives:
        return f"Got {terms.gets} from {other}."
    return f"Traded {terms.gives} to {other} for {terms.gets}."
