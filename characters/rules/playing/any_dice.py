"""Rolls dice as people type them: `d20`, `2D6 + 3`, `1d8+2d6-1 fire`, `d%`, `3d6×10`."""

import re
import unicodedata

from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller
from inventory.goods.dice import Dice

MOST_LETTERS = 80
MOST_DICE = 200
MOST_SIDES = 1000

_TERM = r"(?:([0-9]*) ?d ?([0-9]+|%)|([0-9]+))"
_SIGNED_TERM = re.compile(rf"([+-]?) ?{_TERM}", re.IGNORECASE)
_ROLL = re.compile(
    rf"(?P<sum>[+-]? ?{_TERM}(?: ?[+-] ?{_TERM})*)"
    r"(?: ?[x×*] ?(?P<times>[0-9]+))?(?: (?P<words>[^0-9+*/-]+))?",
    re.IGNORECASE,
)
_DASHES = str.maketrans("−–—", "---")


def roll_typed(text: str, roller: Roller) -> str:
    return total_of_typed(text, roller)[1]


def total_of_typed(text: str, roller: Roller) -> tuple[int, str]:
    """The total, and how to show it."""
    text = " ".join(text.split())
    if len(text) > MOST_LETTERS:
        raise PlayRefused(f"A roll can be {MOST_LETTERS} characters long.")
    text = unicodedata.normalize("NFKC", text).translate(_DASHES)
    found = _ROLL.fullmatch(text)
    terms = _SIGNED_TERM.findall(found["sum"]) if found else []
    if not found or all(number for *_, number in terms):
        raise PlayRefused("Type dice such as d20, 2d6+3 or 1d8+2d6-1.")
    if found["times"] and len(terms) > 1:
        raise PlayRefused("Only plain dice can be multiplied, as in 3d6×10.")
    total, shown, thrown = 0, "", 0
    for sign, count, sides, number in terms:
        if number:
            value, part = int(number), str(int(number))
        else:
            dice = Dice(int(count or 1), 100 if sides == "%" else int(sides))
            thrown += dice.count
            if not (dice.count and thrown <= MOST_DICE and 2 <= dice.sides <= MOST_SIDES):
                raise PlayRefused(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES:,} sides.")
            throw = roller.throw("Dice", dice)
            value, part = throw.total, str(throw)
        total += -value if sign == "-" else value
        shown += f" {'−' if sign == '-' else '+'} {part}"
    if found["times"]:
        total, shown = total * int(found["times"]), f"{shown} × {found['times']}"
    words = f" {found['words']}" if found["words"] else ""
    return total, f"{shown.removeprefix(' +').strip()} = {total}{words}."
