"""An item made better: more magic on a weapon, armor or shield, or the next step of a series."""

from collections.abc import Iterable
from dataclasses import replace

from inventory.goods import pricing, qualities, words
from inventory.goods.catalogue import Catalogue, ItemAbility, ItemType
from inventory.goods.crafting import name_for
from inventory.goods.gear import Gear, WeaponEnd
from inventory.goods.naming import LONGEST_NAME, stem


def steps_up(gear: Gear, catalogue: Catalogue) -> list[ItemType]:
    """The dearer items of its series, the cheapest first."""
    row = catalogue.type_of(gear)
    series = (each for each in catalogue.types.values() if each.series == row.series) if row.series else ()
    dearer = (each for each in series if each.price_cp > row.price_cp and not each.retired)
    return sorted(dearer, key=lambda each: each.price_cp)


def takes_magic(row: ItemType) -> bool:
    return row.kind == "ammunition" or (row.kind in words.ARMS and bool(row.worn_at))


def can_upgrade(gear: Gear, catalogue: Catalogue) -> bool:
    if gear.broken or gear.secret:
        return False
    return takes_magic(catalogue.type_of(gear)) or bool(steps_up(gear, catalogue))


def upgraded_count(gear: Gear, catalogue: Catalogue) -> int:
    """Ammunition is upgraded by the stack, and anything else one at a time."""
    return gear.quantity if qualities.is_ammunition(catalogue.type_of(gear)) else 1


def with_magic(
    gear: Gear, catalogue: Catalogue, enhancement: int, abilities: Iterable[str], *, second_end: bool = False
) -> Gear:
    """Nothing is taken away, but an ability gives way to a dearer one of its family."""
    end = qualities.second_end(gear) if second_end else gear
    new = [catalogue.abilities[key] for key in abilities if key not in qualities.abilities(end, catalogue)]
    kept = [key for key in end.abilities if not _outdone(catalogue.abilities.get(key), new)]
    keys, enhancement = (*kept, *(each.key for each in new)), max(enhancement, end.enhancement)
    if (enhancement, keys) == (end.enhancement, end.abilities):
        return replace(gear)
    if second_end:
        return replace(gear, other_end=WeaponEnd(end.masterwork, enhancement, end.material, keys))
    return replace(gear, enhancement=enhancement, abilities=keys)


def _outdone(old: ItemAbility | None, new: list[ItemAbility]) -> bool:
    if old is None or not old.family:
        return False
    worth = old.bonus, old.price_cp
    return any(each.family == old.family and (each.bonus, each.price_cp) > worth for each in new)


def carried_over(old: Gear, new: Gear, catalogue: Catalogue) -> Gear:
    """It has lost as many hit points as before. A name that only told what it was tells what it is now."""
    lost = qualities.max_hp(old, catalogue) - qualities.hp_left(old, catalogue)
    plain_name = name_for(old, catalogue)
    renamed = plain_name in (old.name, stem(old.name)) and plain_name != name_for(new, catalogue)
    return replace(
        new,
        hp=max(1, qualities.max_hp(new, catalogue) - lost) if lost else None,
        name=name_for(new, catalogue)[:LONGEST_NAME].rstrip() if renamed else old.name,
    )


def upgrade_cp(old: Gear, new: Gear, catalogue: Catalogue) -> int:
    """The difference between their prices when new."""
    return pricing.price_cp(new, catalogue) - pricing.price_cp(old, catalogue)
