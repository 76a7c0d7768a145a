"""The hoard tables as immutable values. `characters.models.treasure` explains each field."""

from dataclasses import dataclass

from inventory.goods.catalogue import Row

HIGHEST_ENCOUNTER = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class TreasureResult(Row):
    weight: int
    amount: str
    multiplier: int
    coin: str
    roll_on: str
    item: str
    kinds: tuple[str, ...]
    least_cp: int
    most_cp: int | None
    masterwork: bool
    enhancement: int
    special_ability: bool
    strength_rating: int
    small_percent: int
    worth: str
    worth_multiplier: int
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class TreasureTable(Row):
    level: int | None
    last_level: int | None
    results: tuple[TreasureResult, ...] = ()

    def serves(self, level: int) -> bool:
        return self.level is not None and self.level <= level <= (self.last_level or self.level)

    @property
    def share(self) -> str:
        """Which of a monster's three percentages it goes by, as the end of its key says."""
        return next((word for word in ("coins", "goods") if self.key.endswith(word)), "items")
