"""A few facts of a sheet, which spare working it out again when only its tallies have changed.

The tallies are XP, coins, the spells and uses that are spent, and the time that effects have left. Each shows
on the sheet, but no other number follows from one, unless coins change the category of the load.
"""

from dataclasses import replace
from typing import NamedTuple

from characters.rules.book.advancement import xp_for
from characters.rules.book.load import load_category
from characters.rules.book.vocabulary import GONE
from characters.rules.build import PlayState
from characters.rules.sheet import Load, Sheet
from inventory.goods.gear import Coins, Loadout
from inventory.goods.qualities import COINS_A_POUND


class Gist(NamedTuple):
    """Other requests may get the same objects, so do not change them."""

    play: PlayState
    purse: Coins
    coins_weigh: bool
    load: Load
    in_own_shape: bool  # in another, its gear and coins may weigh nothing
    effective_level: int
    xp_penalty: int  # the percent that an award loses
    is_gone: bool
    heals_fast: bool

    @property
    def xp(self) -> int:
        return xp_for(self.effective_level) if self.play.xp is None else self.play.xp

    @property
    def next_level_xp(self) -> int:
        return xp_for(self.effective_level + 1)

    @property
    def xp_asked(self) -> int:
        """The award that leaves it the XP that it has asked for, to make an item."""
        return -(-max(0, self.play.xp_wanted - self.xp) * 100 // max(1, 100 - self.xp_penalty))

    def with_purse(self, purse: Coins) -> "Gist | None":
        """None where other numbers may follow."""
        more = (purse.count - self.purse.count) * self.coins_weigh
        weight = round(self.load.weight_lb + more / COINS_A_POUND, 4)
        if more and (not self.in_own_shape or load_category(weight, self.load.limits) != self.load.category):
            return None
        return self._replace(purse=purse, load=replace(self.load, weight_lb=weight))


def gist_of(sheet: Sheet, loadout: Loadout) -> Gist:
    return Gist(
        play=sheet.play,
        purse=loadout.purse,
        coins_weigh=loadout.coins_weigh,
        load=sheet.load,
        in_own_shape=not (sheet.play.shape or sheet.race.nature.form),
        effective_level=sheet.effective_level,
        xp_penalty=sheet.xp_penalty if sheet.build.variants.xp_penalty == "applied" else 0,
        is_gone=sheet.health.state in GONE,
        heals_fast=bool(sheet.protections.fast_healing),
    )


def _without_tallies(play: PlayState) -> PlayState:
    timers = {key: replace(timer, rounds=timer.rounds and 1) for key, timer in play.timers.items()}
    return replace(play, xp=None, xp_wanted=0, uses_spent={}, prepared_cast={}, slots_spent={}, timers=timers)


def only_tallies_differ(one: PlayState, other: PlayState) -> bool:
    return _without_tallies(one) == _without_tallies(other)
