"""A few potions, scrolls, wands and flasks."""

from characters.generator.chance import shuffled
from characters.generator.shopping.basket import Basket
from characters.generator.shopping.claims import row_claims
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.levels.spell_rules import barred_descriptors, can_cast, caster_level, why_barred
from characters.rules.levels.standing import Standing
from characters.rules.playing.activation import USE_MAGIC_DEVICE
from characters.rules.spell_items import spell_item
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear
from inventory.goods.owned import changed
from inventory.goods.pricing import price_cp
from inventory.goods.words import SPELL_ITEMS

MOST_KINDS = 5
MOST_OF_A_KIND = 3
_LEAST_FOR_A_WAND = 9  # in Use Magic Device, to make its DC of 20 half the time
TRIFLE = 1 / 1000  # of the budget: anything cheaper has been outgrown


@per_rulebook
def _sample(book: Rulebook, entry: str) -> tuple[Gear, int] | None:
    """With its price. None if nothing of the kind is sold."""
    kind, _, spell = entry.partition(":")
    item = book.catalogue.types.get(kind)
    if item is None or item.retired or item.house_rule:
        return None
    if kind not in SPELL_ITEMS:
        return (
            (gear := new_gear(book.catalogue, kind), price_cp(gear, book.catalogue))
            if item.for_sale
            else None
        )
    if spell not in book.spells or book.spells[spell].retired:
        return None
    try:
        gear = spell_item(book, kind, spell)
    except ValueError:
        return None
    return gear, price_cp(gear, book.catalogue)


def _tricks_wands(has: Standing) -> bool:
    if not (ranks := has.ranks.get(USE_MAGIC_DEVICE, 0)):
        return False
    return ranks + has.modifier(has.book.skills[USE_MAGIC_DEVICE].ability) >= _LEAST_FOR_A_WAND


def _can_use(basket: Basket, gear: Gear) -> bool:
    book, has = basket.book, basket.has
    if not gear.spell:
        return True
    if gear.type != "wand" and row_claims(book, "conditions", gear.spell) & basket.claimed:
        return False
    if gear.type == "potion":
        return True
    if gear.type == "wand" and _tricks_wands(has):
        return True
    spell = book.spells[gear.spell]
    for key in has.class_levels:
        row = book.classes[key]
        if not row.casting or row.spell_list not in spell.levels:
            continue
        # Anyone with the spell on their list can use a wand; a scroll can fail in weaker hands.
        able = gear.type == "wand" or (
            can_cast(has.scores[row.casting_ability], gear.spell_level)
            and caster_level(row, has.casting_level(key)) >= gear.caster_level
        )
        opposed = barred_descriptors(has, key) if spell.descriptors else ()
        if able and not why_barred(spell, has.granted_to(key, "prohibited"), opposed):
            return True
    return False


def buy_supplies(basket: Basket, allowance_cp: float, only: tuple[str, ...] = ("",)) -> None:
    """Entries are "potion:fly", or the key of any other item. `only` holds how they may begin."""
    wanted = {
        entry: weight for entry, weight in basket.taste.supplies.items() if weight and entry.startswith(only)
    }
    owned = {gear.spell or gear.type for gear in (*basket.kept, *basket.items)}
    least_cp = min(basket.concept.budget_cp * TRIFLE, 300_00)
    bought = 0
    for entry in shuffled(wanted, basket.rng, spread=0.5):
        if bought == MOST_KINDS or allowance_cp < 10_00:
            return
        if not (found := _sample(basket.book, entry)):
            continue
        sample, price = found
        what = sample.spell or sample.type
        if what in owned or not least_cp <= price <= allowance_cp or not _can_use(basket, sample):
            continue
        most = 1 if basket.catalogue.types[sample.type].charges else MOST_OF_A_KIND
        quantity = basket.rng.randint(1, max(1, min(most, int(allowance_cp / 2 / max(1, price)))))
        if basket.buy(changed(sample, quantity=quantity, size=basket.size, generated=True)):
            owned.add(what)
            allowance_cp -= price * quantity
            bought += 1
