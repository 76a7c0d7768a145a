"""Selling, giving, moving or removing many items in one action.

Each step first asks, with the total, and acts only on a yes to that very total. A ticked item that cannot go
stays where it is, and the question says so.
"""

from collections.abc import Collection, Sequence

from inventory.goods import pricing
from inventory.goods.money import format_cp
from inventory.goods.owned import Owned
from inventory.goods.phrases import counted, listed
from inventory.goods.stacks import label
from inventory.services import moving, offers, pack_care, purse, shopping, swapping
from inventory.services.keepers import Visitor
from inventory.services.pack import Pack
from inventory.services.refusals import SURE, BadInput, Question, Refusal, Remedy, Stale
from inventory.services.wishes import wishers

MOST_NAMED = 5  # in a question; the ledger names them all


def ticked(pack: Pack, ids: Collection[int]) -> list[Owned]:
    if not ids:
        raise BadInput("Tick at least one item.")
    items = [item for item in pack.items if item.id in ids]
    if len(items) < len(ids):
        raise Stale(f"{pack.name} no longer has all that you ticked. Look the list over and try again.")
    return items


def obstacle(pack: Pack, item: Owned) -> str:
    """Why it cannot change hands, if it cannot."""
    pieces = [item, *pack.contents(item)]
    if not all(map(pack.is_free, pieces)):
        return "on the table"
    if pack.left_in(item):
        return "out of reach"
    if any(piece.broken for piece in pieces):
        return "broken" if item.broken else "holds something broken"
    return ""


def sell(pack: Pack, items: Sequence[Owned], merchant: Pack | None = None, more: str = "") -> str:
    """Without a merchant, to the store. `more` ends the question, for a caller with plans for the coins."""
    if merchant is None and pack.keeper.store_terms.closed:
        raise Refusal(pack.keeper.store_terms.notice)
    reasons = {item: "unidentified" if item.secret else obstacle(pack, item) for item in items}
    for item in items:
        if not reasons[item] and any(reasons.get(piece, "stays") for piece in pack.contents(item)):
            reasons[item] = "not empty"
    sold, staying = _sort_out(reasons, "sold")
    total = sum(pricing.sale_cp(item, pack.catalogue) for item in sold)
    what = f"{_count(sold)}{f' to {merchant.name}' if merchant else ''} for {format_cp(total)}"
    if merchant:
        swapping.check_coins(merchant, total)
    _ask(pack, sold, total, f"Sell {what}{more}?{staying}", "Yes, sell")
    names, told, before = _labels(sold), len(pack.said), pack.purse
    for item in sorted(sold, key=lambda item: -len(item.containers())):
        shopping.sell(pack, merchant, item)
    # One payment, so that forty sales do not leave a heap of small change.
    pack.purse = before
    purse.earn(pack, total)
    pack.said[told:] = [f"Sold {what}: {names}."]
    if merchant:
        merchant.said[:] = [f"Bought {names} from {pack.name} for {format_cp(total)}."]
    return f"Sold {what}.{staying}"


def give(user: Visitor, giver: Pack, receiver: Pack, items: Sequence[Owned], *, as_offer: bool) -> str:
    """A container goes with all that it holds. An offer waits for the other side's yes."""
    given, staying = _sort_out({item: obstacle(giver, item) for item in items}, "given")
    given = _outermost(given)
    pieces = [piece for item in given for piece in (item, *giver.contents(item))]
    verb = "Offer" if as_offer else "Give"
    question = f"{verb} {_worth(giver, pieces)}, to {receiver.name}?{staying}"
    _ask(giver, pieces, swapping.value_of(giver, pieces), question, f"Yes, {verb.lower()}")
    if as_offer:
        gift = swapping.side_of(giver, [(item.id, None) for item in given if item.id])
        offers.propose(user, giver, receiver, swapping.draw_up(receiver, gift, swapping.side_of(receiver)))
        return f"Offered {_count(pieces)} to {receiver.name}, who has yet to accept.{staying}"
    names = ", ".join([moving.move(giver, receiver, item, rename=True) for item in given])
    giver.say(f"Gave {receiver.name} {names}.")
    receiver.said.insert(0, f"Got {names} from {giver.name}.")
    return f"Gave {_count(pieces)} to {receiver.name}.{staying}"


