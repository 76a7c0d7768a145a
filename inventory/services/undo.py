"""Taking back the latest action, from what the ledger remembers of it."""

from typing import Any, cast
from uuid import UUID

from django.db.models import QuerySet, UUIDField

from inventory.goods.gear import Coins
from inventory.goods.naming import fold
from inventory.goods.words import SLOTLESS
from inventory.models import Deed, LedgerLine
from inventory.models.prepared import Given, Prepared
from inventory.services.action import Change, Need
from inventory.services.keepers import Right, Visitor
from inventory.services.pack import Pack
from inventory.services.refusals import Stale
from inventory.services.rows import items_from
from inventory.services.saving import coin_state

TOO_LATE = "That can no longer be undone."
_STANDING = (
    LedgerLine.objects.filter(deed__moved=True, deed__undone=False, deed__is_undo=False)
    .select_related("deed")
    .defer("before", "after")
    .order_by("-id")
)
_LATEST_STANDING = Prepared(_STANDING.filter(inventory=Given("pk", UUIDField()))[:1])


def _standing(inventory_id: UUID) -> QuerySet[LedgerLine]:
    """The lines that moved something and were not taken back, the latest first."""
    return _STANDING.filter(inventory=inventory_id)


def undoable_line(inventory_id: UUID, user: Visitor, latest: LedgerLine | None = None) -> LedgerLine | None:
    """The latest line that still stands, if it is this user's to undo. Giving `latest` saves the query."""
    line = latest or _LATEST_STANDING.first(pk=inventory_id)
    if line is None or not line.deed.undoable:
        return None
    if line.deed.owner_undoes:
        return line if line.right == "take" and line.inventory.owner_id == user.pk else None
    return line if line.deed.user_id == user.pk else None


def noted_line(inventory_id: UUID, memo: str, value: int) -> LedgerLine | None:
    """The line that still stands with this in its memo."""
    return _standing(inventory_id).filter(**{f"before__memo__{memo}": value}).first()


def undoing(
    inventory_id: UUID, user: Visitor, deed_id: int, out_of_turn: bool = False
) -> tuple[list[Need], Change]:
    """What to give `act`, with `is_undo`. Undoing takes the rights that doing did; a share is an award.

    `out_of_turn` lets later actions stand, if they touched other things.
    """

    def latest_deed() -> Deed | None:
        own = _standing(inventory_id).filter(deed=deed_id, deed__user=user.pk, deed__undoable=True)
        line = own.first() if out_of_turn else undoable_line(inventory_id, user)
        return line.deed if line and line.deed_id == deed_id else None

    deed = latest_deed()
    lines = sorted(deed.lines.all() if deed else [], key=lambda line: line.inventory_id != inventory_id)
    needs: list[Need] = [(line.inventory_id, cast(Right, line.right or "award")) for line in lines]

    def undo(*packs: Pack) -> None:
        deed = latest_deed()  # again, under the locks
        if not deed or deed.inventory_count != len(lines):
            raise Stale(TOO_LATE)
        for pack, line in zip(packs, lines, strict=True):
            _check_untouched(pack, line)
            pack.say(f"Undone: {line.text}")
            _restore(pack, line)
        Deed.objects.filter(pk=deed_id).update(undone=True)

    return needs or [(inventory_id, "view")], undo


def _check_untouched(pack: Pack, line: LedgerLine) -> None:
    items = {int(pk): state for pk, state in line.after["items"].items()}
    for item in pack.items if items else ():
        if item.id in items:
            pack.check_free(item)
    coins = coin_state(pack.purse, pack.coins_weigh)
    leaving = {int(pk) for pk, state in line.before["items"].items() if state is None}
    filled = any(state["container_id"] in leaving for pk, state in pack.stored.items() if pk not in items)
    changed = any(pack.stored.get(pk) != state for pk, state in items.items())
    holders = {state["container_id"] for state in line.before["items"].values() if state}
    homeless = holders - {None, *pack.stored, *items}
    if filled or changed or homeless or line.after.get("coins", coins) != coins:
        raise Stale(
            "That cannot be undone: its items or coins have been touched since. "
            f"The later changes to {pack.name} have to be undone first."
        )


def _restore_items(pack: Pack, restored: dict[int, Any]) -> None:
    """An item whose name or slot was taken meanwhile gives way, and that is said."""
    pack.items = items_from({pk: state for pk, state in (pack.stored | restored).items() if state})
    others = [item for item in pack.items if item.id not in restored]
    other_names, other_slots = {fold(item.name) for item in others}, {item.slot for item in others}
    for item in pack.items:
        if item.id in restored and fold(item.name) in other_names:
            name = pack.free_name(item.name)
            pack.say(f"{item.name} came back as {name}.")
            item.name = name
        if item.id in restored and item.slot in other_slots - {None, SLOTLESS}:
            pack.say(f"{item.name} went to the pack.")
            item.slot = None


def _restore(pack: Pack, line: LedgerLine) -> None:
    """Ignores the limits."""
    if restored := {int(pk): state for pk, state in line.before["items"].items()}:
        _restore_items(pack, restored)
    if coins := dict(line.before.get("coins", {})):
        pack.coins_weigh = coins.pop("coins_weigh")
        pack.purse = Coins(**coins)
    if (memo := line.before.get("memo")) and (sentence := pack.keeper.put_back(memo)):
        pack.say(sentence)
