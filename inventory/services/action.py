"""The one way an inventory changes.

    def give(mine: Pack, theirs: Pack) -> None:
        given = move(mine, theirs, mine.item(item_id))
        mine.say(f"Gave {given} to {theirs.name}.")
        theirs.say(f"Got {given} from {mine.name}.")

    act(user, [(my_id, "manage"), (their_id, "award")], give)

`give` runs in one transaction with both inventories locked and freshly read. It changes the packs in
memory, or raises a Refusal. `act` then checks the limits, saves the difference and writes the ledger.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import TypeAlias
from uuid import UUID

from django.db import transaction
from django.db.models import CharField, UUIDField

from inventory.goods.qualities import carried_weight
from inventory.goods.stacks import pounds
from inventory.models import Deed, Inventory, LedgerLine, Receipt
from inventory.models.prepared import Among, Given, Prepared
from inventory.services.identifying import check_kept_in_party
from inventory.services.keepers import Keeper, Right, Visitor, keeper_of
from inventory.services.pack import Pack
from inventory.services.refusals import CASH_GEMS, NotAllowed, NotFound, OverLimit, Refusal
from inventory.services.rows import read_all_states
from inventory.services.saving import save_packs
from inventory.web.once import already_done, forget_old_receipts

# An inventory and the right needed on it. None asks for none: the caller has other grounds, such as an offer.
Need: TypeAlias = tuple[UUID, Right | None]
# Gets one pack for each need. It may return the user's message; otherwise that is what the first pack said.
Change: TypeAlias = Callable[..., str | None]

# Always in id order, so that two actions on the same inventories cannot each wait for the other.
_LOCKED = Prepared(
    Inventory.objects.select_for_update(no_key=True).filter(pk__in=Among("pks", UUIDField())).order_by("pk")
)
_DONE = Prepared(LedgerLine.objects.filter(deed__token=Given("token", CharField())).order_by("id")[:1])


@dataclass(frozen=True, slots=True)
class Outcome:
    message: str
    packs: list[Pack]  # as they are now, in the order of the needs
    repeated: bool = False  # the token had been used, so nothing was done


def act(
    user: Visitor,
    needs: Sequence[Need],
    change: Change,
    *,
    token: str | None = None,
    accepted: Collection[str] = (),
    undoable: bool = True,
    is_undo: bool = False,
) -> Outcome:
    with transaction.atomic():
        packs = _lock(user, needs)
        if token and (done := _DONE.first(token=token)):
            return Outcome(already_done(done.text), packs, repeated=True)
        for pack, (_, right) in zip(packs, needs, strict=True):
            # Only someone who manages a pack can agree to cash its gems.
            pack.accepted = frozenset(key for key in accepted if right == "manage" or key != CASH_GEMS)
        packs[0].as_read = packs[0].loadout()  # which is always needed, and quicker to copy now
        message = change(*packs) or " ".join(packs[0].said)
        check_kept_in_party(packs)
        lines = save_packs(packs)
        for pack in packs:
            _check_limits(pack)
        if token and not any(lines) and (earlier := _earlier_receipt(user, token, packs[0], message)):
            transaction.set_rollback(True)
            return Outcome(already_done(earlier.text), packs, repeated=True)
        undoable = undoable and not is_undo and not any(pack.final for pack in packs)
        deed = Deed(user_id=user.pk, token=token, is_undo=is_undo, undoable=undoable)
        _write_ledger(deed, user, packs, needs, lines, message)
    first = packs[0]
    earlier_bearer = first.keeper.bearer(first.as_read)
    if lines[0] and not is_undo and not first.memo:
        first.bearer.before = earlier_bearer
    changes = first.bearer.changes_since(earlier_bearer)
    return Outcome(" ".join([message, *changes]), packs)


def _earlier_receipt(user: Visitor, token: str, pack: Pack, message: str) -> Receipt | None:
    """An action that the ledger must not tell of, such as rolling a secret hoard, leaves its token here."""
    forget_old_receipts()
    receipt, is_first = Receipt.objects.get_or_create(
        pk=token, defaults={"user_id": user.pk, "address": pack.inventory.get_absolute_url(), "text": message}
    )
    return None if is_first else receipt


def _lock(user: Visitor, needs: Sequence[Need]) -> list[Pack]:
    ids = [pk for pk, _ in needs]
    keepers = {row.pk: keeper_of(row) for row in _LOCKED.all(pks=ids)}
    by_class: dict[type[Keeper], list[Keeper]] = {}
    for each in keepers.values():
        by_class.setdefault(type(each), []).append(each)
    for kind, alike in by_class.items():
        if len(alike) > 1:
            kind.read_together(alike)
    for pk, right in needs:
        keeper = keepers.get(pk)
        if keeper and (right is None or keeper.may(user, right)):
            continue
        if keeper and keeper.may(user, "view"):
            raise NotAllowed(f"You may look at {keeper.inventory.name}, but not do that.")
        raise NotFound("That is no longer there, or is not open to you.")
    if len(set(ids)) < len(ids):
        raise Refusal("Choose two different inventories.")
    stored = zip(ids, read_all_states(ids), strict=True)
    return [Pack(keepers[pk].inventory, keepers[pk], states) for pk, states in stored]


def _check_limits(pack: Pack) -> None:
    """At the end, so that a swap is judged as a whole. Being over a limit already stops only more."""
    if not pack.gained or pack.has_room_for(pack.purse):
        return
    limit = pack.inventory.max_items
    if len(pack.items) > limit and len(pack.items) > len(pack.as_read.items):
        raise OverLimit(f"{pack.name} can hold at most {limit:,} items. Make room first.")
    capacity = pack.bearer.capacity_lb
    if capacity is None:
        return
    weight = carried_weight(pack.loadout(), pack.catalogue)
    if weight > capacity and weight > carried_weight(pack.as_read, pack.catalogue):
        message = f"That would make {pounds(weight)}, and {pack.name} can carry at most {pounds(capacity)}."
        if pack.coins_weigh and pack.purse.count > pack.as_read.purse.count:
            message += " Fifty coins weigh a pound; the purse can turn that off."
        raise OverLimit(message)


def _doer(user: Visitor, pack: Pack, packs: list[Pack]) -> str:
    """In someone else's ledger, a player with several characters is the one that they dealt as."""
    if len(packs) == 2 and pack.inventory.owner_id != user.pk:
        for other in packs:
            if other.inventory.owner_id == user.pk and other.keeper.size:
                return other.name
    return pack.keeper.name_of(user)


