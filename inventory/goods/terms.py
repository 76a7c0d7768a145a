"""The terms of a trade: what each side gives, as it was when the terms were drawn up."""

import hashlib
from dataclasses import asdict, dataclass, field
from typing import Any

from inventory.goods.gear import Coins, Gear
from inventory.goods.money import add, coins_for, format_coins, format_cp
from inventory.goods.owned import read_details
from inventory.goods.phrases import listed


@dataclass(frozen=True, slots=True)
class Lot:
    """Some of one stack, with any contents."""

    item_id: int
    quantity: int
    label: str = field(compare=False)
    value_cp: int
    mark: str  # differs once the item or its contents are no longer what was agreed on
    # The item's fields, so that either side can look it over. Older offers have none.
    make: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)

    @property
    def gear(self) -> Gear | None:
        return Gear(quantity=self.quantity, **read_details(self.make)) if self.make else None

    @property
    def value(self) -> str:
        return "value unknown" if "secret" in self.make else format_cp(self.value_cp)


@dataclass(frozen=True, slots=True)
class Side:
    lots: tuple[Lot, ...] = ()
    coins: Coins = field(default_factory=Coins)

    def __bool__(self) -> bool:
        return bool(self.lots or self.coins.total_cp)

    def __str__(self) -> str:
        return listed([lot.label for lot in self.lots] + [self.money] * bool(self.money)) or "nothing"

    @property
    def money(self) -> str:
        return format_coins(self.coins) if self.coins.total_cp else ""

    @property
    def value_cp(self) -> int:
        return sum(lot.value_cp for lot in self.lots) + self.coins.total_cp


@dataclass(frozen=True, slots=True)
class Terms:
    """From one side's point of view."""

    gives: Side
    gets: Side
    asked_cp: int = 0  # how much of the coin given is the difference that a merchant asks

    @property
    def ahead_cp(self) -> int:
        """How far ahead this side would be."""
        return self.gets.value_cp - self.gives.value_cp

    @property
    def verdict(self) -> str:
        """Before any coin that a merchant asks."""
        ahead = self.ahead_cp + self.asked_cp
        return f"{format_cp(abs(ahead))} {'ahead' if ahead > 0 else 'behind'}" if ahead else "even"

    @property
    def asked(self) -> str:
        return format_cp(self.asked_cp) if self.asked_cp else ""

    @property
    def digest(self) -> str:
        """A form carries this, so that nobody agrees to terms that they were not shown."""
        return hashlib.blake2b(ascii(self).encode(), digest_size=8).hexdigest()

    def turned(self) -> "Terms":
        """As the other side sees them."""
        return Terms(self.gets, self.gives)

    def with_difference(self) -> "Terms":
        """A merchant gets at least the current value that it gives, and asks the rest in coin."""
        asked = max(0, self.ahead_cp)
        return Terms(Side(self.gives.lots, add(self.gives.coins, coins_for(asked))), self.gets, asked)


def write_terms(terms: Terms) -> dict[str, Any]:
    return asdict(terms)


def read_terms(written: dict[str, Any]) -> Terms:
    gives, gets = (
        Side(tuple(Lot(**lot) for lot in side["lots"]), Coins(**side["coins"]))
        for side in (written["gives"], written["gets"])
    )
    return Terms(gives, gets, written["asked_cp"])
