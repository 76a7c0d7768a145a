"""Helping oneself from an inventory that several people use."""

from inventory.services import moving
from inventory.services.pack import Pack
from inventory.services.refusals import Stale

RECENT_LINES = 20


def take_item(shared: Pack, taker: Pack, item_id: int, quantity: int | None, *, own: bool) -> str:
    """`own` says that the taker is the user's. Anyone else is not there to be asked about a taken name."""
    if item_id not in shared.stored:
        raise Stale(_too_late(shared, item_id))
    moved = moving.move(shared, taker, shared.item(item_id), quantity, rename=not own)
    renames = " ".join(taker.said)
    shared.say(f"{taker.name} took {moved}." if own else f"Gave {moved} to {taker.name}.")
    taker.said.insert(0, f"{'Took' if own else 'Was given'} {moved} from {shared.name}.")
    return " ".join([*shared.said, renames]).strip()


def _too_late(shared: Pack, item_id: int) -> str:
    for line in shared.inventory.ledger.order_by("-id")[:RECENT_LINES]:
        if state := line.before.get("items", {}).get(str(item_id)):
            return f"Too late: {state['name']} is no longer in {shared.name}. {line.text}"
    return f"Too late: {shared.name} no longer has that item."
