"""The free outfit and spellbook, the tools of a class, and an adventuring kit."""

from collections.abc import Iterable
from math import ceil

from characters.generator.chance import draw
from characters.generator.concept import Concept
from characters.generator.shopping.basket import Basket
from characters.generator.taste import Voices, Weights, merged_list
from characters.generator.weapons import obtainable
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.build import Build
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear
from inventory.goods.qualities import (
    capacity_lb,
    hides_weight,
    is_elsewhere,
    out_of_reach,
    size_percent,
    weight_lb,
)
from inventory.goods.words import SLOTLESS

OUTFIT_SHARE, OUTFIT_SHARE_UNDER_ARMOR = 0.2, 0.125  # of the load that the character means to carry
LUXURY_SHARE = 0.05  # of the budget, for the better of two tools
BAG_SHARE, BAG_SHARE_WHEN_WEAK = 0.04, 0.13  # of the budget


def first_spellbook(concept: Concept, owned: Iterable[Gear]) -> Gear | None:
    """None if the class needs no book, or the character has one."""
    catalogue, books = concept.book.catalogue, concept.taste.spellbooks
    offered = [key for key in books if books[key] and key in catalogue.types]
    offered = [key for key in offered if obtainable(catalogue.types[key])]
    if not offered or any(gear.type in books for gear in owned):
        return None
    return new_gear(catalogue, offered[0], concept.race.size, generated=True)


def take_free_things(basket: Basket) -> None:
    if spellbook := first_spellbook(basket.concept, basket.kept):
        basket.give(spellbook)
    weights = {
        item.key: item.weight_lb * size_percent(item, basket.size) / 100
        for item in map(basket.on_sale, basket.taste.free_items)
        if item and basket.taste.free_items[item.key]
    }
    if weights and not any(basket.catalogue.type_of(gear).kind == "clothing" for gear in basket.kept):
        share = OUTFIT_SHARE if basket.concept.plan.armor == "none" else OUTFIT_SHARE_UNDER_ARMOR
        most_lb = max(min(weights.values()), basket.limit_lb * share)
        odds = {key: basket.taste.free_items[key] for key, weight in weights.items() if weight <= most_lb}
        basket.give(basket.make(draw(odds, basket.rng, power=3)))


@per_rulebook
def _liked_bags(book: Rulebook, rated: Voices) -> list[tuple[ItemType, float]]:
    likings = merged_list(book, "magic_items", *rated).items()
    liked = ((book.catalogue.types.get(key), liking) for key, liking in likings if liking)
    return [
        (item, liking) for item, liking in liked if item and item.weightless_contents and obtainable(item)
    ]


def buy_bag(basket: Basket) -> None:
    """A magic bag comes before the kit that goes in it, and sooner for those who can carry little."""
    share = BAG_SHARE_WHEN_WEAK if basket.is_weak else BAG_SHARE
    catalogue = basket.catalogue
    left_behind = out_of_reach(basket.kept, catalogue)
    for at, bag in enumerate(basket.kept):
        if hides_weight(bag, catalogue) and at not in left_behind and not is_elsewhere(bag, catalogue):
            held_lb = sum(weight_lb(gear, catalogue) for gear in basket.kept if gear.inside == at)
            basket.bag, basket.bag_room_lb = bag, capacity_lb(bag, catalogue) - held_lb
            return
    bags = {
        item.key: liking
        for item, liking in _liked_bags(basket.book, basket.taste.on_magic_items)
        if item.price_cp <= basket.concept.budget_cp * share
    }
    if bags and basket.buy(bag := basket.make(draw(bags, basket.rng, power=3))):
        basket.bag, basket.bag_room_lb = bag, capacity_lb(bag, basket.catalogue)


@per_rulebook
def _pages(book: Rulebook, spell_list: str) -> dict[str, int]:
    """A spell takes a page for each of its levels, and at least one."""
    return {key: spell.levels.get(spell_list) or 1 for key, spell in book.spells.items()}


def buy_more_spellbooks(basket: Basket, build: Build) -> None:
    book, books = basket.book, basket.taste.spellbooks
    held = [gear for gear in (*basket.items, *basket.kept) if books.get(gear.type)]
    if not held or not basket.on_sale(held[0].type):
        return
    pages = 0
    for row in filter(None, map(book.classes.get, build.spells)):
        if row.casting == "spellbook":
            needed = _pages(book, row.spell_list)
            pages += sum([needed.get(key, 0) for key in build.spells[row.key].known])
    pages -= int(sum(books[gear.type] * gear.quantity for gear in held))
    for _ in range(ceil(pages / books[held[0].type])):
        basket.buy(basket.make(held[0].type), needed=True)


def buy_list(basket: Basket, wanted: Weights, needed: bool = False) -> dict[str, float]:
    """Returns the entries that there was no money or no room for."""
    missed: dict[str, float] = {}
    for entry, quantity in wanted.items():
        choices = [item for item in map(basket.on_sale, entry.split("|")) if item]
        if not choices or quantity < 1 or (basket.kept and any(basket.owns(item.key) for item in choices)):
            continue
        luxury_cp = basket.concept.budget_cp * LUXURY_SHARE
        item = next((item for item in choices if item.price_cp <= luxury_cp), choices[-1])
        if basket.bag and item.capacity_lb:
            continue
        # Tools such as a healer's kit count only while equipped.
        counts = any(row.operation != "note" for row in basket.book.item_effects.get(item.key, ()))
        slot = SLOTLESS if item.worn_at == SLOTLESS and (needed or counts) else None
        if not basket.buy(basket.make(item.key, quantity=int(quantity), slot=slot), needed):
            missed[entry] = quantity
    return missed
