"""What would do an equipped character most good, by the judgement that outfits a new one."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from characters.generator.concept import concept_of
from characters.generator.shopping.armor import Armorer, suit_of
from characters.generator.shopping.bargains import DEAREST, LEAST_GAIN, RING_SLOTS, Offer
from characters.generator.shopping.basket import Basket
from characters.generator.shopping.claims import claim, innate_claims
from characters.generator.shopping.enchanting import BEING_MAGIC, Enchanter
from characters.generator.shopping.magic import OFF_HAND_SHARE, appraiser_for
from characters.generator.shopping.market import item_claims, wonder_offers
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.levels.replay import standing_after
from inventory.goods import qualities
from inventory.goods.crafting import MAX_ENHANCEMENT, crafting_problems
from inventory.goods.gear import Gear
from inventory.goods.pricing import price_cp
from inventory.goods.words import ARMS, SLOTLESS

MOST_ADVICE = 8


class _NoWhims(Random):
    """Always the middle of its range, so that the advice holds still."""

    def random(self) -> float:
        return 0.5


def good_buys(book: Rulebook, data: CharacterData, means_cp: int, dearest_cp: int) -> list[Gear]:
    """The greatest gains first, and no two for the same job. Each can be afforded alone."""
    concept = replace(concept_of(book, data), budget_cp=means_cp)
    basket = Basket(concept, standing_after(book, data.build), data.loadout, _NoWhims())
    judge = _Judge(basket, dearest_cp)
    worn = [judge.as_offer(gear) for gear in data.loadout.items if gear.slot]
    # What lies in the pack costs nothing to put on, so the store need not sell it again.
    owned = sum({claim(book, f"item/{gear.type}") for gear in data.loadout.items if gear.type in judge.types})
    offers = [*wonder_offers(basket, judge.enchanter, innate_claims(basket.has) | owned), *judge.arms(worn)]
    least_ratio = 1 / (DEAREST * basket.point_cp)
    gains = [(_gain(offer, worn), offer) for offer in offers if offer.price_cp <= dearest_cp]
    advised, claimed = [], 0
    for gain, offer in sorted(gains, key=lambda each: (-each[0], each[1].price_cp)):
        if gain >= max(LEAST_GAIN, least_ratio * offer.price_cp) and not offer.claims & claimed:
            advised.append(replace(offer.gear, slot=None))
            claimed |= offer.claims
    return advised[:MOST_ADVICE]


def _gain(offer: Offer, worn: list[Offer]) -> float:
    replaced = [old for old in worn if old.claims & offer.claims]
    rings = [old for old in worn if old.ring and old not in replaced]
    if offer.ring and len(rings) >= len(RING_SLOTS):
        replaced.append(min(rings, key=lambda old: old.worth))
    return offer.worth - sum(old.worth for old in replaced)


class _Judge:
    def __init__(self, basket: Basket, dearest_cp: int) -> None:
        self.basket, self.book, self.types = basket, basket.book, basket.catalogue.types
        self.enchanter = Enchanter(basket, appraiser_for(basket), 0, dearest_cp)
        self.armorer = Armorer(basket)

    def as_offer(self, gear: Gear) -> Offer:
        """Of something in its slot."""
        book, item, ring = self.book, self.book.catalogue.type_of(gear), gear.slot in RING_SLOTS
        claims = item_claims(book, item) if gear.type in self.types else 0
        claims |= 0 if ring or gear.slot == SLOTLESS else claim(book, gear.slot or "")
        worth = self.basket.taste.magic_items.get(item.key, 0)
        worth += self.enchanter.appraiser.effects(book.item_effects.get(item.key, ()))
        if item.kind in ARMS and gear.type in self.types:
            worth += self._as_arms(gear)
        return Offer(gear, price_cp(gear, book.catalogue), 0, worth, claims, ring)

    def _as_arms(self, gear: Gear) -> float:
        enchanter, item = self.enchanter, self.types[gear.type]
        abilities = sum(map(enchanter.ability_worth, (*item.abilities, *gear.abilities)))
        if not item.is_weapon:
            return self.armorer.worth(suit_of(self.book, gear)) + abilities
        bonus = qualities.enhancement(gear, self.book.catalogue)
        fine = enchanter.appraiser.point("attack") if gear.masterwork or item.masterwork else 0
        worth = ((bonus + BEING_MAGIC) * enchanter.step_worth(gear) if bonus else fine) + abilities
        return worth * (OFF_HAND_SHARE if gear.slot == "off-hand" else 1)

    def arms(self, worn: list[Offer]) -> Iterator[Offer]:
        """Finer makes of what is in use, and any other armor that suits."""
        catalogue = self.book.catalogue
        bases = [each.gear for each in worn if catalogue.type_of(each.gear).kind in ARMS]
        bases += [
            self.basket.make(suit.item.key, slot="chestpiece", material=suit.material)
            for suit in self.armorer.suits("armor")
            if not suit.masterwork or suit.material
        ]
        for base in bases:
            if base.type not in self.types or not self.types[base.type].for_sale or base.secret:
                continue
            new = replace(base, hp=None, quantity=1)
            makes = [new, replace(new, masterwork=True)]
            steps = range(base.enhancement + 1, MAX_ENHANCEMENT + 1)
            makes += [replace(new, masterwork=True, enhancement=step) for step in steps]
            for make in makes:
                if price_cp(make, catalogue) > self.enchanter.most_cp:
                    break
                if not crafting_problems(make, catalogue):
                    yield self.as_offer(make)
