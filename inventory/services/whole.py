"""A whole inventory at once, as generating, importing and exporting need it."""

from typing import cast

from django.db import transaction

from inventory.goods.gear import Loadout
from inventory.goods.money import counts, format_coins
from inventory.goods.owned import Owned, as_gear
from inventory.goods.settling import settle
from inventory.keepers import Visitor
from inventory.models import Deed, Inventory, LedgerLine
from inventory.services.rows import items_from, read_states, write_items


@transaction.atomic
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
    loadout, changes = settle(loadout)
    inventory = Inventory.objects.create(
        name=name,
        owner_id=cast(int, owner.pk),
        kind=kind,
        max_items=max_items,
        capacity_lb=capacity_lb,
        coins_weigh=loadout.coins_weigh,
        **counts(loadout.purse),
    )
    items = [Owned.of(gear) for gear in loadout.items]
    for position, (item, gear) in enumerate(zip(items, loadout.items, strict=True)):
        item.position, item.slot = position, gear.slot
        item.container = None if gear.inside is None else items[gear.inside]
    write_items((inventory.pk, item) for item in items)
    start = f"Started with {len(items)} item{'' if len(items) == 1 else 's'}"
    LedgerLine.objects.create(
        deed=Deed.objects.create(user_id=owner.pk),
        inventory=inventory,
        text=" ".join([f"{start} and {format_coins(loadout.purse)}.", *changes]),
        change_cp=loadout.purse.total_cp,
        balance_cp=loadout.purse.total_cp,
    )
    return inventory


def loadout_of(inventory: Inventory) -> Loadout:
    """One query. Each item carries the id of its row."""
    return Loadout(as_gear(items_from(read_states(inventory.pk))), inventory.purse, inventory.coins_weigh)
