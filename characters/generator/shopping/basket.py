"""A shopping trip in progress: who is buying, and how much money and strength is left."""

from random import Random
from typing import Any

from characters.generator.concept import Concept
from characters.generator.weapons import obtainable
from characters.rules.book.load import load_limits
from characters.rules.levels.standing import Standing
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import new_gear
from inventory.goods.fitting import for_nonhumanoid
from inventory.goods.gear import Gear, Loadout
from inventory.goods.pricing import price_cp
from inventory.goods.qualities import COINS_A_POUND, carried_weight, weight_lb

MOST_COIN_CP = 1000_00
SMALL_CHANGE = 27  # nine each of gold, silver and copper
WEAK_LB = 45  # a light load that armor and a kit would pass
STOWED_KINDS = ("gear", "substance", "food", "tool", "rod", "wondrous")


class Basket:
    def __init__(self, concept: Concept, has: Standing, kept: Loadout, rng: Random) -> None:
        self.concept, self.has, self.rng = concept, has, rng
        self.book, self.catalogue, self.taste = has.book, has.book.catalogue, concept.taste
        self.size = concept.race.size
        self.is_solid = "incorporeal" not in concept.race.nature.subtypes
        self.has_hands = self.is_solid and has.nature.hands > 0
        self.kept = kept.items
        self.items: list[Gear] = []
        self.left_cp = concept.budget_cp
        self.bag: Gear | None = None  # a container whose contents weigh nothing
        self.bag_room_lb = 0.0
        self.stowed: list[Gear] = []
        # Only the very rich count on Strength from an item, so taking one off leaves nobody stuck.
        self.limits = load_limits(has.scores["str"], self.size, quadruped=has.nature.quadruped)
        self.limit_lb = self.limits[1 if concept.plan.armor in ("medium", "heavy") else 0]
        self.weight_lb = carried_weight(kept, self.catalogue)
        # What is not spent has to be carried, at worst as platinum and small change.
        self.coins_lb = (min(self.left_cp, MOST_COIN_CP) // 1000 + SMALL_CHANGE) / COINS_A_POUND
        self.armor_slows = False
        self.claimed = 0  # the bonuses that magic gives so far; see `claims`
        self.set_aside_lb = 0.0  # for things that are bought later and matter more
        # What a point of worth should cost at this wealth, where +1 Armor Class is ten points.
        self.point_cp = 50 * (concept.budget_cp / 100 + 1) ** 0.62

    @property
    def room_lb(self) -> float:
        return self.limit_lb - self.weight_lb - self.coins_lb - self.set_aside_lb

    @property
    def light_room_lb(self) -> float:
        return self.room_lb - self.limit_lb + self.limits[0]

    @property
    def is_weak(self) -> bool:
        return self.limits[0] < WEAK_LB

    @property
    def is_slowed(self) -> bool:
        return self.armor_slows or self.weight_lb + self.coins_lb > self.limits[0]

    def count_on_strength(self, bonus: int) -> None:
        place = self.limits.index(self.limit_lb)
        self.limits = load_limits(
            self.has.scores["str"] + bonus, self.size, quadruped=self.has.nature.quadruped
        )
        self.limit_lb = self.limits[place]

    def accept_load(self) -> None:
        """Where the bare necessities already pass the limit, the next one up applies."""
        least = self.weight_lb + self.coins_lb
        self.limit_lb = next(
            (limit for limit in self.limits if limit >= max(least, self.limit_lb)), self.limits[2]
        )

    def settle_load(self) -> None:
        """Only those whom armor or necessities slow anyway go past a light load."""
        if not self.is_slowed:
            self.limit_lb = self.limits[0]

    def on_sale(self, key: str) -> ItemType | None:
        item = self.catalogue.types.get(key)
        return item if item and obtainable(item) else None

    def make(self, key: str, **fields: Any) -> Gear:
        gear = new_gear(self.catalogue, key, self.size, generated=True, **fields)
        return gear if self.has.nature.humanoid_shape else for_nonhumanoid(gear, self.catalogue)

    def owns(self, key: str) -> bool:
        return any(gear.type == key for gear in (*self.kept, *self.items))

    def is_free(self, slot: str) -> bool:
        if not (self.has_hands if slot.endswith("-hand") else self.is_solid or slot != "chestpiece"):
            return False
        return all(gear.slot != slot for gear in (*self.kept, *self.items))

    def give(self, gear: Gear) -> None:
        self.items.append(gear)
        weight = weight_lb(gear, self.catalogue)
        self.weight_lb += 0 if self.stow(gear, weight) else weight

    def buy(self, gear: Gear, needed: bool = False) -> bool:
        """What is `needed` is bought even if it slows its owner down, short of an overload."""
        price, weight = price_cp(gear, self.catalogue), weight_lb(gear, self.catalogue)
        at_hand = needed and weight < self.room_lb / 10  # not in the bag, if it is light enough to wear
        if price <= self.left_cp and not at_hand and self.stow(gear, weight):
            weight = 0
        room = self.limits[2] - self.weight_lb - self.coins_lb if needed else self.room_lb
        if price > self.left_cp or (weight and weight > room):
            return False
        self.items.append(gear)
        self.left_cp -= price
        self.weight_lb += weight
        return True

    def fits_in_bag(self, item: ItemType, slot: str | None, weight: float) -> bool:
        return not slot and item.kind in STOWED_KINDS and 0 < weight <= self.bag_room_lb / 4

    def stow(self, gear: Gear, weight: float) -> bool:
        if not self.fits_in_bag(self.catalogue.types[gear.type], gear.slot, weight):
            return False
        self.stowed.append(gear)
        self.bag_room_lb -= weight
        return True

    def put_back(self, gear: Gear) -> None:
        self.items = [each for each in self.items if each is not gear]
        self.left_cp += price_cp(gear, self.catalogue)
        self.weight_lb -= weight_lb(gear, self.catalogue)
