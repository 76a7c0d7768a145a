"""Offers of ready-made magic items, valued by their effects and by the character's taste."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from characters.generator.shopping.armor import Armorer, suit_of
from characters.generator.shopping.bargains import LEAST_GAIN, Offer
from characters.generator.shopping.basket import Basket
from characters.generator.shopping.claims import claim, row_claims
from characters.generator.shopping.enchanting import BEING_MAGIC, Enchanter
from characters.generator.weapons import obtainable
from characters.rules.rulebook import Rulebook, per_rulebook, spell_list
from characters.rules.tables import Effect
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear
from inventory.goods.hands import CHOICE_OF_SLOTS
from inventory.goods.pricing import price_cp
from inventory.goods.qualities import weight_lb
from inventory.goods.words import SLOTLESS, SPELL_ITEMS

MAGIC_KINDS = ("ring", "rod", "staff", "wondrous")
# So that the rich do not all own the same things, each overlooks some of the lesser items.
STAPLE_WORTH, OVERLOOKED = 15, 0.4


class Listing(NamedTuple):
    item: ItemType
    effects: tuple[Effect, ...]  # those that count where the generator puts it
    claims: int
    slot: str | None
    price_cp: int  # for this size
    weight_lb: float
    sample: Gear


def item_claims(book: Rulebook, item: ItemType) -> int:
    claims = row_claims(book, "item_effects", item.key)
    for key in item.abilities:
        claims |= row_claims(book, "ability_effects", key)
    return claims | (claim(book, f"ac/{item.kind}") if item.kind in ("armor", "shield") else 0)


def _is_magic(item: ItemType) -> bool:
    lasting = not item.consumable and item.kind not in SPELL_ITEMS
    return lasting and (item.magic or item.kind in MAGIC_KINDS) and obtainable(item)


def _listing(book: Rulebook, item: ItemType, size: str, slot: str | None) -> Listing:
    claims = claim(book, "staff" if item.kind == "staff" else f"item/{item.key}")
    if slot:
        claims |= item_claims(book, item) | (claim(book, slot) if slot not in (SLOTLESS, "ring") else 0)
    effects = book.item_effects.get(item.key, ()) if slot else ()
    sample = new_gear(book.catalogue, item.key, size, slot=slot, generated=True)
    price, weight = price_cp(sample, book.catalogue), weight_lb(sample, book.catalogue)
    return Listing(item, effects, claims, slot, price, weight, sample)


@per_rulebook
def _wonders(book: Rulebook, size: str) -> list[Listing]:
    """Everything but arms and armor, cheapest first. What has to be held waits in the pack."""
    items = [item for item in book.catalogue.types.values() if _is_magic(item)]
    return [
        _listing(book, item, size, item.worn_at if item.worn_at not in ("", "held") else None)
        for item in sorted(items, key=lambda item: item.price_cp)
        if item.kind not in ("weapon", "ammunition", "armor", "shield") and not item.weightless_contents
    ]


@per_rulebook
def _named_arms(book: Rulebook, size: str, kind: str) -> list[Listing]:
    items = [item for item in book.catalogue.types.values() if item.kind == kind and _is_magic(item)]
    slots = {item.key: CHOICE_OF_SLOTS.get(item.worn_at, (item.worn_at,)) for item in items}
    return [_listing(book, item, size, slots[item.key][0]) for item in items if slots[item.key]]


@per_rulebook
def _usable_staffs(book: Rulebook, class_key: str, prohibited: tuple[str, ...]) -> frozenset[str]:
    """Those of which the class can cast at least two spells in three."""
    castable = {
        spell.key
        for spells in spell_list(book, class_key)
        for spell in spells
        if spell.school not in prohibited
    }
    staffs = (item for item in book.catalogue.types.values() if item.spells)
    return frozenset(
        item.key for item in staffs if 3 * len(castable & set(item.spells)) >= 2 * len(set(item.spells))
    )


def _offer(basket: Basket, listing: Listing, worth: float) -> Offer:
    item, ring = listing.item, listing.slot == "ring"
    weight = 0 if basket.fits_in_bag(item, listing.slot, listing.weight_lb) else listing.weight_lb
    return Offer(listing.sample, listing.price_cp, weight, worth, listing.claims, ring)


def wonder_offers(basket: Basket, enchanter: Enchanter, taken: int) -> Iterator[Offer]:
    rated, appraiser = basket.taste.magic_items, enchanter.appraiser
    staffs: set[str] = set()
    for key in basket.has.class_levels:
        staffs |= _usable_staffs(basket.book, key, tuple(basket.has.granted_to(key, "prohibited")))
    for listing in _wonders(basket.book, basket.size):
        item = listing.item
        if item.price_cp > enchanter.most_cp:
            return
        liking = rated.get(item.key)
        if liking == 0 or not (liking or listing.effects) or listing.claims & taken:
            continue
        if liking and liking < STAPLE_WORTH and basket.rng.random() < OVERLOOKED:
            continue
        worth = appraiser.effects(listing.effects) + (liking * appraiser.whim() ** 2 if liking else 0)
        if worth >= LEAST_GAIN and (not item.spells or item.key in staffs):
            yield _offer(basket, listing, worth)


def named_offers(
    basket: Basket, enchanter: Enchanter, armorer: Armorer, plain: Gear, taken: int
) -> Iterator[Offer]:
    """Specific weapons, armors and shields that could take the place of a plain one."""
    own, rated = basket.catalogue.types[plain.type], basket.taste.magic_items
    for listing in _named_arms(basket.book, basket.size, own.kind):
        item = listing.item
        if listing.price_cp > enchanter.most_cp or rated.get(item.key) == 0 or listing.claims & taken:
            continue
        if own.is_weapon:
            same = (item.counts_as, item.effort) == (own.counts_as or own.key, own.effort)
            if not same or item.strength_rating > max(0, basket.has.modifier("str")):
                continue
            worth = (item.enhancement + BEING_MAGIC) * enchanter.step_worth(plain)
        else:
            suit = suit_of(basket.book, listing.sample)
            if not armorer.allows(suit):
                continue
            worth = armorer.worth(suit) + item.enhancement * (enchanter.step_worth(plain) - armorer.ac)
        worth += rated.get(item.key, 0) * enchanter.appraiser.whim() + enchanter.appraiser.effects(
            listing.effects
        )
        offer = _offer(basket, listing, worth + sum(map(enchanter.ability_worth, item.abilities)))
        offer.gear = replace(offer.gear, two_handed=plain.two_handed)
        yield offer
