"""Saves what an action changed in memory, and notes it for the ledger."""

from typing import Any

from inventory.goods.gear import Coins
from inventory.goods.money import counts
from inventory.goods.owned import Owned
from inventory.models import LedgerLine
from inventory.services.pack import Pack
from inventory.services.rows import state_of, write_items


def save_packs(packs: list[Pack]) -> list[LedgerLine | None]:
    """For each pack an unsaved ledger line, or None if nothing happened to it."""
    changed = [[item for item in pack.items if _differs(pack, item)] for pack in packs]
    kept = {item.id for pack in packs for item in pack.items}
    write_items(
        [(pack.inventory.pk, item) for pack, items in zip(packs, changed, strict=True) for item in items],
        removed=[pk for pack in packs for pk in pack.stored if pk not in kept],
    )
    return [_save_pack(pack, items) for pack, items in zip(packs, changed, strict=True)]


def coin_state(purse: Coins, coins_weigh: bool) -> dict[str, Any]:
    return {**counts(purse), "coins_weigh": coins_weigh}


def _differs(pack: Pack, item: Owned) -> bool:
    if item.id is None or (item.container and item.container.id is None):
        return True
    return pack.stored.get(item.id) != state_of(item)


def _save_pack(pack: Pack, changed: list[Owned]) -> LedgerLine | None:
    inventory = pack.inventory
    left = pack.stored.keys() - {item.id for item in pack.items}
    states = {item.id: state_of(item) for item in changed if item.id}
    touched = [*left, *states]
    old_coins = coin_state(inventory.purse, inventory.coins_weigh)
    new_coins = coin_state(pack.purse, pack.coins_weigh)
    if not touched and old_coins == new_coins and not (pack.said or pack.memo):
        return None
    line = LedgerLine(
        inventory=inventory,
        change_cp=pack.purse.total_cp - inventory.purse.total_cp,
        balance_cp=pack.purse.total_cp,
        before={"items": {str(pk): pack.stored.get(pk) for pk in touched}},
        after={"items": {str(pk): states.get(pk) for pk in touched}},
    )
    if old_coins != new_coins:
        line.before["coins"], line.after["coins"] = old_coins, new_coins
    if pack.memo:
        line.before["memo"] = pack.memo
    for name, value in new_coins.items():
        setattr(inventory, name, value)
    inventory.version += 1
    inventory.save(update_fields=["version"] if old_coins == new_coins else [*new_coins, "version"])
    pack.stored = {pk: state for pk, state in pack.stored.items() if pk not in left} | states
    for name in ("shown", "bearer"):
        vars(pack).pop(name, None)
    return line
