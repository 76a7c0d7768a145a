"""How an item's row writes what its maker needs: `kind:subject:minimum`, as in `skill-ranks:climb:5`.

The kinds are those of a feat's prerequisites. `spell:wish|miracle` takes either subject, and
`spell:polymorph or feature:wild-shape` either side.
"""

from collections.abc import Iterable
from typing import NamedTuple

from inventory.goods.lookup import folded, shown

WITH_A_SUBJECT = ("feat", "spell", "race", "alignment", "feature", "story")
WITH_A_MINIMUM = ("caster-level", "character-level", "spell-level")
WITH_BOTH = ("ability", "class-level", "skill-ranks")
KINDS = (*WITH_A_SUBJECT, *WITH_A_MINIMUM, *WITH_BOTH)


class Written(NamedTuple):
    kind: str
    subject: str
    minimum: int


def read_all(words: Iterable[str]) -> list[list[Written]]:
    """For each word, the ways to meet it. Raises ValueError, with a message for the user."""
    return [[_read(side) for side in _sides(word)] for word in words]


def _sides(word: str) -> list[str]:
    sides = word.split(" or ")
    return sides if all(":" in side for side in sides) else [word]


def _read(word: str) -> Written:
    kind, *rest = (part.strip() for part in word.split(":"))
    kind = folded(kind)
    if kind not in KINDS:
        raise ValueError(f"{shown(word)} must begin with one of: {', '.join(KINDS)}.")
    shape = ["key"] * (kind not in WITH_A_MINIMUM) + ["number"] * (kind not in WITH_A_SUBJECT)
    fits = len(rest) == len(shape) and all(rest)
    if not fits or (shape[-1] == "number" and not (rest[-1].isdecimal() and len(rest[-1]) < 4)):
        raise ValueError(f"Write {shown(word)} as {':'.join([kind, *shape])}.")
    subject = rest[0] if shape[0] == "key" else ""
    if kind != "story":
        subject = "|".join(map(folded, subject.replace(" or ", "|").split("|")))
    return Written(kind, subject, int(rest[-1]) if shape[-1] == "number" else 0)
