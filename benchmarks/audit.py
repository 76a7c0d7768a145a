"""After the load: does the database agree with its own ledger, and with what the players were told?"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from benchmarks.players import Player
from characters.models import Character
from inventory.models import Deed, Inventory, LedgerLine
from inventory.services.rows import State, read_states


def check_inventory(inventory: Inventory) -> Iterator[str]:
    """Plays its ledger from the start, and compares the end with what is stored."""
    lines = list(inventory.ledger.order_by("id"))
    started = re.match(r"Started with (\d+) item", lines[0].text) if lines else None
    if not started:
        yield "has no opening line"
        return
    balance, count = 0, int(started[1])
    last_seen: dict[str, State | None] = {}
    for line in lines:
        balance += line.change_cp
        if balance != line.balance_cp:
            yield f"has {line.balance_cp} cp in line {line.pk}, where the changes sum to {balance}"
        for pk, state in line.after.get("items", {}).items():
            count += (state is not None) - (line.before["items"][pk] is not None)
            last_seen[pk] = state
    if balance != inventory.purse.total_cp:
        yield f"holds {inventory.purse.total_cp} cp, and its ledger says {balance}"
    stored = read_states(inventory.pk)
    if count != len(stored):
        yield f"holds {len(stored)} items, and its ledger says {count}"
    for pk, state in last_seen.items():
        if stored.get(int(pk)) != state:
            yield f"holds item {pk} as {stored.get(int(pk))}, and its ledger says {state}"


def _pieces(states: dict[str, State | None]) -> Counter[str]:
    pieces: Counter[str] = Counter()
    for state in filter(None, states.values()):
        pieces[state["type"]] += state["quantity"]
    return pieces


def check_deeds() -> Iterator[str]:
    """Each has all its lines, and a trade between two players neither makes nor loses anything."""
    lines_of = defaultdict(list)
    for line in LedgerLine.objects.all():
        lines_of[line.deed_id].append(line)
    for deed in Deed.objects.all():
        lines = lines_of[deed.pk]
        if len(lines) != deed.inventory_count:
            yield f"Deed {deed.pk} has {len(lines)} of its {deed.inventory_count} ledger lines."
        elif len(lines) == 2:
            one, other = lines
            before = _pieces(one.before["items"]) + _pieces(other.before["items"])
            after = _pieces(one.after["items"]) + _pieces(other.after["items"])
            if one.change_cp + other.change_cp or before != after:
                yield f"Deed {deed.pk} made or lost coins or goods: {one.text}"


def check_player(player: Player) -> Iterator[str]:
    """Every click carries a token and is sent until it is answered, so each must be there exactly once."""
    told = {sheet.split("/")[-2] for sheet in player.sheets}
    stored = Character.objects.filter(pk__in=told, classes_taken__isnull=False)
    if len(stored) != len(told):
        yield f"A player was given {len(told)} characters, and {len(stored)} of them are stored."
        return
    deeds = Deed.objects.filter(user=stored[0].owner_id, token__isnull=False).count()
    if deeds != player.actions:
        yield f"A player was told of {player.actions} actions, and the ledger has {deeds}."


def faults(players: list[Player]) -> Iterator[str]:
    for inventory in Inventory.objects.all():
        yield from (f"Inventory {inventory.pk} {fault}." for fault in check_inventory(inventory))
    for inventory in Inventory.objects.filter(kind="character", character=None):
        yield f"Inventory {inventory.pk} has no character."
    yield from check_deeds()
    for player in players:
        yield from check_player(player)


def extent() -> str:
    trades = LedgerLine.objects.filter(deed__inventory_count=2, change_cp__gt=0).count()
    return (
        f"{Inventory.objects.count():,} balances, {LedgerLine.objects.count():,} ledger lines "
        f"and {trades:,} settled trades"
    )
