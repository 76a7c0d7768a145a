"""Rolling a party's hoard, on the site's tables as they are now."""

from random import Random

from characters.generator.hoards import HoardRoller
from characters.storage.rulebook import current_rulebook
from inventory.goods.gear import Loadout
from inventory.services.refusals import Refusal


class Roller(HoardRoller):
    def __init__(self, dice: Random) -> None:
        super().__init__(current_rulebook(), dice)


def roll_hoard(level: int, dice: Random) -> Loadout:
    """One roll on every table that serves the encounter level."""
    try:
        return Roller(dice).hoard(level)
    except ValueError as refusal:
        raise Refusal(str(refusal)) from None
