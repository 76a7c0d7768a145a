"""Which items an attack uses up."""

from inventory.goods import qualities
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear


def is_plain(gear: Gear, catalogue: Catalogue) -> bool:
    made_of_something = qualities.material(gear, catalogue) or qualities.abilities(gear, catalogue)
    well_made = qualities.is_masterwork(gear, catalogue) or qualities.enhancement(gear, catalogue)
    return not (made_of_something or well_made or catalogue.type_of(gear).magic)


def at_hand(items: list[Gear], catalogue: Catalogue) -> list[Gear]:
    left_behind = qualities.out_of_reach(items, catalogue)
    return [gear for at, gear in enumerate(items) if at not in left_behind and not gear.broken]


def stacks_for(weapon: Gear, items: list[Gear], catalogue: Catalogue) -> list[Gear]:
    """What it can shoot."""
    wanted = catalogue.type_of(weapon).ammunition
    if not wanted:
        return []
    carried = at_hand(items, catalogue)
    return [gear for gear in carried if wanted in (gear.type, catalogue.type_of(gear).counts_as)]


def is_lost_when_thrown(weapon: Gear, catalogue: Catalogue) -> bool:
    """One that is worth going back for stays in the inventory."""
    row = catalogue.type_of(weapon)
    if qualities.is_ammunition(row):
        return True
    return is_plain(weapon, catalogue) and not weapon.notes and weapon.price_cp is None


def spares_of(weapon: Gear, items: list[Gear], catalogue: Catalogue) -> list[Gear]:
    """The stacks that a throw draws on. The one in the hand goes last, so that the hand stays filled."""
    if not is_plain(weapon, catalogue):
        return [weapon]
    alike = (
        gear
        for gear in at_hand(items, catalogue)
        if (gear.type, gear.size, gear.damage) == (weapon.type, weapon.size, weapon.damage)
        and (gear is weapon or not gear.slot)
        and is_plain(gear, catalogue)
        and is_lost_when_thrown(gear, catalogue)
    )
    return sorted(alike, key=lambda gear: (bool(gear.slot), gear is not weapon))
