"""Offers to improve a weapon, a suit of armor or a shield that is already in the basket."""

from collections.abc import Iterator

from characters.generator.shopping.bargains import Offer
from characters.generator.shopping.basket import Basket
from characters.generator.shopping.claims import claim, row_claims
from characters.generator.shopping.worth import Appraiser
from characters.rules.book.rulebook import Rulebook, per_rulebook
from inventory.goods import qualities
from inventory.goods.catalogue import ItemAbility
from inventory.goods.crafting import MAX_ENHANCEMENT, MAX_TOTAL_BONUS, takes_ability
from inventory.goods.gear import Gear
from inventory.goods.owned import changed
from inventory.goods.pricing import price_cp

MOST_ABILITIES = 3
FLAT_PRICE_PER_BONUS_CP = 10_000_00  # lets an ability with a flat price compare with the others
BEING_MAGIC = 0.9  # of a step: many foes shrug off any weapon that is not magic
MASTERWORK_POINTS = 1.5  # of armor that has a check penalty to lose


@per_rulebook
def _abilities_for(book: Rulebook, type_key: str) -> list[ItemAbility]:
    item = book.catalogue.types[type_key]
    rows = book.catalogue.abilities.values()
    return [row for row in rows if not row.retired and not row.mundane and takes_ability(item, row)]


class Enchanter:
    def __init__(self, basket: Basket, appraiser: Appraiser, taken: int, most_cp: float) -> None:
        """`taken` holds the claims that nothing new may make."""
        self.basket, self.appraiser, self.taken, self.most_cp = basket, appraiser, taken, most_cp
        self.book, self.catalogue = basket.book, basket.catalogue
        self.keen = any(
            effect.target.startswith("threat:")
            for key in basket.has.feats
            if key in self.book.feats
            for effect in self.book.feats[key].effects
        )

    def ability_worth(self, key: str) -> float:
        effects = self.book.ability_effects.get(key, ())
        if self.keen and any(effect.target.startswith("threat:") for effect in effects):
            return 0
        rated = self.basket.taste.item_abilities.get(key)
        return self.appraiser.effects(effects) if rated is None else rated

    def step_worth(self, gear: Gear) -> float:
        """Of each +1 of enhancement."""
        point = self.appraiser.point
        return point("attack") + point("damage") if self.catalogue.types[gear.type].is_weapon else point("ac")

    def ladder(self, plain: Gear, role: str, worth: float, share: float = 1) -> Iterator[Offer]:
        """The item as it is, then better and better. A second weapon gets only a `share` of the worth."""
        item = self.catalogue.types[plain.type]
        claims = claim(self.book, role)
        if not item.is_weapon:
            claims |= claim(self.book, f"ac/{item.kind}")
        weight = qualities.weight_lb(plain, self.catalogue)
        yield Offer(plain, price_cp(plain, self.catalogue), weight, worth, claims)
        if plain.quantity > 1 or "double" in item.traits:
            return
        gear = changed(plain, masterwork=True)  # improved step by step, to be priced
        fine = self.appraiser.point("attack") * share if item.is_weapon else 0
        pride = self.basket.taste.bonuses.get("magic-weapon", 0) if role == "main-hand" else 0
        fine += pride / 4
        if not plain.masterwork:
            polish = fine + (MASTERWORK_POINTS if item.check_penalty and not item.is_weapon else 0)
            yield Offer(
                plain, price_cp(gear, self.catalogue), weight, worth + polish, claims, masterwork=True
            )
        if self.most_cp < 1000_00:
            return
        step = self.step_worth(plain)
        worth += step * share * BEING_MAGIC + pride if item.is_weapon else 0
        for ability, gain in self._path(item.key, step, share):
            if ability:
                gear.abilities += (ability.key,)
                claims |= row_claims(self.book, "ability_effects", ability.key)
                weight = qualities.weight_lb(gear, self.catalogue)
            else:
                gear.enhancement += 1
            worth += gain * share
            price = price_cp(gear, self.catalogue)
            if price > self.most_cp:
                return
            yield Offer(plain, price, weight, worth, claims, False, True, gear.enhancement, gear.abilities)

    def _path(self, type_key: str, step: float, share: float) -> list[tuple[ItemAbility | None, float]]:
        """The order of improvements, best for its cost first. None stands for +1 more enhancement."""
        whim, book = self.appraiser.whim, self.book
        ranked = []
        for ability in _abilities_for(book, type_key) if share > 0.5 and self.most_cp > 4000_00 else ():
            if (worth := self.ability_worth(ability.key)) > 0:
                cost = max(1, ability.bonus + ability.price_cp / FLAT_PRICE_PER_BONUS_CP)
                ranked.append((worth * whim() * whim() / cost, ability.key, worth))
        steps: list[tuple[float, ItemAbility | None, float]] = [
            (step * whim(), None, step) for _ in range(MAX_ENHANCEMENT - 1)
        ]
        bonus, taken = MAX_ENHANCEMENT, self.taken
        for rate, key, worth in sorted(ranked, reverse=True):
            ability, claims = self.catalogue.abilities[key], row_claims(book, "ability_effects", key)
            claims |= claim(book, f"family/{ability.family or key}")
            if bonus + ability.bonus <= MAX_TOTAL_BONUS and not claims & taken:
                steps.append((rate, ability, worth))
                bonus, taken = bonus + ability.bonus, taken | claims
                if len(steps) == MAX_ENHANCEMENT - 1 + MOST_ABILITIES:
                    break
        if not self.catalogue.types[type_key].is_weapon:
            self.taken = taken  # a shield gains nothing by repeating its armor's abilities
        steps.sort(key=lambda each: each[0], reverse=True)
        return [(None, step), *((ability, worth) for _, ability, worth in steps)]
