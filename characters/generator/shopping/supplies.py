"""A few potions, scrolls, wands and flasks."""

from dataclasses import replace

from characters.generator.chance import shuffled
from characters.generator.shopping.basket import Basket
from characters.generator.shopping.claims import row_claims
from characters.rules.rulebook import Rulebook, per_rulebook
from characters.rules.spell_items import spell_item
from characters.rules.spell_rules import barred_descriptors, why_barred
from inventory.goods.gear import Gear
from inventory.goods.pricing import price_cp
from inventory.goods.words import SPELL_ITEMS

MOST_KINDS = 5
MOST_OF_A_KIND = 3
TRIFLE = 1 / 1000  # of the budget: anything cheaper has been outgrown


@per_rulebook
def _spell_item(book: Rulebook, kind: str, spell_key: str) -> Gear | None:
    try:
        return spell_item(book, kind, spell_key)
    except ValueError:
        return None


def _usable_item(basket: Basket, kind: str, spell_key: str) -> Gear | None:
    book, has = basket.book, basket.has
    spell = book.spells.get(spell_key)
    item = basket.catalogue.types.get(kind)
    if spell is None or spell.retired or item is None or item.retired or item.house_rule:
        return None
    if kind == "potion":
        return _spell_item(book, kind, spell_key)
    for key in has.class_levels:
        row = book.classes[key]
        if not row.casting or row.spell_list not in spell.levels:
            continue
        if why_barred(spell, has.granted_to(key, "prohibited"), barred_descriptors(has, key)):
            continue
        gear = _spell_item(book, kind, spell_key)
        # Anyone with the spell on their list can use a wand; a scroll can fail in weaker hands.
        reads = gear and has.caster_level(row.magic) >= gear.caster_level
        if gear and (kind == "wand" or (reads and has.scores[row.casting_ability] >= 10 + gear.spell_level)):
            return gear
    return None


def buy_supplies(basket: Basket, allowance_cp: float, only: tuple[str, ...] = ("",)) -> None:
    """Entries are "potion:fly", or the key of any other item. `only` holds how they may begin."""
    wanted = {
        entry: weight for entry, weight in basket.taste.supplies.items() if weight and entry.startswith(only)
    }
    owned = {gear.spell or gear.type for gear in (*basket.kept, *basket.items)}
    least_cp = min(basket.concept.budget_cp * TRIFLE, 300_00)
    bought = 0
    for entry in shuffled(wanted, basket.rng, spread=0.5):
        kind, _, spell = entry.partition(":")
        if bought == MOST_KINDS or allowance_cp < 10_00:
            return
        if (spell or kind) in owned or (not spell and kind in SPELL_ITEMS):
            continue
        if kind != "wand" and row_claims(basket.book, "conditions", spell) & basket.claimed:
            continue
        if kind in SPELL_ITEMS:
            sample = _usable_item(basket, kind, spell)
        else:
            sample = basket.make(kind) if basket.on_sale(kind) else None
        if sample is None or not least_cp <= (price := price_cp(sample, basket.catalogue)) <= allowance_cp:
            continue
        most = 1 if basket.catalogue.types[kind].charges else MOST_OF_A_KIND
        quantity = basket.rng.randint(1, max(1, min(most, int(allowance_cp / 2 / max(1, price)))))
        if basket.buy(replace(sample, quantity=quantity, size=basket.size, generated=True)):
            owned.add(spell or kind)
            allowance_cp -= price * quantity
            bought += 1
