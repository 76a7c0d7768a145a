"""Damage and repair."""

from inventory.goods import pricing, qualities, unidentified
from inventory.goods.money import format_cp
from inventory.goods.owned import Owned
from inventory.goods.stacks import is_damaged
from inventory.services.identifying import check_known
from inventory.services.moving import rejoin, split_off
from inventory.services.pack import Pack
from inventory.services.purse import pay
from inventory.services.refusals import BadInput, Refusal, Stale


def damage(pack: Pack, item: Owned, points: int) -> None:
    """Hardness is for the table to subtract. Of a stack, one piece takes the blow."""
    if points < 1:
        raise BadInput("Damage is at least 1 hit point.")
    if item.broken:
        raise Refusal(f"{item.name} is already broken.")
    item = split_off(pack, item, 1)
    if item.secret:
        unidentified.take_damage(item, points, pack.catalogue)
    else:
        item.hp = max(0, qualities.hp_left(item, pack.catalogue) - points)
    hit = f"{item.name} took {points:,} damage"
    if item.secret and not item.broken:
        pack.say(f"{hit}.")
    elif not item.broken:
        value = format_cp(pricing.value_cp(item, pack.catalogue))
        pack.say(f"{hit}: {item.hp} of {qualities.max_hp(item, pack.catalogue)} hp left, worth {value}.")
    else:
        pack.say(f"{hit} and broke; it went to the pack." if item.slot else f"{hit} and broke.")
        item.slot = None


def repairable(pack: Pack) -> list[Owned]:
    damaged = (item for item in pack.items if is_damaged(item, pack.catalogue))
    return [item for item in damaged if pack.is_free(item) and not item.secret]


def repair_cp(pack: Pack, items: list[Owned]) -> int:
    return sum(pricing.repair_cp(item, pack.catalogue) for item in items)


def repair(pack: Pack, items: list[Owned], quoted_cp: int | None = None) -> None:
    """All or nothing, and never for more than the price that the user was shown."""
    check_known(items, "repaired")
    items = [item for item in items if is_damaged(item, pack.catalogue)]
    if not items:
        raise Stale("There is nothing to repair.")
    cost = repair_cp(pack, items)
    if quoted_cp is not None and cost > quoted_cp:
        raise Stale(f"The repair now costs {format_cp(cost)}. Nothing was changed.")
    pay(pack, cost)
    pack.say(f"Repaired {', '.join(item.name for item in items)} for {format_cp(cost)}.")
    for item in items:
        item.hp = None
        if item in pack.items:  # a chipped gem may have gone to pay for its own repair
            rejoin(pack, item)
