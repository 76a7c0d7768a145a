"""A whole inventory at once, as generating, importing, exporting and looting need it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

from django.db import transaction

from inventory.goods.gear import Coins, Loadout
from inventory.goods.money import add, counts, format_coins
from inventory.goods.owned import Owned, as_gear
from inventory.goods.phrases import counted
from inventory.goods.settling import settle
from inventory.goods.unidentified import placeholder
from inventory.models import Deed, Inventory, LedgerLine
from inventory.services.identifying import conceal_all
from inventory.services.keepers import Visitor
from inventory.services.moving import describe, place, take, write_for_looters
from inventory.services.pack import Pack
from inventory.services.rows import items_from, read_all_states, read_states, write_items


def create_inventory(
    name: str,
    owner: Visitor,
    loadout: Loadout,
    *,
    kind: str = "stash",
    max_items: int = 500,
    capacity_lb: int | None = None,
) -> Inventory:
    """Ignores the limits. Renames go into the first ledger line; `settle` lists them beforehand."""
    columns = {"kind": kind, "max_items": max_items, "capacity_lb": capacity_lb}
    return create_inventories(owner, [(name, loadout)], **columns)[0]


@transaction.atomic
def create_inventories(
    owner: Visitor, named: Sequence[tuple[str, Loadout]], **columns: Any
) -> list[Inventory]:
    """As `create_inventory`, with one query to a table. `columns` are the same for all."""
    inventories, items, lines = [], [], []
    for name, given in named:
        # A new inventory is in no party, so nobody could ever reveal a secret in it.
        loadout, changes = settle(replace(given, items=[placeholder(gear) for gear in given.items]))
        own = {"name": name, "coins_weigh": loadout.coins_weigh, **counts(loadout.purse)}
        inventories.append(inventory := Inventory(owner_id=cast(int, owner.pk), **own, **columns))
        items += [(inventory.pk, item) for item in _owned(loadout)]
        start = f"Started with {counted(len(loadout.items), 'item')} and {format_coins(loadout.purse)}."
        lines.append(
            LedgerLine(
                deed=Deed(user_id=owner.pk),
                inventory=inventory,
                text=" ".join([start, *changes]),
                change_cp=loadout.purse.total_cp,
                balance_cp=loadout.purse.total_cp,
            )
        )
    Inventory.objects.bulk_create(inventories)
    write_items(items)
    Deed.objects.bulk_create(line.deed for line in lines)
    LedgerLine.objects.bulk_create(lines)
    return inventories


def loadout_of(inventory: Inventory) -> Loadout:
    """One query. Each item carries the id of its row."""
    return Loadout(as_gear(items_from(read_states(inventory.pk))), inventory.purse, inventory.coins_weigh)


def loadouts_of(inventories: Sequence[Inventory]) -> list[Loadout]:
    """One query, however many there are."""
    all_states = read_all_states([each.pk for each in inventories])
    return [
        Loadout(as_gear(items_from(states)), each.purse, each.coins_weigh)
        for each, states in zip(inventories, all_states, strict=True)
    ]


def replace_contents(pack: Pack, loadout: Loadout) -> None:
    """Within an action, as when gear is rerolled. Items that carry the id of a row here keep that row."""
    for item in pack.items:
        pack.check_free(item)
    loadout, changes = settle(loadout)
    unclaimed = {item.id for item in pack.items}
    pack.items = _owned(loadout)
    for item, gear in zip(pack.items, loadout.items, strict=True):
        item.id = gear.id if gear.id in unclaimed else None
        unclaimed.discard(gear.id)
    pack.purse, pack.coins_weigh = loadout.purse, loadout.coins_weigh
    pack.said += changes


def move_everything(source: Pack, target: Pack, *, unidentified: bool = False) -> None:
    """Within an action. Ignores the limits, takes broken items too, and says every rename."""
    write_for_looters(source, fallen=True)
    if unidentified:
        conceal_all(source)
    parcels = [take(source, item) for item in [item for item in source.items if not item.container]]
    moved = ", ".join([*map(describe, parcels), format_coins(source.purse)])
    source.say(f"Everything went to {target.name}: {moved}.")
    target.say(f"Got everything from {source.name}: {moved}.")
    for parcel in parcels:
        for item in parcel:
            item.generated = item.two_handed = item.one_handed = False
        place(target, parcel, rename=True)
    source.purse, target.purse = Coins(), add(target.purse, source.purse)


def _owned(settled: Loadout) -> list[Owned]:
    items = [Owned.of(gear) for gear in settled.items]
    for position, (item, gear) in enumerate(zip(items, settled.items, strict=True)):
        item.position, item.slot = position, gear.slot
        item.container = None if gear.inside is None else items[gear.inside]
    return items
