"""Items coming, going and dividing. These are steps within an action; the caller says what happened."""

from inventory.goods import qualities
from inventory.goods.gear import Gear
from inventory.goods.naming import fold, free_name, stem
from inventory.goods.owned import Owned
from inventory.goods.stacks import LARGEST_STACK, alike, label, pounds
from inventory.models import Hold
from inventory.services.pack import Pack
from inventory.services.refusals import RENAME, BadInput, NameTaken, OverLimit, Refusal, Remedy, Stale


def add(pack: Pack, gear: Gear, *, rename: bool = False) -> Owned:
    """Something new to the world: loot, a created item, a purchase from the store."""
    return receive(pack, [Owned.of(gear)], rename=rename)


def receive(pack: Pack, parcel: list[Owned], *, rename: bool = False) -> Owned:
    """Adds an item and its contents, as `take` gives them. Returns the stack that it is now part of.

    A taken name is refused with a remedy, unless `rename` says to take a free one and say so.
    """
    item = parcel[0]
    if item.broken:
        raise Refusal(f"{item.name} is broken, so {pack.name} cannot take it.")
    if item.quantity < 1:
        raise BadInput("A quantity is at least 1.")
    pack.gained = True
    return place(pack, parcel, rename=rename)


def place(pack: Pack, parcel: list[Owned], *, rename: bool) -> Owned:
    """`receive` without its checks or the limits."""
    item = parcel[0]
    if len(parcel) == 1 and (stack := stack_for(pack, item)):
        join(pack, stack, item)
        return stack
    # More of what is kept elsewhere starts a stack of its own, as a piece that is split off does.
    is_more = len(parcel) == 1 and pack.named(item.name) in _stacks_like(pack, item)
    _free_names(pack, parcel, rename or is_more or RENAME in pack.accepted)
    for piece in parcel:
        pack.append(piece)
    return item


def take(pack: Pack, item: Owned, quantity: int | None = None) -> list[Owned]:
    """Takes out some of a stack, or all of it with its contents. The item comes first in the result."""
    quantity = checked_quantity(pack, item, quantity)
    if quantity < item.quantity:
        return [_piece_of(item, quantity)]
    parcel = [item, *pack.contents(item)]
    for piece in parcel:
        pack.check_free(piece)
    for piece in parcel:
        pack.items.remove(piece)
    item.slot = item.container = None
    return parcel


def move(
    source: Pack, target: Pack, item: Owned, quantity: int | None = None, *, rename: bool = False
) -> str:
    """From one inventory to another, with any contents. Returns words for what moved: "Torch ×3"."""
    source.check_in_reach(item)
    if item.quantity == 1 and source.type_of(item).pages:
        write_for_looters(source, fallen=False)
    parcel = take(source, item, quantity)
    moved = describe(parcel)
    for piece in parcel:
        piece.generated = piece.two_handed = piece.one_handed = False
    receive(target, parcel, rename=rename)
    return moved


def write_for_looters(pack: Pack, *, fallen: bool) -> None:
    """A caster's own spells are on its sheet, not for sale. Its books get them as it is looted."""
    books = [item for item in pack.items if pack.type_of(item).pages and pack.is_free(item)]
    written = {spell for book in books for spell in book.spells}
    for spell, pages in pack.keeper.spells_to_loot(fallen=fallen) if books else ():
        book = next((book for book in books if book.pages + pages <= pack.type_of(book).pages), None)
        if book and spell not in written:
            written.add(spell)
            if (piece := write_spell(pack, book, spell, pages)) is not book:
                books.insert(books.index(book), piece)


def write_spell(pack: Pack, books: Owned, spell: str, pages: int) -> Owned:
    """In one book of the stack, which it returns."""
    book = split_off(pack, books, 1)
    book.spells, book.pages, book.generated = (*book.spells, spell), book.pages + pages, False
    return book


def describe(parcel: list[Owned]) -> str:
    return label(parcel[0]) + (" and its contents" if len(parcel) > 1 else "")


def checked_quantity(pack: Pack, item: Owned, quantity: int | None) -> int:
    """None means the whole stack."""
    if item not in pack.items:
        raise Stale(f"{pack.name} no longer has {item.name}.")
    pack.check_free(item)
    if quantity is None:
        return item.quantity
    if quantity < 1:
        raise BadInput("A quantity is at least 1.")
    if quantity > item.quantity:
        raise Stale(f"{pack.name} has only {item.quantity:,} of {item.name}.")
    return quantity


def split_off(pack: Pack, item: Owned, quantity: int) -> Owned:
    """That many as a stack of their own under a free name; the item itself if that is all of it."""
    if checked_quantity(pack, item, quantity) == item.quantity:
        return item
    piece = _piece_of(item, quantity)
    piece.name, piece.container = pack.free_name(item.name), item.container
    pack.append(piece)
    pack.say(f"Split {quantity:,} off {item.name} as {piece.name}.")
    return piece


