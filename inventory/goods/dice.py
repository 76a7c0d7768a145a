"""Dice as the rules print them: `2d6`, `1d4+1`, or a plain number."""

import re
from dataclasses import dataclass
from functools import lru_cache
from random import Random

PATTERN = re.compile(r"(?:([0-9]{1,3})?d([0-9]{1,3})([+-][0-9]{1,4})?|([0-9]{1,6}))")


@dataclass(frozen=True, slots=True)
class Dice:
    count: int
    sides: int
    plus: int = 0

    def roll(self, rng: Random) -> int:
        return sum(int(rng.random() * self.sides) + 1 for _ in range(self.count)) + self.plus

    @property
    def average(self) -> float:
        return self.count * (self.sides + 1) / 2 + self.plus


@lru_cache(maxsize=512)
def parse_dice(text: str) -> Dice:
    """Raises ValueError, with a message for the user, if the text is not dice."""
    match = PATTERN.fullmatch(text.replace(" ", "").lower())
    if match and match[4]:
        return Dice(0, 1, int(match[4]))
    if not match or int(match[1] or 1) < 1 or int(match[2]) < 1:
        limits = " The most is 999 dice of 999 sides, plus 9999." if re.search("[0-9]{4}", text) else ""
        raise ValueError(f"“{text}” is not dice. Write them like 2d6 or 1d4+1.{limits}")
    return Dice(int(match[1] or 1), int(match[2]), int(match[3] or 0))


def split_dice(text: str) -> tuple[str, int]:
    """Homebrew may be typed as "D8 + 1", which is ("1d8", 1). What is not dice stays as it is."""
    try:
        dice = parse_dice(text)
    except ValueError:
        return text, 0
    return (f"{dice.count}d{dice.sides}", dice.plus) if dice.count else (str(dice.plus), 0)