def stow(pack: Pack, items: Sequence[Owned], container: Owned | None) -> str:
    """Into a container, or with None out of theirs."""
    around = [container, *container.containers()] if container else []
    items = [item for item in items if item not in around]
    items = [item for item in (_outermost(items) if container else items) if item.container is not container]
    if not items:
        raise Stale("All that you ticked is already there.")
    moved, staying = _sort_out({item: _held(pack, item) for item in items}, "moved")
    where = f"into {container.name}" if container else "out of their containers"
    question = f"Move {_worth(pack, moved)}, {where}?{staying}"
    _ask(pack, moved, swapping.value_of(pack, moved), question, "Yes, move")
    if container and not pack.contents(container):
        container = moving.split_off(pack, container, 1)
    for item in moved:
        if item in pack.items:  # or it has joined one that was moved before it
            pack_care.stow(pack, item, container)
    return f"Moved {_count(moved)} {where}.{staying}"


def remove(pack: Pack, items: Sequence[Owned]) -> str:
    """What a container holds stays, unless it is ticked too."""
    removed, staying = _sort_out({item: _held(pack, item) for item in items}, "removed")
    question = f"Remove {_worth(pack, removed)}, from {pack.name}?{staying}"
    _ask(pack, removed, swapping.value_of(pack, removed), question, "Yes, remove")
    names, told = _labels(removed), len(pack.said)
    pack.accepted |= {SURE}
    for item in removed:
        pack_care.remove(pack, item)
    pack.said[told:] = [f"Removed {names}."]
    return f"Removed {_count(removed)}.{staying}"


def _held(pack: Pack, item: Owned) -> str:
    return "" if pack.is_free(item) else "on the table"


def _sort_out(reasons: dict[Owned, str], verb: str) -> tuple[list[Owned], str]:
    """Those that nothing keeps back, and a sentence on the others."""
    going = [item for item, reason in reasons.items() if not reason]
    kept = _some([f"{item.name} ({reason})" for item, reason in reasons.items() if reason])
    if not going:
        raise Refusal(f"Nothing that you ticked can be {verb}: {kept}.")
    return going, f" Not {verb}: {kept}." if kept else ""


def _ask(pack: Pack, items: Sequence[Owned], total_cp: int, question: str, yes: str) -> None:
    key = f"{SURE}-{sum(item.quantity for item in items)}-{total_cp}"
    if key in pack.accepted:
        return
    if any(each.startswith(f"{SURE}-") for each in pack.accepted):
        question = f"The total has changed. {question}"
    wishes = wishers(pack)
    wanted = [f"{item.name} ({listed(map(str, wishes[item.id]))})" for item in items if item.id in wishes]
    in_use = [item.name for item in items if item.slot]
    warnings = [
        f" {word}: {_some(names)}." for word, names in (("Wanted", wanted), ("In use", in_use)) if names
    ]
    raise Question("".join([question, *warnings]), Remedy(yes, key))


def _outermost(items: Sequence[Owned]) -> list[Owned]:
    among = set(items)
    return [item for item in items if among.isdisjoint(item.containers())]


def _count(items: Sequence[Owned]) -> str:
    return counted(len(items), "item")


def _worth(pack: Pack, items: list[Owned]) -> str:
    unknown = sum(1 for item in items if item.secret)
    more = f" and {unknown:,} unidentified" if unknown else ""
    return f"{_count(items)}, worth {format_cp(swapping.value_of(pack, items))}{more}"


def _labels(items: Sequence[Owned]) -> str:
    return ", ".join(map(label, items))


def _some(names: Sequence[str]) -> str:
    rest = len(names) - MOST_NAMED
    return listed([*names[:MOST_NAMED], f"{rest:,} more"] if rest > 1 else names)
