"""Buying and selling. The store has everything and endless coin; a merchant has neither."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace

from inventory.goods import pricing
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.owned import Owned
from inventory.goods.phrases import listed
from inventory.goods.stacks import label
from inventory.services import moving, purse, swapping
from inventory.services.identifying import check_known
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal, Stale


def check_stocked(buyer: Pack, gear: Gear) -> None:
    terms, bundle = buyer.keeper.store_terms, replace(gear, quantity=buyer.type_of(gear).bundle)
    if not terms.stocks(pricing.value_cp(bundle, buyer.catalogue)):
        raise Refusal(terms.notice)


def buy_new(buyer: Pack, gear: Gear, quoted_cp: int | None = None) -> None:
    """From the store. `quoted_cp` is the price that the user was shown for the whole purchase."""
    check_stocked(buyer, gear)
    price = pricing.value_cp(gear, buyer.catalogue)
    if quoted_cp is not None and price > quoted_cp:
        raise Stale(f"{label(gear)} now costs {format_cp(price)}. Nothing was bought.")
    buyer.say(f"Bought {label(gear)} for {format_cp(price)}.")
    purse.pay(buyer, price)
    stack = moving.add(buyer, gear)
    if stack.quantity > gear.quantity:
        buyer.say(f"That makes {label(stack)}.")


def buy_all_new(buyer: Pack, goods: Sequence[Gear], quoted_cp: int | None = None) -> None:
    """Paid at once, so that gems are cashed for the whole. A refusal of any undoes all, as in any action."""
    price = sum(pricing.value_cp(gear, buyer.catalogue) for gear in goods)
    if quoted_cp is not None and price != quoted_cp:
        raise Stale(f"The basket now comes to {format_cp(price)}. Nothing was bought.")
    for gear in goods:
        check_stocked(buyer, gear)
    buyer.say(f"Bought {listed(map(label, goods))} for {format_cp(price)}.")
    purse.pay(buyer, price)
    for gear in goods:
        moving.add(buyer, gear)


def asking_cp(merchant: Pack, item: Owned, quantity: int | None = None) -> int:
    """Current value, any contents included."""
    return swapping.value_of(merchant, swapping.parcel_of(merchant, item, quantity))


def buy(
    buyer: Pack, merchant: Pack, item: Owned, quantity: int | None = None, quoted_cp: int | None = None
) -> None:
    """`quoted_cp` is the price that the user was shown for one unit."""
    _check_is_merchant(merchant)
    price, each = (
        asking_cp(merchant, item, quantity),
        asking_cp(merchant, item, swapping.unit_of(merchant, item)),
    )
    if quoted_cp is not None and each > quoted_cp:
        raise Stale(f"{item.name} now costs {format_cp(each)}. Nothing was bought.")
    goods = moving.describe(swapping.parcel_of(merchant, item, quantity))
    buyer.say(f"Bought {goods} from {merchant.name} for {format_cp(price)}.")
    merchant.say(f"Sold {goods} to {buyer.name} for {format_cp(price)}.")
    purse.pay(buyer, price, to=merchant)
    moving.move(merchant, buyer, item, quantity)


def bid_cp(seller: Pack, item: Owned, quantity: int | None = None) -> int:
    """Half the current value; for gems and trade goods, all of it."""
    sold, *contents = swapping.parcel_of(seller, item, quantity)
    check_known([sold], "sold")
    if contents:
        raise Refusal(f"Empty {item.name} before selling it.")
    return pricing.sale_cp(sold, seller.catalogue)


def sale_unit(seller: Pack, item: Owned) -> int:
    """How many a selling price is quoted for: a unit, or the fewest that fetch a copper piece."""
    unit = swapping.unit_of(seller, item)
    counts = range(unit, item.quantity + 1)
    at = bisect_left(counts, 1, key=lambda n: pricing.sale_cp(replace(item, quantity=n), seller.catalogue))
    return counts[at] if at < len(counts) else unit


def sell(
    seller: Pack,
    merchant: Pack | None,
    item: Owned,
    quantity: int | None = None,
    quoted_cp: int | None = None,
) -> None:
    """Without a merchant, to the store. `quoted_cp` is what the user was shown for one unit."""
    price, each = bid_cp(seller, item, quantity), bid_cp(seller, item, sale_unit(seller, item))
    if quoted_cp is not None and each < quoted_cp:
        raise Stale(f"{item.name} now sells for {format_cp(each)}. Nothing was sold.")
    goods = label(item, quantity)
    if merchant is None:
        if seller.keeper.store_terms.closed:
            raise Refusal(seller.keeper.store_terms.notice)
        seller.say(f"Sold {goods} for {format_cp(price)}.")
        moving.take(seller, item, quantity)
        purse.earn(seller, price)
        return
    _check_is_merchant(merchant)
    swapping.check_coins(merchant, price)
    seller.say(f"Sold {goods} to {merchant.name} for {format_cp(price)}.")
    merchant.say(f"Bought {goods} from {seller.name} for {format_cp(price)}.")
    purse.pay(merchant, price, to=seller)
    told = len(merchant.said)
    moving.move(seller, merchant, item, quantity, rename=True)
    seller.said += [f"{merchant.name}: {news}" for news in merchant.said[told:]]


def _check_is_merchant(pack: Pack) -> None:
    """Anyone else has a say in what leaves their pack, so they get an offer."""
    if not pack.keeper.is_merchant:
        raise Refusal(f"{pack.name} is not a merchant. Offer a trade instead.")
