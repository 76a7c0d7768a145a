"""Everyday care of a pack: finding, naming, sorting, stowing, using and throwing away."""

from inventory.goods import qualities
from inventory.goods.gear import Gear
from inventory.goods.naming import fold
from inventory.goods.owned import Owned
from inventory.goods.phrases import counted
from inventory.goods.stacks import charges_left, label
from inventory.services import moving
from inventory.services.identifying import check_known
from inventory.services.pack import Pack
from inventory.services.refusals import RENAME, SURE, BadInput, NameTaken, Question, Refusal, Remedy, Stale


def add_item(pack: Pack, gear: Gear, verb: str = "Added") -> None:
    """For free: loot, or something created."""
    pack.say(f"{verb} {label(gear)}.")
    stack = moving.add(pack, gear)
    if stack.quantity > gear.quantity:
        pack.say(f"That makes {label(stack)}.")


def find(pack: Pack, name: str) -> Owned:
    item = pack.named(name)
    if item is None:
        raise Refusal(f"{pack.name} has no item called {name}.")
    return item


def rename(pack: Pack, item: Owned, name: str) -> None:
    if name == item.name:
        raise Refusal(f"It is already called {name}.")
    if (other := pack.named(name)) and other is not item:
        free = pack.free_name(name)
        if RENAME not in pack.accepted:
            message = f"{pack.name} already has an item called {other.name}."
            raise NameTaken(message, Remedy(f"Use the name {free}", RENAME))
        name = free
    pack.say(f"Renamed {item.name} to {name}.")
    item.name, item.generated = name, False


def annotate(pack: Pack, item: Owned, notes: str) -> None:
    if notes == item.notes:
        raise Refusal(f"The notes on {item.name} are unchanged.")
    item.notes, item.generated = notes, False
    pack.say(f"{'Saved' if notes else 'Cleared'} the notes on {item.name}.")


def sort_by_name(pack: Pack) -> None:
    pack.items.sort(key=lambda item: fold(item.name))
    for position, item in enumerate(pack.items):
        item.position = position
    pack.say("Sorted by name.")


def split(pack: Pack, item: Owned, quantity: int) -> None:
    if quantity >= item.quantity:
        raise Refusal(
            f"There {'is' if item.quantity == 1 else 'are'} only {item.quantity:,}; split off fewer."
        )
    moving.split_off(pack, item, quantity)
    pack.gained = True


def containers_for(pack: Pack, item: Owned) -> list[Owned]:
    """Where it could go, room allowing."""
    return [
        bag
        for bag in pack.items
        if pack.type_of(bag).capacity_lb and not bag.broken and item not in (bag, *bag.containers())
    ]


def stow(pack: Pack, item: Owned, container: Owned | None, quantity: int | None = None) -> None:
    """Into a container, or with None out of any. A container moves with its contents."""
    if container is item.container:
        raise Stale(f"{item.name} is already there.")
    if container and item in (container, *container.containers()):
        raise Refusal(f"{item.name} cannot go inside itself.")
    if container and container not in containers_for(pack, item):
        raise Refusal(f"{container.name} cannot hold anything.")
    item = moving.split_off(pack, item, moving.checked_quantity(pack, item, quantity))
    if container:
        container = container if pack.contents(container) else moving.split_off(pack, container, 1)
        pack.say(f"Put {label(item)} in {container.name}.")
        item.generated = False  # packed on purpose, so a reroll leaves it
    elif item.container:
        pack.say(f"Took {label(item)} out of {item.container.name}.")
    item.slot, item.container = None, container
    if container:
        moving.check_room(pack, container)
    moving.rejoin(pack, item)
    pack.gained = True  # what leaves a bag of holding weighs again


def is_used_up(pack: Pack, item: Owned) -> bool:
    row = pack.type_of(item)
    return qualities.is_consumed(row) or qualities.is_ammunition(row)


def check_usable(pack: Pack, item: Owned) -> None:
    if item.broken:
        raise Refusal(f"{item.name} is broken. Repair it first.")
    pack.check_in_reach(item)
    if not is_used_up(pack, item):
        check_known([item], "used")


def use(pack: Pack, item: Owned, amount: int = 1) -> None:
    """Spends charges of a charged item, or else pieces of a stack."""
    check_usable(pack, item)
    charges = charges_left(item, pack.catalogue)
    if charges is not None:
        _spend_charges(pack, item, charges, amount)
    elif not is_used_up(pack, item):
        raise Refusal(f"{item.name} is not something that gets used up.")
    else:
        use_up(pack, item, amount)


def use_up(pack: Pack, item: Owned, amount: int) -> str:
    """Takes away pieces of any stack, such as javelins that were thrown. Returns what it said."""
    left = item.quantity - moving.checked_quantity(pack, item, amount)
    said = f"Used {label(item, amount)}; {f'{left:,}' if left else 'none'} left."
    pack.say(said)
    _discard(pack, item, amount)
    return said


def remove(pack: Pack, item: Owned, quantity: int | None = None) -> None:
    """Asks first. A container's contents stay behind."""
    quantity = moving.checked_quantity(pack, item, quantity)
    what = label(item, quantity)
    if SURE not in pack.accepted:
        stays = " What it holds stays." if pack.contents(item) else ""
        raise Question(f"Remove {what} from {pack.name}?{stays}", Remedy("Yes, remove it", SURE))
    pack.say(f"Removed {what}.")
    _discard(pack, item, quantity)


def _spend_charges(pack: Pack, item: Owned, charges: int, amount: int) -> None:
    if amount < 1:
        raise BadInput("Use at least 1 charge.")
    if amount > charges:
        raise Refusal(f"{item.name} has {_charges(charges)} left.")
    item = moving.split_off(pack, item, 1)
    item.charges = charges - amount
    pack.say(f"Used {_charges(amount)} of {item.name}; {item.charges or 'none'} left.")


def _charges(count: int) -> str:
    return counted(count, "charge") if count else "no charges"


def _discard(pack: Pack, item: Owned, quantity: int) -> None:
    inside = [piece for piece in pack.items if piece.container is item]
    if inside and quantity == item.quantity:
        pack.say("What it held was kept.")
        for piece in inside:
            piece.container = item.container
    moving.take(pack, item, quantity)
