"""Which armor and shield suit a character, and what they are worth to it."""

from typing import NamedTuple

from characters.generator.shopping.basket import Basket
from characters.generator.weapons import obtainable
from characters.rules.book.preferences import ARMOR_LIMITS
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.levels.proficiency import can_wear
from inventory.goods import qualities
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import takes_material
from inventory.goods.fitting import NONHUMANOID_TIMES
from inventory.goods.gear import Gear
from inventory.goods.pricing import price_cp

SHIELDS_BY_STYLE = {"shield": ("shield", "buckler"), "one-handed": ("buckler",)}
SLOWING, SLOWED_FEET = ("medium", "heavy"), 10
GLOVES_CP = 40_000_00  # for each share of the budget this size, expect +1 more from Dexterity, up to +3
BEARABLE_FAILURE = 10  # percent, for one who fights first and has no way around it
WHIM = 5  # the most that one suit appeals beyond its worth
KIT_CP = 12_00  # held back from armor, at most
PACK_LB, KIT_LB = 2, 9  # always kept free, and kept free where the armor is not much the worse for it
KIT_WORTH_A_POUND = 1.5
ANY_ARMOR = -KIT_LB * KIT_WORTH_A_POUND  # the least gain at which armor is worn: it comes before the kit


class Suit(NamedTuple):
    """A piece of armor or a shield, made one way."""

    item: ItemType
    material: str | None
    masterwork: bool
    values: qualities.ArmorValues
    metal: bool
    price_cp: int
    weight_lb: float


def suit_of(book: Rulebook, gear: Gear) -> Suit:
    catalogue = book.catalogue
    return Suit(
        catalogue.types[gear.type],
        gear.material,
        gear.masterwork,
        qualities.armor_values(gear, catalogue),
        qualities.made_of(gear, catalogue) == "metal",
        price_cp(gear, catalogue),
        qualities.weight_lb(gear, catalogue),
    )


@per_rulebook
def _armory(book: Rulebook, kind: str, size: str, categories: frozenset[str]) -> list[Suit]:
    made = []
    for item in book.catalogue.types.values():
        if item.kind == kind and obtainable(item) and not (item.magic or item.masterwork or item.material):
            made += [Gear(type=item.key, name="", size=size, masterwork=fine) for fine in (False, True)]
            made += [
                Gear(type=item.key, name="", size=size, material=key, masterwork=stuff.masterwork)
                for key, stuff in book.catalogue.materials.items()
                if not stuff.retired and takes_material(item, stuff)
            ]
    suits = (suit_of(book, gear) for gear in made)
    return [suit for suit in suits if suit.values.category in categories]


def _shield_hinders(basket: Basket) -> bool:
    """Whether one would switch off a feature of someone who wears no armor for the same reason."""
    if basket.concept.plan.armor != "none":
        return False
    features = map(basket.book.features.__getitem__, basket.has.features)
    return any("!shield" in effect.when for feature in features for effect in feature.effects)


class Armorer:
    def __init__(self, basket: Basket) -> None:
        self.basket = basket
        has, plan, bonuses = basket.has, basket.concept.plan, basket.taste.bonuses
        self.categories = frozenset(
            category
            for category in (
                *ARMOR_LIMITS[1 : ARMOR_LIMITS.index(plan.armor) + 1],
                *(() if _shield_hinders(basket) else SHIELDS_BY_STYLE.get(plan.style, ())),
            )
            if can_wear(category, has.proficiencies)
        )
        self.arcane = "arcane" in has.tags
        self.fights_first = not plan.spellcaster and "flag:light-armor-casting" not in has.tags
        self.dex = has.modifier("dex") + min(3, basket.concept.budget_cp // GLOVES_CP)
        self.ac = bonuses.get("ac", 10)
        self.check_penalty = bonuses.get("check-penalty", 1)
        self.slowed = 0 if "flag:steady-speed" in has.tags else SLOWED_FEET * bonuses.get("speed", 0.5)
        if plan.armor == "heavy":  # such a plan has made its peace with walking
            self.slowed /= 4

    def allows(self, suit: Suit) -> bool:
        has, values = self.basket.has, suit.values
        if values.category not in self.categories or not can_wear(
            suit.item.armor_category, has.proficiencies
        ):
            return False
        if suit.metal and "flag:no-metal-armor" in has.tags:
            return False
        exempt = values.category == "light" and "flag:light-armor-casting" in has.tags
        # A shield's check penalty comes off attacks made with finesse.
        hinders = (
            values.category == "buckler" and values.check_penalty and "finesse" in self.basket.concept.tags
        )
        bearable = BEARABLE_FAILURE if self.fights_first and suit.item.kind == "armor" else 0
        return not (hinders or (self.arcane and values.spell_failure > bearable and not exempt))

    def suits(self, kind: str) -> list[Suit]:
        """All that it would consider."""
        return list(filter(self.allows, _armory(self.basket.book, kind, self.basket.size, self.categories)))

    def worth(self, suit: Suit) -> float:
        values = suit.values
        lost_dex = 0 if values.max_dex is None else max(0, self.dex - values.max_dex)
        slowed = self.slowed if values.category in SLOWING else 0
        return (values.bonus - lost_dex) * self.ac + values.check_penalty * self.check_penalty - slowed

    def fitting_cp(self, item: ItemType) -> int:
        """What its wearer's shape adds to the price."""
        if self.basket.has.nature.humanoid_shape:
            return 0
        return (self.basket.make(item.key).price_cp or 0) * (NONHUMANOID_TIMES - 1) // NONHUMANOID_TIMES

    def buy(self, kind: str, slot: str, share: float) -> Gear | None:
        """The best for its price, within a share of the money and the load that are left."""
        basket = self.basket
        if not self.categories or not basket.is_free(slot):
            return None
        most_cp = (basket.left_cp - min(KIT_CP, basket.left_cp // 8)) * share
        most_cp = min(most_cp, max(basket.concept.budget_cp * 0.6, 100_00))
        pack_lb = 0 if basket.bag else PACK_LB
        most_lb = basket.room_lb - pack_lb
        # Light armor is pointless if its weight slows its wearer down, and so is a shield on top of it.
        nimble_lb = most_lb if basket.is_slowed else basket.light_room_lb - pack_lb
        kit_lb = 0 if basket.bag else KIT_LB
        best, best_gain = None, ANY_ARMOR if kind == "armor" else 0.0
        for suit in _armory(basket.book, kind, basket.size, self.categories):
            room_lb = most_lb if suit.values.category in SLOWING else nimble_lb
            cost_cp = suit.price_cp + self.fitting_cp(suit.item)
            if cost_cp <= most_cp and suit.weight_lb <= room_lb and self.allows(suit):
                worth = self.worth(suit) + basket.rng.random() * WHIM - suit.weight_lb / 20
                # Each pound of kit that has to stay behind counts against it.
                worth -= max(0, suit.weight_lb + kit_lb - room_lb * share) * KIT_WORTH_A_POUND
                gain = worth - cost_cp / basket.point_cp
                if gain > best_gain:
                    best, best_gain = suit, gain
        if best is None:
            return None
        gear = basket.make(best.item.key, slot=slot, masterwork=best.masterwork, material=best.material)
        if not basket.buy(gear):
            return None
        basket.armor_slows |= best.values.category in SLOWING
        return gear
