"""Offers of ready-made magic items, valued by their effects and by the character's taste."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from characters.generator.shopping.armor import Armorer, suit_of
from characters.generator.shopping.bargains import LEAST_GAIN, Offer
from characters.generator.shopping.basket import Basket
from characters.generator.shopping.claims import claim, row_claims
from characters.generator.shopping.enchanting import BEING_MAGIC, Enchanter
from characters.generator.shopping.worth import Appraiser
from characters.generator.taste import Voices, merged_list
from characters.generator.weapons import obtainable
from characters.rules.book.rulebook import Rulebook, per_rulebook, spell_list
from characters.rules.book.tables import Effect
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear
from inventory.goods.hands import CHOICE_OF_SLOTS
from inventory.goods.owned import changed
from inventory.goods.pricing import price_cp
from inventory.goods.qualities import is_consumed, weight_lb
from inventory.goods.words import SLOTLESS, SPELL_ITEMS

MAGIC_KINDS = ("ring", "rod", "staff", "wondrous")
# So that the rich do not all own the same things, each overlooks some of the lesser items.
STAPLE_WORTH, OVERLOOKED = 15, 0.4
# Pocket money is this share of the budget, rounded down to a step so that few shelves are cached.
POCKET_SHARE, POCKET_STEPS_CP = 1 / 25, (0, 4000_00, 9000_00, 18_000_00, 25_000_00)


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
    lasting = not is_consumed(item) and item.kind not in SPELL_ITEMS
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


def _outdoes(better: Listing, lesser: Listing) -> bool:
    """Whether they differ only in that one gives more, as with two cloaks of resistance."""
    if better.slot != lesser.slot or len(better.effects) != len(lesser.effects) or not lesser.effects:
        return False
    pairs = [(new, old) for new, old in zip(better.effects, lesser.effects, strict=True) if new != old]
    return bool(pairs) and all(
        new.amount > old.amount and replace(new, amount=old.amount) == old for new, old in pairs
    )


@per_rulebook
def _shelf(book: Rulebook, size: str, rated: Voices, pocket_cp: int) -> list[tuple[Listing, float]]:
    """The wonders that could interest a buyer, each with its liking, cheapest first.

    Nobody starts from the least of a kind if a better one costs no more than pocket money.
    """
    likings = merged_list(book, "magic_items", *rated)
    wanted = [each for each in _wonders(book, size) if likings.get(each.item.key, each.effects)]
    outdone = _outdone(book, size)
    # A rated item may be overlooked or shunned, so it stands in for no other.
    cheap = {each.item.key for each in wanted if each.price_cp <= pocket_cp} - likings.keys()
    return [
        (each, likings.get(each.item.key, 0))
        for each in wanted
        if each.item.key in likings or cheap.isdisjoint(outdone[each.item.key])
    ]


@per_rulebook
def _outdone(book: Rulebook, size: str) -> dict[str, list[str]]:
    """For each wonder, the better ones of its kind."""
    kinds: dict[tuple[str, ...], list[Listing]] = {}
    for listing in _wonders(book, size):
        kinds.setdefault(tuple(effect.target for effect in listing.effects), []).append(listing)
    return {
        lesser.item.key: [each.item.key for each in kind if targets and _outdoes(each, lesser)]
        for targets, kind in kinds.items()
        for lesser in kind
    }


@per_rulebook
def _strength_givers(book: Rulebook, size: str) -> list[Listing]:
    """Those that do nothing else, lightest and then cheapest first."""
    found = [
        each
        for each in _wonders(book, size)
        if [(effect.target, effect.bonus_type) for effect in each.effects] == [("score:str", "enhancement")]
    ]
    return sorted(found, key=lambda each: each.weight_lb)


def strength_offer(basket: Basket, appraiser: Appraiser, taken: int) -> tuple[Offer, int] | None:
    """An item to carry more with, and the Strength that it gives."""
    for each in _strength_givers(basket.book, basket.size):
        if not each.claims & taken and each.slot != "ring":
            worth = appraiser.effects(each.effects)
            return Offer(each.sample, each.price_cp, each.weight_lb, worth, each.claims), each.effects[
                0
            ].amount
    return None


def wonder_offers(basket: Basket, enchanter: Enchanter, taken: int) -> Iterator[Offer]:
    appraiser, random = enchanter.appraiser, basket.rng.random
    staffs: set[str] = set()
    for key in basket.has.class_levels:
        staffs |= _usable_staffs(basket.book, key, tuple(basket.has.granted_to(key, "prohibited")))
    pocket_cp = max(each for each in POCKET_STEPS_CP if each <= basket.concept.budget_cp * POCKET_SHARE)
    for listing, liking in _shelf(basket.book, basket.size, basket.taste.on_magic_items, pocket_cp):
        item, effects, claims, slot, price, weight, sample = listing
        if price > enchanter.most_cp:
            return
        if claims & taken or (0 < liking < STAPLE_WORTH and random() < OVERLOOKED):
            continue
        worth = liking * appraiser.whim() ** 2 if liking else 0
        worth += appraiser.effects(effects) if effects else 0
        if worth >= LEAST_GAIN and (not item.spells or item.key in staffs):
            stowed = weight and not slot and basket.fits_in_bag(item, slot, weight)
            yield Offer(sample, price, 0 if stowed else weight, worth, claims, slot == "ring")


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
        worth += sum(map(enchanter.ability_worth, item.abilities))
        gear = changed(listing.sample, two_handed=plain.two_handed)
        yield Offer(gear, listing.price_cp, listing.weight_lb, worth, listing.claims)
