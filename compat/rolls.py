"""The released way to roll a number from the sheet, with a source of random numbers."""

from random import Random

from characters.rules.playing.roller import Roller
from characters.rules.playing.rolls import roll_number
from characters.rules.sheet import Sheet


def roll(sheet: Sheet, what: str, rng: Random) -> list[str]:
    return roll_number(sheet, what, Roller(rng))
