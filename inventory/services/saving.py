"""Saves what an action changed in memory, and notes it for the ledger."""

from typing import Any

from inventory.goods.gear import Coins
from inventory.goods.money import counts
from inventory.goods.owned import Owned
from inventory.models import LedgerLine
from inventory.models.together import save_together
from inventory.services.pack import Pack
from inventory.services.rows import state_of, write_items


def save_packs(packs: list[Pack]) -> list[LedgerLine | None]:
    """For each pack an unsaved ledger line, or None if nothing happened to it."""
    unpacked = [pack for pack in packs if pack.is_unpacked]
    changed = {pack: [item for item in pack.items if _differs(pack, item)] for pack in unpacked}
    kept = {item.id for pack in unpacked for item in pack.items}
    write_items(
        [(pack.inventory.pk, item) for pack, items in changed.items() for item in items],
        removed=[pk for pack in unpacked for pk in pack.stored if pk not in kept],
    )
    lines = [_note_changes(pack, changed.get(pack, [])) for pack in packs]
    written = [line for line in lines if line]
    coins: dict[str, Any] = next((line.after["coins"] for line in written if "coins" in line.after), {})
    save_together([line.inventory for line in written], [*coins, "version"])
    return lines


def coin_state(purse: Coins, coins_weigh: bool) -> dict[str, Any]:
    return {**counts(purse), "coins_weigh": coins_weigh}


def _differs(pack: Pack, item: Owned) -> bool:
    if item.id is None or (item.container and item.container.id is None):
        return True
    return pack.stored.get(item.id) != state_of(item)


def _note_changes(pack: Pack, changed: list[Owned]) -> LedgerLine | None:
    """In its inventory, which the caller saves, and in a line."""
    inventory = pack.inventory
    left = pack.stored.keys() - {item.id for item in pack.items} if pack.is_unpacked else set()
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
    pack.stored = {pk: state for pk, state in pack.stored.items() if pk not in left} | states
    for name in ("shown", "bearer"):
        vars(pack).pop(name, None)
    return line
