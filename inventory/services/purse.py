"""Coins and gems. `pay`, `earn` and `hand_coins` are steps within an action; the rest say what they did."""

from inventory.goods import money, pricing
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Coins
from inventory.goods.money import format_coins, format_cp
from inventory.goods.owned import Owned
from inventory.goods.stacks import label
from inventory.services.moving import add, describe, take
from inventory.services.pack import Pack
from inventory.services.refusals import CASH_GEMS, BadInput, OverLimit, Refusal, Remedy, TooPoor

FULLEST_PURSE = 10**12  # of each coin


def pay(payer: Pack, amount_cp: int, to: Pack | None = None) -> None:
    """Makes change by itself. Without `to`, the money leaves the game."""
    _cover(payer, amount_cp)
    payer.purse = money.pay(payer.purse, amount_cp)
    if to:
        earn(to, amount_cp)


def have_ready(pack: Pack, amount_cp: int) -> None:
    """Refuses as `pay` would, for a cost that the dice may yet spare."""
    _cover(pack, amount_cp)


def earn(pack: Pack, amount_cp: int) -> None:
    receive_coins(pack, money.proceeds(amount_cp))


def hand_coins(giver: Pack, coins: Coins, to: Pack | None = None) -> None:
    """These very coins, got by making change where the giver lacks them."""
    _cover(giver, coins.total_cp)
    giver.purse = money.remove(giver.purse, coins)
    if to:
        receive_coins(to, coins)


def receive_coins(pack: Pack, coins: Coins) -> None:
    _check_not_negative(coins)
    pack.purse = money.add(pack.purse, coins)
    if max(money.counts(pack.purse).values()) > FULLEST_PURSE:
        raise OverLimit(f"{pack.name} has no room for so many coins.")
    pack.gained = True


def add_coins(pack: Pack, coins: Coins) -> None:
    _check_some(coins)
    receive_coins(pack, coins)
    pack.say(f"Added {format_coins(coins)}.")


def remove_coins(pack: Pack, coins: Coins) -> None:
    _check_some(coins)
    hand_coins(pack, coins)
    pack.say(f"Removed {format_coins(coins)}.")


def change_up(pack: Pack, *, platinum: bool) -> None:
    """Exchanges small coins for as many large ones as they make."""
    kept = Coins(pp=pack.purse.pp)
    changed = money.add(kept, money.coins_for(pack.purse.total_cp - kept.total_cp, platinum=platinum))
    if changed == pack.purse:
        raise Refusal("There are not enough small coins to make a larger one.")
    pack.say(f"Exchanged {format_coins(pack.purse)} for {format_coins(changed)}.")
    pack.purse = changed


def buy_gems(pack: Pack, type_key: str, quantity: int) -> None:
    if pack.catalogue.type_of(type_key).kind != "gem":
        raise BadInput("Choose a gem.")
    gems = new_gear(pack.catalogue, type_key, quantity=quantity)
    price = pricing.price_cp(gems, pack.catalogue)
    if price > pack.purse.total_cp:
        raise TooPoor(_shortfall(pack, price))
    pack.say(f"Exchanged {format_cp(price)} for {label(gems)}.")
    add(pack, gems)
    pay(pack, price)


def cash_gems(pack: Pack, gems: Owned, quantity: int | None = None) -> None:
    if pack.type_of(gems).kind != "gem" or gems.broken:
        raise Refusal(f"{gems.name} cannot be cashed.")
    pack.check_in_reach(gems)
    if pack.contents(gems):
        raise Refusal(f"Empty {gems.name} first.")
    parcel = take(pack, gems, quantity)
    value = pricing.value_cp(parcel[0], pack.catalogue)
    # Not checked against the load: this wealth was already here.
    pack.purse = money.add(pack.purse, money.proceeds(value))
    pack.say(f"Cashed {describe(parcel)} for {format_cp(value)}.")


def set_coin_weight(pack: Pack, weigh: bool) -> None:
    if pack.coins_weigh == weigh:
        raise Refusal(f"Coin weight is already {'on' if weigh else 'off'}.")
    pack.coins_weigh = weigh
    pack.say("Fifty coins now weigh a pound." if weigh else "Coins now weigh nothing.")


def gems_cp(pack: Pack) -> int:
    """The value of the gems that could be cashed."""
    return sum(each * gems.quantity for each, gems in _cashable(pack))


def _cashable(pack: Pack) -> list[tuple[int, Owned]]:
    """Stacks of gems with the value of one, cheapest first."""
    stacks = [
        (pricing.value_cp(item, pack.catalogue) // item.quantity, item)
        for item in pack.items
        if pack.type_of(item).kind == "gem" and pack.is_free(item) and not pack.left_in(item)
    ]
    return sorted((stack for stack in stacks if stack[0]), key=lambda stack: stack[0])


def _cover(pack: Pack, amount_cp: int) -> None:
    """Makes sure the coins are there, cashing gems if the user has agreed to that."""
    if amount_cp < 0:
        raise BadInput("An amount cannot be negative.")
    if amount_cp <= pack.purse.total_cp:
        return
    if amount_cp > pack.purse.total_cp + gems_cp(pack):
        raise TooPoor(_shortfall(pack, amount_cp))
    if CASH_GEMS not in pack.accepted:
        raise TooPoor(_shortfall(pack, amount_cp), Remedy("Cash gems to cover it", CASH_GEMS))
    while (missing := amount_cp - pack.purse.total_cp) > 0:
        # One gem that covers the rest if there is one, so that few large gems turn into heavy coin.
        stacks = _cashable(pack)
        each, gems = next((stack for stack in stacks if stack[0] >= missing), stacks[-1])
        count = max(1, missing // each)
        # Where the rest would take one more of these anyway, they are cashed together.
        if (rest := missing - count * each) > 0 and not any(rest <= value < each for value, _ in stacks):
            count += 1
        cash_gems(pack, gems, min(gems.quantity, count))


def _shortfall(pack: Pack, amount_cp: int) -> str:
    has, missing = pack.purse.total_cp, amount_cp - pack.purse.total_cp
    return (
        f"That takes {format_cp(amount_cp)}, and {pack.name} has {format_cp(has)} in coin: "
        f"{format_cp(missing)} is missing."
    )


def _check_some(coins: Coins) -> None:
    _check_not_negative(coins)
    if not coins.total_cp:
        raise BadInput("Enter an amount above 0.")


def _check_not_negative(coins: Coins) -> None:
    if min(money.counts(coins).values()) < 0:
        raise BadInput("An amount cannot be negative.")
