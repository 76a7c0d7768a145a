"""What is not spent: up to 1,000 gp in coin, and the rest as gems."""

from characters.generator.shopping.basket import MOST_COIN_CP, Basket
from characters.generator.weapons import obtainable
from characters.rules.book.rulebook import Rulebook, per_rulebook
from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Coins
from inventory.goods.money import coins_for
from inventory.goods.qualities import COINS_A_POUND

HANDY_GOLD = 50  # kept as gold where the load allows; the rest is platinum


@per_rulebook
def _gems(book: Rulebook) -> list[ItemType]:
    """Dearest first."""
    gems = [item for item in book.catalogue.types.values() if item.kind == "gem" and obtainable(item)]
    plain = [item for item in gems if item.price_cp and item.bundle == 1 and not item.weight_lb]
    return sorted(plain, key=lambda item: -item.price_cp)


def take_change(basket: Basket) -> Coins:
    gems = _gems(basket.book)
    if gems and basket.left_cp > MOST_COIN_CP:
        smallest = gems[-1].price_cp
        over = -(-(basket.left_cp - MOST_COIN_CP) // smallest) * smallest
        for gem in gems:
            count, over = divmod(over, gem.price_cp)
            if count:
                basket.buy(basket.make(gem.key, quantity=count))
    compact = coins_for(basket.left_cp, platinum=True)
    changed = compact.pp if compact.pp <= 2 * HANDY_GOLD // 10 else HANDY_GOLD // 10
    handy = Coins(compact.pp - changed, compact.gp + 10 * changed, compact.sp, compact.cp)
    return handy if basket.weight_lb + handy.count / COINS_A_POUND < basket.limit_lb else compact