def _write_ledger(
    deed: Deed,
    user: Visitor,
    packs: list[Pack],
    needs: Sequence[Need],
    lines: list[LedgerLine | None],
    message: str,
) -> None:
    written = []
    for pack, (_, right), line in zip(packs, needs, lines, strict=True):
        if line:
            line.deed, line.right = deed, right or ""
            line.who = _doer(user, pack, packs)[:150]
            line.text = " ".join(pack.said) or message
            written.append(line)
    if not written:
        return
    deed.moved = any(map(_moves_something, written))
    # What was agreed between two people, or lies on the table, is not for one of them to take back.
    # Nor is a sharing out, but the shared inventory has an owner to do that.
    reaches_others = not all(line.right for line in written)
    deed.owner_undoes = reaches_others and written[0].right == "take"
    is_agreed = reaches_others and not deed.owner_undoes
    deed.undoable = deed.undoable and deed.moved and not (is_agreed or any(map(_moves_a_hold, written)))
    deed.inventory_count = len(written)
    deed.save()
    LedgerLine.objects.bulk_create(written)
    if deed.moved and not deed.is_undo:
        for pack, line in zip(packs, lines, strict=True):
            pack.latest_line = line


def _moves_something(line: LedgerLine) -> bool:
    """An item that goes on the table stays where it is."""
    before, after, off_the_table = line.before["items"], line.after["items"], {"hold_id": None}
    return bool(line.before.keys() - {"items"}) or any(
        (before[pk] or {}) | off_the_table != (after[pk] or {}) | off_the_table for pk in before
    )


def _moves_a_hold(line: LedgerLine) -> bool:
    before, after = line.before["items"], line.after["items"]
    return any((before[pk] or {}).get("hold_id") != (after[pk] or {}).get("hold_id") for pk in before)
