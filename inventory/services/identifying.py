"""Hiding what magic items are, and revealing it. These are steps within an action."""

from collections.abc import Sequence

from inventory.goods.gear import Gear
from inventory.goods.naming import fold
from inventory.goods.owned import FIELDS, Owned
from inventory.goods.phrases import listed
from inventory.goods.unidentified import conceal, true_item
from inventory.services.moving import rejoin
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal, Stale


def conceal_all(pack: Pack) -> None:
    """Just before a foe's things move to the stash. What a magic container held falls out."""
    hidden = [item for item in pack.items if _conceal(pack, item)]
    for item in pack.items:
        if item.container in hidden:
            item.container = None
    # The order that they were bought in could tell which is worth most.
    for item in sorted(hidden, key=lambda item: fold(item.name)):
        pack.items.remove(item)
        item.name = pack.free_name(item.name)
        pack.append(item)


def _conceal(pack: Pack, item: Owned) -> bool:
    plain = conceal(item, pack.catalogue)
    if plain is not item:
        _become(item, plain)
    return plain is not item


def reveal(pack: Pack, item: Owned) -> str:
    """Returns a sentence with the true name. The ledger goes without it, since a slip can be undone."""
    if not item.secret:
        raise Stale(f"{item.name} is already identified.")
    plain_name, true = item.name, true_item(item)
    pack.say(f"{plain_name} was identified.")
    item.name = ""
    true.name = pack.free_name(true.name)
    _become(item, true)
    told = len(pack.said)
    stack = rejoin(pack, item) if pack.is_free(item) else item
    del pack.said[told:]
    return f"{plain_name} turns out to be {stack.name}."


def reveal_all(pack: Pack) -> None:
    """As its party's game master goes out of reach. Items on the table are no exception."""
    told = len(pack.said)
    sentences = [reveal(pack, item) for item in list(pack.items) if item.secret]
    pack.said[told:] = sentences


def _become(item: Owned, gear: Gear) -> None:
    for name in FIELDS:
        setattr(item, name, getattr(gear, name))


def check_known(items: Sequence[Gear], verb: str) -> None:
    """For whatever needs an item's price or make."""
    if names := [item.name for item in items if item.secret]:
        raise Refusal(f"Identify {listed(names)} first: an unidentified item cannot be {verb}.")


def check_kept_in_party(packs: Sequence[Pack]) -> None:
    """At the end of every action: an unidentified item stays where its game master can reveal it."""
    packs = [pack for pack in packs if pack.is_unpacked]
    if not any(item.secret for pack in packs for item in pack.items):
        return
    marks = [{gear.secret.mark for gear in pack.as_read.items if gear.secret} for pack in packs]
    for pack, had in zip(packs, marks, strict=True):
        for item in pack.items:
            if not item.secret or item.secret.mark in had:
                continue
            givers = [each for each, held in zip(packs, marks, strict=True) if item.secret.mark in held]
            party = pack.keeper.party_id
            if party is None or any(giver.keeper.party_id != party for giver in givers):
                raise Refusal(f"Identify {item.name} first: an unidentified item cannot leave the party.")
