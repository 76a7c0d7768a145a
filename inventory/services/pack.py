"""One inventory read into memory. Pages show it; actions change it, and `action.py` saves the difference."""

from functools import cached_property
from typing import Any

from inventory.goods import nesting
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.naming import fold, free_name
from inventory.goods.owned import Owned, as_gear
from inventory.goods.qualities import COINS_A_POUND, is_elsewhere
from inventory.models import Inventory, LedgerLine
from inventory.services.keepers import Bearer, Keeper, keeper_of
from inventory.services.refusals import OnTheTable, Refusal, Stale
from inventory.services.rows import State, items_from, read_states


class Pack:
    def __init__(
        self, inventory: Inventory, keeper: Keeper | None = None, stored: dict[int, State] | None = None
    ) -> None:
        self.inventory = inventory
        self.keeper = keeper or keeper_of(inventory)
        self.stored = read_states(inventory.pk) if stored is None else stored
        self.purse = inventory.purse
        self.coins_weigh = inventory.coins_weigh
        self._read = self.stored, self.purse, self.coins_weigh

        # These matter only during an action.
        self.accepted: frozenset[str] = frozenset()  # the keys of the remedies that the user clicked
        self.said: list[str] = []  # this inventory's ledger line so far
        self.gained = False  # something came in, so the limits apply
        self.final = False  # the action told a player a secret, which no undo could take back
        self.memo: dict[str, Any] = {}  # what else changed, as JSON; undo hands it to `Keeper.put_back`
        self.latest_line: LedgerLine | None = None  # once saved, if it moved something and is no undo

    @cached_property
    def items(self) -> list[Owned]:
        return items_from(self.stored)

    @property
    def is_unpacked(self) -> bool:
        """Until something asks for its items, they are as stored. Coins for a whole party ask for none."""
        return "items" in vars(self)

    @cached_property
    def as_read(self) -> Loadout:
        """Before any action."""
        stored, purse, coins_weigh = self._read
        return Loadout(as_gear(items_from(stored)), purse, coins_weigh)

    def has_room_for(self, purse: Coins) -> bool:
        """True if it is plain, without weighing its items, that it can carry this in place of its purse."""
        _, had, weighed = self._read
        if self.is_unpacked or self.coins_weigh != weighed:
            return False
        return not weighed or (purse.count - had.count) / COINS_A_POUND < self.keeper.spare_lb

    @cached_property
    def catalogue(self) -> Catalogue:
        return self.keeper.catalogue()

    @cached_property
    def shown(self) -> Loadout:
        """To read, not to change. Like `bearer`, it is worked out once, and again after an action saves."""
        return self.loadout()

    @cached_property
    def bearer(self) -> Bearer:
        return self.keeper.bearer(self.shown)

    @property
    def name(self) -> str:
        return self.inventory.name

    def loadout(self) -> Loadout:
        """A copy of what it holds just now."""
        return Loadout(as_gear(self.items), self.purse, self.coins_weigh)

    def type_of(self, gear: Gear) -> ItemType:
        return self.catalogue.type_of(gear)

    def say(self, sentence: str) -> None:
        self.said.append(sentence)

    def get(self, item_id: int | None) -> Owned:
        """An item to look at. Someone else's id reads the same as one that is gone."""
        for item in self.items:
            if item.id == item_id:
                return item
        raise Stale(f"{self.name} no longer has that item.")

    def item(self, item_id: int | None) -> Owned:
        """An item to act on."""
        item = self.get(item_id)
        self.check_free(item)
        return item

    def is_free(self, item: Owned) -> bool:
        return not any(held.hold for held in (item, *item.containers()))

    def check_free(self, item: Owned) -> None:
        """What is inside a container on the table is on the table too."""
        for held in (item, *item.containers()):
            if held.hold:
                raise OnTheTable(f"{held.name} is on the table. Accept or decline that trade first.")

    def left_in(self, item: Owned) -> Owned | None:
        """The container that keeps it out of reach, if any does."""
        return next((outer for outer in item.containers() if is_elsewhere(outer, self.catalogue)), None)

    def check_in_reach(self, item: Owned) -> None:
        if outer := self.left_in(item):
            raise Refusal(f"{item.name} is in {outer.name}, out of reach. Take it out first.")

    def named(self, name: str) -> Owned | None:
        key = fold(name)
        return next((item for item in self.items if fold(item.name) == key), None)

    def free_name(self, name: str) -> str:
        return free_name(name, {fold(item.name) for item in self.items})

    def in_slot(self, slot: str) -> Owned | None:
        return next((item for item in self.items if item.slot == slot), None)

    def contents(self, container: Owned) -> list[Owned]:
        """At any depth."""
        if all(item.container is not container for item in self.items):
            return []
        inside = nesting.within(self.items, lambda outer: outer is container)
        return [self.items[index] for index in sorted(inside)]

    def append(self, item: Owned) -> None:
        item.position = self.items[-1].position + 1 if self.items else 0
        self.items.append(item)
