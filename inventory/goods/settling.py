"""Makes a loadout from outside, such as a file, fit an inventory without losing an item."""

from collections.abc import Iterator
from dataclasses import replace

from inventory.goods.gear import Gear, Loadout
from inventory.goods.naming import fold, numbered
from inventory.goods.words import SLOTLESS, SLOTS


def settle(loadout: Loadout) -> tuple[Loadout, list[str]]:
    """A copy with one item a name and a slot and no container inside itself, and what that changed."""
    items = [replace(gear) for gear in loadout.items]
    changes = [*_settle_names(items), *_settle_slots(items), *_settle_containers(items)]
    return replace(loadout, items=items), changes


def _settle_names(items: list[Gear]) -> list[str]:
    changes = []
    taken = {fold(gear.name) for gear in items}
    seen = set()
    untried: dict[str, Iterator[str]] = {}  # so that a thousand sacks do not each count from 2
    for gear in items:
        if fold(gear.name) in seen:
            names = untried.setdefault(gear.name, numbered(gear.name))
            name = next(name for name in names if fold(name) not in taken)
            changes.append(f"A second {gear.name} is now called {name}.")
            gear.name = name
            taken.add(fold(name))
        seen.add(fold(gear.name))
    return changes


def _settle_slots(items: list[Gear]) -> list[str]:
    changes = []
    free = {*SLOTS, SLOTLESS}
    for gear in items:
        if gear.slot and (gear.broken or gear.slot not in free):
            reason = "it is broken" if gear.broken else "its slot is not free"
            changes.append(f"{gear.name} went to the pack: {reason}.")
            gear.slot = None
        elif gear.slot and gear.slot != SLOTLESS:
            free.remove(gear.slot)
    return changes


def _settle_containers(items: list[Gear]) -> list[str]:
    changes = []
    for index, gear in enumerate(items):
        if gear.inside is not None and (gear.slot or not _can_be_inside(items, index)):
            changes.append(f"{gear.name} was taken out of its container.")
            gear.inside = None
    return changes


def _can_be_inside(items: list[Gear], index: int) -> bool:
    passed = set()
    outer = items[index].inside
    while outer is not None and outer not in passed and 0 <= outer < len(items):
        passed.add(outer)
        outer = items[outer].inside
    return bool(passed) and index not in passed
