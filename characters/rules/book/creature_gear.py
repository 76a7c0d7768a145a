"""One entry of a creature's gear column, such as "longsword +1 flaming off-hand" or "javelin x3"."""

import re
from typing import Any

from inventory.goods.catalogue import Catalogue
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear
from inventory.goods.lookup import shown
from inventory.goods.words import SIZES, SLOTS

PACK = "pack"  # in place of a slot, for what is carried and not used
_NUMBERS = {"+": "enhancement", "x": "quantity", "str:": "strength_rating"}
_NUMBER = re.compile(r"(\+|x|str:)([1-9][0-9]{0,2})")


def read_gear(catalogue: Catalogue, entry: str, size: str) -> Gear:
    """Sized to its owner unless it says otherwise. Raises ValueError with a message to show."""
    key, *words = entry.lower().split() or [""]
    if key not in catalogue.types:
        raise ValueError(f"There is no item with the key {shown(key)}.")
    fields: dict[str, Any] = {"abilities": []}
    for word in words:
        if match := _NUMBER.fullmatch(word):
            fields[_NUMBERS[match[1]]] = int(match[2])
        elif word in ("masterwork", "two-handed"):
            fields[word.replace("-", "_")] = True
        elif word in (*SLOTS, PACK):
            fields["slot"] = word
        elif word in SIZES:
            size = word
        elif word.startswith("spell:"):
            fields["spell"] = word.removeprefix("spell:")
        elif word in catalogue.materials:
            fields["material"] = word
        elif word in catalogue.abilities:
            fields["abilities"].append(word)
        else:
            raise ValueError(
                f"In {shown(entry)}, {shown(word)} is no bonus, material, ability, size or slot."
            )
    return new_gear(catalogue, key, size, **fields)
