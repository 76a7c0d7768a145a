"""Money, and where each item is: worn, held, in a container or left behind."""

from dataclasses import dataclass, replace

from characters.formats.items_json import items_from_json
from characters.formats.pcgen.aliases import alias, is_listed
from characters.formats.pcgen.items import ItemLine
from characters.formats.pcgen.job import Job
from characters.formats.written.gear import MOST_PIECES, Reading
from characters.formats.written.wearing import HANDS, add_readings, free_slot
from characters.rules.levels.replay import standing_after
from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.hands import slots_for
from inventory.goods.money import add
from inventory.goods.qualities import is_ammunition
from inventory.goods.settling import settle

MOST_ITEMS, MOST_PLACES, MOST_MONEY = 400, 2000, 10**9
CARRIED, NOT_CARRIED, EQUIPPED = "carried", "not carried", "equipped"


@dataclass(slots=True)
class _Stack:
    gear: Gear
    path: str = ""  # such as "0.1.3.2", which is inside "0.1.3"
    place: str = NOT_CARRIED  # in lower case


def _placed(job: Job) -> dict[str, list[tuple[str, str, int]]]:
    """By item name: the path, place and count of each entry in the set that is in use."""
    lines = job.lines("EQUIPSET", MOST_PLACES)
    root = job.line("CALCEQUIPSET").name or "0.1"
    placed: dict[str, list[tuple[str, str, int]]] = {}
    for line in lines:
        path, name = line.first("ID").name, line.first("VALUE").name
        if name and path.startswith(f"{root}."):
            count = max(1, line.first("QUANTITY").whole(0, MOST_PIECES, 1))
            placed.setdefault(name, []).append((path, line.name.lower(), count))
        elif not name and path != root:
            job.note(f"Another way to wear the gear, “{line.name}”, was left out.")
    return placed


def _purse(job: Job) -> Coins:
    amount = round(100 * job.line("MONEY").number(-MOST_MONEY, MOST_MONEY, 0))
    if amount < 0:
        job.note(f"A debt of {-amount / 100:,.2f} gp.")
        return Coins()
    return Coins(gp=amount // 100, sp=amount // 10 % 10, cp=amount % 10)


def _stacks(job: Job, size: str) -> tuple[list[_Stack], Coins]:
    placed, stacks, coins = _placed(job), list[_Stack](), Coins()
    parents = {path.rpartition(".")[0] for entries in placed.values() for path, _, _ in entries}
    for line in (line for line in job.lines("EQUIPNAME", MOST_ITEMS) if line.name):
        written, entries = ItemLine(job, line), placed.pop(line.name, [])
        owned = line.first("QUANTITY").whole(0, MOST_PIECES, 1)
        if coin := alias("coins", written.base):
            coins = add(coins, Coins(**{coin: owned}))
            continue
        if is_listed("attacks", line.name):
            job.match("Attacks that are no gear", line.name)
            continue
        worn_at = next(filter(None, (alias("places", place) for _, place, _ in entries)), "")
        worn_at = worn_at or ("slotless" if any(place == EQUIPPED for _, place, _ in entries) else "")
        gear = written.gear(size, worn_at, any(path in parents for path, _, _ in entries))
        left = max(owned, 1)
        for path, place, count in (*entries, ("", NOT_CARRIED, left)):
            if count := min(count, left):
                pieces = min(MOST_PIECES, count * written.pieces)
                stacks.append(_Stack(replace(gear, quantity=pieces), path, place))
                left -= count
    for name in placed:
        if not is_listed("attacks", name):
            job.note(f"{name} has a place in the file, but is not among its gear.")
    return stacks, coins


def _wear(job: Job, stack: _Stack, items: list[Gear], size: str) -> None:
    book, gear = job.book, stack.gear
    item, slots = book.catalogue.type_of(gear), slots_for(gear, book.catalogue)
    if not any(slots) or (stack.place == EQUIPPED and slots[0] == HANDS[0]):
        return
    gear.two_handed = stack.place == "both hands" and item.effort == "one-handed"
    gear.slot = free_slot(book, gear, items, size, stack.place == "secondary hand") or None
    if not gear.slot:
        job.guess(f"{gear.name} is in the pack, since it does not fit or its place is taken.")
    elif gear.quantity > 1 and not is_ammunition(item):
        items.append(replace(gear, slot=None, quantity=gear.quantity - 1))
        gear.quantity = 1


def _carries(item: ItemType) -> bool:
    """An animal or a cart, which is no load itself. A saddle is of an animal's kind, but has a weight."""
    return not item.carried or (item.kind == "mount" and not item.weight_lb)


def _arrange(job: Job, stacks: list[_Stack], size: str) -> list[Gear]:
    catalogue, items = job.book.catalogue, [stack.gear for stack in stacks]
    indexes = {stack.path: at for at, stack in enumerate(stacks) if stack.path}
    left_behind, to_wear = list[Gear](), list[_Stack]()
    for stack in stacks:
        outer = indexes.get(stack.path.rpartition(".")[0])
        holder = None if outer is None else catalogue.type_of(items[outer])
        if holder and holder.capacity_lb:
            stack.gear.inside = outer
        elif (holder and _carries(holder)) or stack.place == NOT_CARRIED:
            left_behind += [] if _carries(catalogue.type_of(stack.gear)) else [stack.gear]
        elif not holder and stack.place != CARRIED:
            to_wear.append(stack)
    for stack in sorted(
        to_wear, key=lambda stack: (stack.place == EQUIPPED, stack.place == "secondary hand")
    ):
        _wear(job, stack, items, size)
    stash = next((row for row in catalogue.types.values() if row.out_of_reach and not row.retired), None)
    if left_behind and stash:
        for gear in left_behind:
            gear.inside = len(items)
        items += items_from_json(job.site, [{"type": stash.key}], size)
        names = ", ".join(dict.fromkeys(gear.name for gear in left_behind))
        job.guess(f"What is on a mount or not carried is in “{stash.name}”, and adds no load: {names}.")
    return items


def read_gear(job: Job) -> Loadout:
    has = standing_after(job.site, job.build)
    size, money = has.race.size, _purse(job)
    stacks, coins = _stacks(job, size)
    # PCGen's money weighs nothing, and its coins may be in a bag that a purse cannot go into.
    loadout = Loadout(purse=add(money, coins), coins_weigh=False)
    if any(stack.path for stack in stacks):
        return settle(replace(loadout, items=_arrange(job, stacks, size)))[0]
    if stacks:
        job.guess("The file does not say what is worn, so armor, one weapon and worn magic are in use.")
    readings = [Reading(stack.gear.name, stack.gear) for stack in stacks]
    return add_readings(job.book, loadout, readings, size, has.proficiencies)
