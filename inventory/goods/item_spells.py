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


def daily_uses(row: ItemType) -> dict[str, int]:
    return counts(row.daily_spells)


def daily_key(row: ItemType, spell: str) -> str:
    """What its uses are counted under, cut to the longest key that a character file takes."""
    return f"item:{spell}:{row.key}"[:80]


def charges_for(row: ItemType, spell: str) -> int:
    return counts(row.spell_charges).get(spell, 1)


def spells_in(gear: Gear, row: ItemType) -> list[str]:
    return [gear.spell] if gear.spell else [*(row.spells if row.charges else ()), *daily_uses(row)]
