"""Which spells an item holds, and what each takes."""

from collections.abc import Iterable

from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Gear


def counts(words: Iterable[str]) -> dict[str, int]:
    """Reads "fly:3". Raises ValueError, with a message for the user."""
    found = {}
    for word in words:
        key, colon, count = (part.strip() for part in word.partition(":"))
        if colon and not (count.isdecimal() and len(count) < 4 and int(count)):
            raise ValueError(f"In “{word}”, a number from 1 to 999 must follow the colon.")
        found[key] = int(count or 1)
    return found


def daily_uses(row: ItemType) -> dict[str, tuple[str, int]]:
    """For each spell, what it is counted under and how often. Those joined by a slash share their uses."""
    groups = ((word.split("/"), count) for word, count in counts(row.daily_spells).items())
    return {spell: (spells[0], count) for spells, count in groups for spell in spells}


def charges_for(row: ItemType, spell: str) -> int:
    return counts(row.spell_charges).get(spell, 1)


def spells_in(gear: Gear, row: ItemType) -> list[str]:
    """Those that take the item or its charges."""
    return [gear.spell] if gear.spell else list(row.spells if row.charges else ())