def put_on_table(pack: Pack, item: Owned, hold: Hold, quantity: int | None = None) -> Owned:
    """Nothing can be done with it, or with its contents, until `take_off_table`."""
    held = split_off(pack, item, checked_quantity(pack, item, quantity))
    for piece in pack.contents(held):
        pack.check_free(piece)
    held.hold = hold.pk
    return held


def take_off_table(pack: Pack, hold: Hold, *, restack: bool = False) -> list[Owned]:
    """Frees the held items. With `restack`, as for a declined offer, split stacks come together again."""
    freed = [item for item in pack.items if item.hold == hold.pk]
    for item in freed:
        item.hold = None
    return [rejoin(pack, item) for item in freed] if restack else freed


def rejoin(pack: Pack, item: Owned) -> Owned:
    """Puts an item back on the stack that it is like, if one lies in the same place."""
    stack = None if item.slot or pack.contents(item) else stack_for(pack, item)
    if stack is None or stack.container is not item.container:
        return item
    if stem(stack.name) != stack.name and stem(item.name) == item.name:
        stack, item = item, stack
    pack.items.remove(item)
    pack.say(f"{item.name} joined {stack.name}.")
    join(pack, stack, item)
    return stack


def stack_for(pack: Pack, item: Owned) -> Owned | None:
    """The stack that it can join, preferring one in the same container."""
    stacks = _stacks_like(pack, item)
    if beside := next((stack for stack in stacks if stack.container is item.container), None):
        return beside
    held = weights_held(pack) if stacks else {}
    at_hand = (stack for stack in stacks if _is_at_hand(pack, stack))
    return next((stack for stack in at_hand if not _overfilled(pack, held, stack.container, item)), None)


def _stacks_like(pack: Pack, item: Owned) -> list[Owned]:
    filled = {piece.container for piece in pack.items}
    return [
        stack
        for stack in pack.items
        if stack is not item
        and not (stack.slot or stack in filled)
        and alike(stack, item, pack.catalogue)
        and pack.is_free(stack)
        and stack.quantity + item.quantity <= LARGEST_STACK
    ]


def _is_at_hand(pack: Pack, stack: Owned) -> bool:
    """What comes in is carried: it does not land at home, on a cart or in a broken bag."""
    sound_and_carried = all(pack.type_of(bag).carried and not bag.broken for bag in stack.containers())
    return sound_and_carried and not pack.left_in(stack)


def join(pack: Pack, stack: Owned, item: Owned) -> None:
    stack.quantity += item.quantity
    # Rerolling gear replaces only what the generator bought.
    stack.generated = stack.generated and item.generated
    if stack.container and stack.container is not item.container:
        pack.say(f"{stack.name} is kept in {stack.container.name}.")


def weights_held(pack: Pack) -> dict[Owned, float]:
    """What each container holds, if anything."""
    held = qualities.weights_inside(pack.items, pack.catalogue)
    return {pack.items[index]: weight for index, weight in held.items()}


def weight_inside(pack: Pack, container: Owned) -> float:
    return weights_held(pack).get(container, 0.0)


def check_room(pack: Pack, container: Owned) -> None:
    """After something went in."""
    held = weights_held(pack)
    if full := _overfilled(pack, held, container):
        capacity = pounds(qualities.capacity_lb(full, pack.catalogue))
        raise OverLimit(f"{full.name} holds {capacity}, and that would make {pounds(held[full])}.")


def _overfilled(
    pack: Pack, held: dict[Owned, float], container: Owned | None, more: Gear | None = None
) -> Owned | None:
    extra = qualities.weight_lb(more, pack.catalogue) if more else 0
    while container:
        if round(held.get(container, 0) + extra, 4) > qualities.capacity_lb(container, pack.catalogue):
            return container
        container = None if qualities.hides_weight(container, pack.catalogue) else container.container
    return None


def _piece_of(item: Owned, quantity: int) -> Owned:
    piece = Owned.of(item)
    piece.quantity = quantity
    item.quantity -= quantity
    return piece


def _free_names(pack: Pack, parcel: list[Owned], agreed: bool) -> None:
    here = {fold(item.name): item.name for item in pack.items}
    taken = here.keys() | {fold(item.name) for item in parcel}
    renames = []
    for item in parcel:
        if fold(item.name) in here:
            renames.append((item, name := free_name(item.name, taken)))
            taken.add(fold(name))
    if renames and not agreed:
        old = ", ".join(here[fold(item.name)] for item, _ in renames)
        new = ", ".join(name for _, name in renames)
        if len(renames) == 1:
            raise NameTaken(
                f"{pack.name} already has an item called {old}.", Remedy(f"Use the name {new}", RENAME)
            )
        message = f"{pack.name} already has items called {old}. These names are free: {new}."
        raise NameTaken(message, Remedy("Use the free names", RENAME))
    for item, name in renames:
        pack.say(f"The new {item.name} is called {name}.")
        item.name = name
