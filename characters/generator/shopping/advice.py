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
from inventory.goods.catalogue import Catalogue
from inventory.goods.crafting import MAX_ENHANCEMENT, crafting_problems
from inventory.goods.gear import Gear
from inventory.goods.pricing import price_cp
from inventory.goods.upgrades import can_upgrade, upgrade_cp, upgraded_count
from inventory.goods.words import ARMS, SLOTLESS

MOST_ADVICE = 8


class _NoWhims(Random):
    """Always the middle of its range, so that the advice holds still."""

    def random(self) -> float:
        return 0.5


def good_buys(
    book: Rulebook, data: CharacterData, means_cp: int, dearest_cp: float, *, upgrades: bool = True
) -> list[tuple[Gear, Gear | None]]:
    """The greatest gains first, and no two for the same job. Each can be afforded alone.

    Beside each is the item that is upgraded to it, if that is cheaper than buying it new.
    """
    concept, catalogue = replace(concept_of(book, data), budget_cp=means_cp), book.catalogue
    basket = Basket(concept, standing_after(book, data.build), data.loadout, _NoWhims())
    singles = (gear for gear in data.loadout.items if upgraded_count(gear, catalogue) == 1)
    improvable = [gear for gear in singles if upgrades and can_upgrade(gear, catalogue)]
    in_reach_cp = means_cp + max((price_cp(gear, catalogue) for gear in improvable), default=0)
    judge = _Judge(basket, min(dearest_cp, in_reach_cp))
    worn = [judge.as_offer(gear) for gear in data.loadout.items if gear.slot]
    # What lies in the pack costs nothing to put on, so the store need not sell it again.
    owned = sum({claim(book, f"item/{gear.type}") for gear in data.loadout.items if gear.type in judge.types})
    offers = [*wonder_offers(basket, judge.enchanter, innate_claims(basket.has) | owned), *judge.arms(worn)]
    least_ratio = 1 / (DEAREST * basket.point_cp)
    gains = [(_gain(offer, worn), *_cheapest_way(offer, improvable, catalogue), offer) for offer in offers]
    advised, claimed = [], 0
    for gain, cost_cp, old, offer in sorted(gains, key=lambda each: (-each[0], each[1])):
        is_worth_it = cost_cp <= means_cp and gain >= max(LEAST_GAIN, least_ratio * cost_cp)
        if is_worth_it and not offer.claims & claimed:
            advised.append((replace(offer.gear, slot=None), old))
            claimed |= offer.claims
    return advised[:MOST_ADVICE]


def _cheapest_way(offer: Offer, improvable: list[Gear], catalogue: Catalogue) -> tuple[int, Gear | None]:
    """What it costs, and which item is upgraded for that."""
    new, series = offer.gear, catalogue.type_of(offer.gear).series
    ways: list[tuple[int, Gear | None]] = [(offer.price_cp, None)]
    for old in improvable:
        in_series = series and catalogue.type_of(old).series == series
        # A finer make of what is in use is a copy of it, and so has its id.
        if in_series or (old.id is not None and old.id == new.id):
            difference = upgrade_cp(replace(old, quantity=1), new, catalogue)
            ways += [(difference, old)] * (difference > 0)
    return min(ways, key=lambda way: way[0])


def _gain(offer: Offer, worn: list[Offer]) -> float:
    replaced = [old for old in worn if old.claims & offer.claims]
    rings = [old for old in worn if old.ring and old not in replaced]
    if offer.ring and len(rings) >= len(RING_SLOTS):
        replaced.append(min(rings, key=lambda old: old.worth))
    return offer.worth - sum(old.worth for old in replaced)


class _Judge:
    def __init__(self, basket: Basket, dearest_cp: float) -> None:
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
