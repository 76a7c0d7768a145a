"""Where every die in play is thrown, so that a number from real dice can stand in for any of them.

thrown = roller.throw("Spell failure", Dice(1, 100))
thrown.total, str(thrown)  # 37, "d100 (37)"
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random

from characters.rules.playing.play import PlayRefused
from inventory.goods.dice import Dice

D20 = Dice(1, 20)
PERCENT = Dice(1, 100)


@dataclass(frozen=True, slots=True)
class Throw:
    """Dice alone, without any bonus."""

    key: str  # the same each time that its step is taken
    label: str
    count: int
    sides: int
    total: int
    faces: tuple[int, ...] = ()  # empty if the total was typed

    @property
    def dice(self) -> str:
        return (
            f"d{self.sides}" if self.count == 1 and self.sides in (20, 100) else f"{self.count}d{self.sides}"
        )

    def __str__(self) -> str:
        return f"{self.dice} ({', '.join(map(str, self.faces)) or f'typed {self.total}'})"


def plus(bonus: int) -> str:
    return f" {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else ""


class Roller:
    def __init__(
        self, rng: Random | None = None, typed: Mapping[str, int] | None = None, kept: Iterable[Throw] = ()
    ) -> None:
        """`typed` holds the sums of real dice by key. `kept` are an earlier try's throws, which stand."""
        self.throws: list[Throw] = []
        self._rng = rng or Random()
        self._typed = typed or {}
        self._kept = {(each.key, each.count, each.sides): each for each in kept}
        self._asked: Counter[str] = Counter()

    def throw(self, label: str, dice: Dice, key: str = "") -> Throw:
        """`label` is shown beside the field for real dice, and is the key unless one is given."""
        key = key or label
        self._asked[key] += 1
        if (times := self._asked[key]) > 1:
            key, label = f"{key} {times}", f"{label} {times}"
        thrown = Throw(key, label, dice.count, dice.sides, 0)
        if key in self._typed:
            total, highest = self._typed[key], dice.count * dice.sides
            if not dice.count <= total <= highest:
                raise PlayRefused(
                    f"{thrown.dice} comes to between {dice.count} and {highest}, not {total}. "
                    "Type the dice alone, without the bonus."
                )
            thrown = replace(thrown, total=total)
        elif kept := self._kept.get((key, dice.count, dice.sides)):
            thrown = kept
        else:
            faces = tuple(Dice(1, dice.sides).roll(self._rng) for _ in range(dice.count))
            thrown = replace(thrown, total=sum(faces), faces=faces)
        self.throws.append(thrown)
        return thrown

    def roll(self, label: str, dice: Dice, bonus: int = 0) -> tuple[int, str]:
        """The total, and how to show it: 12 and "2d6 (4, 5) + 3 = 12"."""
        bonus += dice.plus
        if not dice.count:
            return bonus, str(bonus)
        thrown = self.throw(label, dice)
        total = thrown.total + bonus
        return total, f"{thrown}{plus(bonus)} = {total}"
