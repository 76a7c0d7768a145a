"""Choosing a weapon that suits a fighting style, a wielder and a purse."""

from collections.abc import Collection
from random import Random
from typing import TYPE_CHECKING

from characters.generator.chance import draw
from characters.rules.book.load import load_limits
from characters.rules.book.options import plain_weapons
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.levels.proficiency import can_wield
from characters.rules.levels.standing import Standing
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import new_gear
from inventory.goods.dice import parse_dice
from inventory.goods.pricing import price_cp
from inventory.goods.qualities import size_percent

if TYPE_CHECKING:
    from characters.generator.concept import Concept

SPARE_THROWS = 3
# The tag that a weapon needs for each style, and for the two kinds of second weapon.
NEEDS = {
    "shield": "one-hand",
    "one-handed": "one-hand",
    "two-weapons": "one-hand",
    "two-handed": "two-hands",
    "ranged": "projectile",
    "unarmed": "fist",
    "melee": "melee",
    "missile": "ranged",
    "off-hand": "light",
}


def obtainable(item: ItemType) -> bool:
    return item.for_sale and not item.retired and not item.house_rule


def weapon_tags(item: ItemType) -> frozenset[str]:
    """Its key and traits, as effects name them, and how it is held."""
    tags = {item.counts_as or item.key, *item.traits}
    if not item.worn_at:
        tags |= {"fist", "melee", "finesse"}
    elif "ranged" not in item.traits:
        tags |= {"melee", item.effort, "two-hands" if item.effort == "two-handed" else "one-hand"}
        tags |= {"finesse"} if item.effort == "light" else set()
        tags |= {"two-hands"} if "martial-in-two-hands" in item.traits else set()
    return frozenset(tags)


def style_of(tags: frozenset[str], off_hand: ItemType | None) -> str:
    if "one-hand" in tags and off_hand:
        return "shield" if off_hand.kind == "shield" else "two-weapons"
    return next(
        (style for style in ("ranged", "unarmed", "two-handed") if NEEDS[style] in tags), "one-handed"
    )


@per_rulebook
def _rack(book: Rulebook, use: str) -> tuple[ItemType, ...]:
    items = (book.catalogue.types[key] for key in plain_weapons(book))
    own = (item for item in items if "built-in" not in item.traits)
    offered = (item for item in own if obtainable(item) or not (item.worn_at or item.retired))
    return tuple(item for item in offered if NEEDS[use] in weapon_tags(item) and item.damage)


@per_rulebook
def _stock(book: Rulebook, use: str, size: str) -> list[tuple[ItemType, int, float, frozenset[str]]]:
    """The rack with prices, weights and tags. A second weapon's weight is with its ammunition or spares."""
    stock = []
    for item in _rack(book, use):
        shots = [book.catalogue.type_of(item.ammunition)] if use == "missile" and item.ammunition else []
        weight_lb = sum(each.weight_lb * size_percent(each, size) / 100 for each in (item, *shots))
        weight_lb *= SPARE_THROWS if use == "missile" and not item.ammunition else 1
        if item.worn_at or use == "unarmed":
            gear = new_gear(book.catalogue, item.key, size, quantity=item.bundle)
            stock.append((item, price_cp(gear, book.catalogue), weight_lb, weapon_tags(item)))
    return stock


@per_rulebook
def cheapest_weapon_cp(book: Rulebook, class_key: str, style: str) -> int:
    """What it costs to follow a style with something better than a free stick or sling."""
    row = book.classes[class_key]
    known = {*row.proficiencies, *row.weapons}
    prices = [item.price_cp for item in _rack(book, style) if item.price_cp and can_wield(item, known)]
    return min(prices, default=0)


def _liking(concept: "Concept", item: ItemType) -> float:
    """A weapon that no row rates is judged by its damage."""
    rated = concept.taste.weapons.get(item.key)
    return min(6, parse_dice(item.damage).average * 0.75) if rated is None else rated


def choose_weapon(
    concept: "Concept", use: str, known: Collection[str], most_cp: int, most_lb: float, rng: Random
) -> ItemType | None:
    odds = {}
    for item, price, weight_lb, tags in _stock(concept.book, use, concept.race.size):
        if price > most_cp or weight_lb > most_lb or not (liking := _liking(concept, item)):
            continue
        if can_wield(item, known, use == "two-handed"):
            clumsy = "finesse" in concept.tags and "melee" in tags and "finesse" not in tags
            # Beside a shield, a light weapon gives up damage for nothing.
            slight = use == "shield" and "light" in tags and "finesse" not in concept.tags
            # Two of one light weapon share the same feats.
            twin = use == "two-weapons" and "light" in tags
            odds[item.key] = liking * (0.2 if clumsy or slight else 1.2 if twin else 1)
    return concept.book.catalogue.types[draw(odds, rng, power=4)] if odds else None


def main_weapon(
    concept: "Concept", has: Standing, rng: Random, also: Collection[str] = ()
) -> ItemType | None:
    """The concept's weapon, chosen now if it has none. `also` holds proficiencies that come with it."""
    if concept.weapon is None:
        known = {*has.proficiencies, *also}
        # The rest of the money and of a light load is for tools, armor and kit.
        most_cp = concept.budget_cp // (4 if concept.plan.style == "two-weapons" else 2)
        most_cp = max(0, most_cp - 5_00)
        light_lb, medium_lb, _ = load_limits(has.scores["str"], concept.race.size)
        most_lb = max(light_lb / 3, medium_lb / 5 if concept.plan.armor in ("medium", "heavy") else 0)
        concept.weapon = (
            (choose_weapon(concept, concept.plan.style, also, most_cp, most_lb, rng) if also else None)
            or choose_weapon(concept, concept.plan.style, known, most_cp, most_lb, rng)
            or choose_weapon(concept, "melee", known, most_cp, most_lb, rng)
            or choose_weapon(concept, "melee", known, most_cp, most_lb * 3, rng)
        )
    return concept.weapon
