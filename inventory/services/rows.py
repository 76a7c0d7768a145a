"""Between items in memory and their database rows, in a fixed number of queries."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias
from uuid import UUID

from django.db.models import CharField, UUIDField, Value
from django.db.models.functions import Cast, Concat

from inventory.goods.naming import fold
from inventory.goods.owned import Owned, read_details, write_details
from inventory.models import Item
from inventory.models.prepared import Among, Given, Prepared

# A row's columns as plain JSON values, which is also how the ledger remembers an item.
State: TypeAlias = dict[str, Any]

COLUMNS = ("position", "type", "name", "quantity", "hp", "slot", "container_id", "hold_id", "details")
_ROWS = Prepared(Item.objects.filter(inventory=Given("pk", UUIDField())).values_list("id", *COLUMNS))
_ALL_ROWS = Prepared(
    Item.objects.filter(inventory__in=Among("pks", UUIDField())).values_list("inventory", "id", *COLUMNS)
)


def read_states(inventory_id: UUID) -> dict[int, State]:
    rows = _ROWS.all(pk=inventory_id)
    return {pk: dict(zip(COLUMNS, values, strict=True)) for pk, *values in rows}


def read_all_states(inventory_ids: Sequence[UUID]) -> list[dict[int, State]]:
    """One query, however many there are."""
    if len(inventory_ids) == 1:
        return [read_states(inventory_ids[0])]
    states: dict[UUID, dict[int, State]] = {pk: {} for pk in inventory_ids}
    for inventory_id, pk, *values in _ALL_ROWS.all(pks=inventory_ids):
        states[inventory_id][pk] = dict(zip(COLUMNS, values, strict=True))
    return [states[pk] for pk in inventory_ids]


def items_from(states: Mapping[int, State]) -> list[Owned]:
    items = {
        pk: Owned(
            id=pk,
            position=state["position"],
            type=state["type"],
            name=state["name"],
            quantity=state["quantity"],
            hp=state["hp"],
            slot=state["slot"] or None,
            hold=state["hold_id"],
            **read_details(state["details"]),
        )
        for pk, state in states.items()
    }
    for pk, item in items.items():
        item.container = items.get(states[pk]["container_id"])
    return sorted(items.values(), key=lambda item: (item.position, item.id))


def state_of(item: Owned) -> State:
    return {
        "position": item.position,
        "type": item.type,
        "name": item.name,
        "quantity": item.quantity,
        "hp": item.hp,
        "slot": item.slot or "",
        "container_id": item.container.id if item.container else None,
        "hold_id": item.hold,
        "details": write_details(item),
    }


def _row(inventory_id: UUID, item: Owned) -> Item:
    key = fold(item.name)
    if len(key) > 200:  # an index has room for only so much
        key = hashlib.sha256(key.encode()).hexdigest()
    return Item(id=item.id, inventory_id=inventory_id, name_key=key, **state_of(item))


def write_items(changed: Iterable[tuple[UUID, Owned]], removed: Iterable[int] = ()) -> None:
    """Saves each item into its inventory, and gives the new ones their ids."""
    changed, removed = list(changed), list(removed)
    new = [(inventory_id, item) for inventory_id, item in changed if item.id is None]
    again = [pair for pair in changed if pair[1].id or (pair[1].container and not pair[1].container.id)]
    if removed:
        Item.objects.filter(pk__in=removed).delete()
    if len(changed) > 1 and (known := [item.id for _, item in changed if item.id]):
        # Unique constraints are checked row by row, so names and slots are let go before any is taken.
        # No folded name has a capital letter.
        parked = Concat(Value("X"), Cast("id", CharField()))
        Item.objects.filter(pk__in=known).update(slot="", name_key=parked)
    for (_, item), row in zip(new, Item.objects.bulk_create(_row(*pair) for pair in new), strict=True):
        item.id = row.id
    Item.objects.bulk_create(
        [_row(*pair) for pair in again],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["inventory", "name_key", *COLUMNS],
    )
