"""The few items that the attacks panel shows, so that a change to any other leaves the panel alone."""

from typing import NamedTuple

from characters.rules.book.rulebook import Rulebook
from characters.rules.playing import ammunition
from characters.rules.sheet import Sheet
from inventory.goods.gear import Gear


class Arms(NamedTuple):
    weapons: dict[int, Gear]  # by an attack's index
    ammunition: dict[int, list[Gear]]  # likewise, for the weapons that shoot any
    special: list[Gear]  # the ammunition that is not plain


def arms_of(book: Rulebook, sheet: Sheet, items: list[Gear]) -> Arms:
    catalogue = book.catalogue
    weapons = {attack.index: items[attack.index] for attack in sheet.attacks if attack.index is not None}
    shooting = (attack.index for attack in sheet.attacks if attack.ranged and attack.index is not None)
    stacks = {
        index: ammunition.stacks_for(weapons[index], items, catalogue)
        for index in shooting
        if catalogue.type_of(weapons[index]).ammunition
    }
    named = {gear.name: gear for each in stacks.values() for gear in each}
    return Arms(
        weapons, stacks, [gear for gear in named.values() if not ammunition.is_plain(gear, catalogue)]
    )
