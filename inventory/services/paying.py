"""Paying for what leaves no item: a bed, a meal, a spell."""

from inventory.goods.money import format_cp
from inventory.goods.phrases import counted
from inventory.models import Service
from inventory.services import purse
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, Stale


def pay_for(pack: Pack, what: str, price_cp: int, quoted_cp: int | None = None) -> None:
    """Never more than the user was shown."""
    if price_cp < 1:
        raise BadInput("Enter an amount above 0.")
    if quoted_cp is not None and price_cp > quoted_cp:
        raise Stale(f"That now costs {format_cp(price_cp)}. Nothing was paid.")
    pack.say(f"Paid {format_cp(price_cp)}: {what}.")
    purse.pay(pack, price_cp)


def pay_for_service(pack: Pack, service: Service, count: int, quoted_cp: int | None = None) -> None:
    """`quoted_cp` is for one unit."""
    what = f"{service.name} ({counted(count, service.unit)})"
    pay_for(pack, what, service.price_cp * count, None if quoted_cp is None else quoted_cp * count)
