"""Money is a whole number of copper pieces; a purse counts each coin."""

import re
from decimal import Decimal

from inventory.goods.gear import Coins

COIN_CP = {"pp": 1000, "gp": 100, "sp": 10, "cp": 1}
COIN_NAMES = {"pp": "platinum", "gp": "gold", "sp": "silver", "cp": "copper"}
LARGEST_AMOUNT_CP = 100_000_000_000  # a billion gp

UNITS = {word: coin for coin, name in COIN_NAMES.items() for word in (coin, coin[0], name)}
TERM = re.compile(
    r"((?:[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+)(?:\.[0-9]+)?|\.[0-9]+) ?(?:([a-z]+)\b(?:,? and |, ?| )?|\Z)"
)
HOW_TO_WRITE = "Write an amount like 12 gp 5 sp, 1,250 or 12.5gp."


def counts(coins: Coins) -> dict[str, int]:
    return {"pp": coins.pp, "gp": coins.gp, "sp": coins.sp, "cp": coins.cp}


def add(purse: Coins, more: Coins) -> Coins:
    return Coins(purse.pp + more.pp, purse.gp + more.gp, purse.sp + more.sp, purse.cp + more.cp)


def coins_for(amount_cp: int, *, platinum: bool = False) -> Coins:
    """The fewest coins that make the amount, with gold as the largest unless platinum is asked for."""
    pp, rest = divmod(amount_cp, 1000) if platinum else (0, amount_cp)
    return Coins(pp, rest // 100, rest % 100 // 10, rest % 10)


def proceeds(amount_cp: int) -> Coins:
    """What a sum is paid out in: gold, or above 1,000 gp platinum, which is lighter to carry."""
    return coins_for(amount_cp, platinum=amount_cp > 1000_00)


def format_coins(coins: Coins) -> str:
    return " ".join(f"{count:,} {coin}" for coin, count in counts(coins).items() if count) or "0 gp"


def format_cp(amount_cp: int) -> str:
    """A price: 125050 reads "1,250 gp 5 sp"."""
    return ("-" if amount_cp < 0 else "") + format_coins(coins_for(abs(amount_cp)))


def pay(purse: Coins, amount_cp: int) -> Coins:
    """What is left after paying, change included. Raises ValueError if the purse is short."""
    if not 0 <= amount_cp <= purse.total_cp:
        raise ValueError(f"{format_cp(purse.total_cp)} cannot pay {format_cp(amount_cp)}.")
    left = counts(purse)
    # Platinum is broken only when the smaller coins do not cover the amount.
    short = amount_cp - (purse.total_cp - purse.pp * 1000)
    broken = max(0, -(-short // 1000))
    left["pp"] -= broken
    left["gp"] += broken * 10
    for coin in ("gp", "sp", "cp"):
        spent = min(left[coin], amount_cp // COIN_CP[coin])
        left[coin] -= spent
        amount_cp -= spent * COIN_CP[coin]
    if not amount_cp:
        return Coins(**left)
    coin = "sp" if left["sp"] else "gp"
    left[coin] -= 1
    return add(Coins(**left), coins_for(COIN_CP[coin] - amount_cp))


def remove(purse: Coins, coins: Coins) -> Coins:
    """Takes out these very coins where the purse has them, and pays the rest with change."""
    have, wanted = counts(purse), counts(coins)
    left = Coins(**{coin: max(0, have[coin] - wanted[coin]) for coin in have})
    return pay(left, coins.total_cp - (purse.total_cp - left.total_cp))


def divide(purse: Coins, ways: int) -> tuple[Coins, Coins]:
    """One share and what is left. Only the coins that do not go round are changed for smaller ones."""
    share, left_cp = {}, 0
    for coin, count in counts(purse).items():
        share[coin], left = divmod(count + left_cp // COIN_CP[coin], ways)
        left_cp = left * COIN_CP[coin]
    return Coins(**share), Coins(cp=left_cp)


def parse_coins(text: str, unit: str = "gp") -> Coins:
    """Reads "12 gp 5 sp", "1,250" or "12.5gp". Raises ValueError with a message for the user."""
    text = re.sub(r"(?<=[a-z])(?=[0-9])", " ", " ".join(text.lower().split()))
    if text.startswith(("-", "−")):
        raise ValueError("An amount cannot be negative.")
    if not text or len(text) > 80:
        raise ValueError(HOW_TO_WRITE)
    coins, at = Coins(), 0
    while at < len(text):
        term = TERM.match(text, at)
        # Only a lone number may leave out its coin: in "5 sp 3", the 3 could be anything.
        coin = UNITS.get(term[2] or ("" if at else unit)) if term else None
        if not term or not coin:
            raise ValueError(HOW_TO_WRITE)
        whole, _, decimals = term[1].replace(",", "").partition(".")
        small = Decimal(f"0.{decimals}") * COIN_CP[coin]
        if small % 1 or len(decimals.rstrip("0")) > 3:
            raise ValueError("An amount cannot be finer than a copper piece.")
        coins = add(add(coins, Coins(**{coin: int(whole or 0)})), coins_for(int(small)))
        at = term.end()
    if coins.total_cp > LARGEST_AMOUNT_CP:
        raise ValueError(f"An amount can be at most {format_cp(LARGEST_AMOUNT_CP)}.")
    return coins


def parse_amount(text: str) -> int:
    """A typed amount in copper; see `parse_coins`."""
    return parse_coins(text).total_cp
