"""Marking what one wants from a shared inventory."""

from collections import defaultdict

from inventory.goods.owned import Owned
from inventory.models import Inventory, Wish
from inventory.services.pack import Pack
from inventory.services.refusals import Stale


def wishers(shared: Pack) -> dict[int | None, list[Inventory]]:
    """By item id, in the order that they spoke up."""
    found: dict[int | None, list[Inventory]] = defaultdict(list)
    for wish in shared.inventory.wishes.select_related("wisher").order_by("pk"):
        found[wish.item_id].append(wish.wisher)
    return dict(found)


def want(shared: Pack, wisher: Pack, item: Owned) -> None:
    assert item.id
    # So that nobody has more wishes than the inventory has items.
    shared.inventory.wishes.filter(wisher=wisher.inventory).exclude(item_id__in=shared.stored).delete()
    if not Wish.objects.get_or_create(shared=shared.inventory, wisher=wisher.inventory, item_id=item.id)[1]:
        raise Stale(f"{wisher.name} already wants {item.name}.")
    shared.say(f"{wisher.name} wants {item.name}.")


def stop_wanting(shared: Pack, wisher: Pack, item: Owned) -> None:
    assert item.id
    if not shared.inventory.wishes.filter(wisher=wisher.inventory, item_id=item.id).delete()[0]:
        raise Stale(f"{wisher.name} has not asked for {item.name}.")
    shared.say(f"{wisher.name} no longer wants {item.name}.")
