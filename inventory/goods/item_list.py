"""The numbered Item List, in columns that line up in a fixed-width font."""

import unicodedata
from collections.abc import Sequence

from inventory.goods import qualities
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear
from inventory.goods.stacks import label


def item_list_text(items: Sequence[Gear], catalogue: Catalogue) -> str:
    names = [" ".join(label(gear).split()) for gear in items]
    points = [
        (str(qualities.hp_left(gear, catalogue)), str(qualities.max_hp(gear, catalogue))) for gear in items
    ]
    number_width = len(str(len(items)))
    name_width = max(map(_width, names), default=0)
    hp_width = max((len(full) for _, full in points), default=0)
    lines = ["Item List"]
    for number, (gear, name, (left, full)) in enumerate(zip(items, names, points, strict=True), start=1):
        padded = name + " " * (name_width - _width(name))
        line = f"{number:>{number_width}}. {padded}  {left:>{hp_width}} / {full:>{hp_width}} hp"
        lines.append(f"{line}  broken" if gear.broken else line)
    return "\n".join(lines) + "\n"


def _width(text: str) -> int:
    """Accents take no column, and East Asian letters two."""
    letters = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
