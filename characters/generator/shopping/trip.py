"""The order in which a budget is spent, and how the result is packed."""

from random import Random

from characters.generator.concept import Concept
from characters.generator.shopping import arms, basics
from characters.generator.shopping.armor import SHIELDS_BY_STYLE, Armorer
from characters.generator.shopping.basket import Basket
from characters.generator.shopping.change import take_change
from characters.generator.shopping.magic import buy_magic
from characters.generator.shopping.supplies import buy_supplies
from characters.rules.build import Build
from characters.rules.levels.standing import Standing
from inventory.goods.gear import Gear, Loadout
from inventory.goods.naming import fold, free_name
from inventory.goods.words import KINDS

ARMOR_SHARE = 0.85  # of money and load, where a shield is still to come
SUPPLIES_SHARE = 0.06
IDLE_SHARE = 0.08  # of the budget: more change than this goes on wands and scrolls
LEAST_FOR_MAGIC_CP = 150_00
CP_A_POUND_OF_MAGIC, MOST_MAGIC_LB = 2000_00, 12
CLOAK_LB = 1
KIT_ESSENTIALS = 3
PACK_ORDER = (
    "weapon",
    "ammunition",
    "armor",
    "shield",
    "ring",
    "wondrous",
    "staff",
    "rod",
    "wand",
    "scroll",
    "potion",
)
PLACES = {kind: at for at, kind in enumerate(dict.fromkeys((*PACK_ORDER, "tool", *KINDS)))}


def go_shopping(concept: Concept, has: Standing, build: Build, kept: Loadout, rng: Random) -> Loadout:
    """The `kept` items first, then what the concept's budget bought. The purse is the change alone."""
    basket = Basket(concept, has, kept, rng)
    basics.buy_bag(basket)
    basics.take_free_things(basket)
    basics.buy_list(basket, concept.taste.tools, needed=True)
    main = arms.buy_main_weapon(basket)
    pieces = {"main-hand": main, "off-hand": arms.buy_off_hand_weapon(basket, main)}

    basics.buy_more_spellbooks(basket, build)
    basket.accept_load()
    basket.set_aside_lb = min(CLOAK_LB, concept.budget_cp // CP_A_POUND_OF_MAGIC)
    armorer = Armorer(basket)
    with_shield = concept.plan.style in SHIELDS_BY_STYLE and arms.has_free_hand(basket)
    share = ARMOR_SHARE if with_shield and concept.plan.style == "shield" else 1
    pieces["chestpiece"] = armorer.buy("armor", "chestpiece", share)
    if with_shield:
        pieces["off-hand"] = armorer.buy("shield", "off-hand", 1)
    basket.settle_load()

    # With a weak back, the second weapon comes after the head of the kit and before the rest of it.
    kit = list(concept.taste.kit.items())
    still_wanted = basics.buy_list(basket, dict(kit[:KIT_ESSENTIALS]))
    pieces["spare"] = arms.buy_spare_weapon(basket, main)
    arms.buy_special_materials(basket)
    # Magic weighs little, but a full kit would leave no room for even that.
    for_magic_lb = min(basket.room_lb * 0.8, concept.budget_cp // CP_A_POUND_OF_MAGIC, MOST_MAGIC_LB)
    basket.set_aside_lb += max(0, for_magic_lb)
    still_wanted |= basics.buy_list(basket, dict(kit[KIT_ESSENTIALS:]))
    basket.set_aside_lb = 0

    # Supplies are chosen after the magic, so that no potion repeats a bonus that is worn.
    supplies_cp = int(max(concept.budget_cp * SUPPLIES_SHARE, min(basket.left_cp * 0.7, 100_00)))
    supplies_cp = min(supplies_cp, basket.left_cp)
    if basket.left_cp - supplies_cp >= LEAST_FOR_MAGIC_CP:
        buy_magic(basket, armorer, pieces, keep_cp=supplies_cp)
        basket.settle_load()
    buy_supplies(basket, min(basket.left_cp, supplies_cp * 1.5))
    # Lighter armor, or magic that was not found, may have left room for what had to give way.
    basics.buy_list(basket, still_wanted)
    if not pieces["spare"]:
        arms.buy_spare_weapon(basket, main)
    if basket.left_cp > concept.budget_cp * IDLE_SHARE:
        buy_supplies(basket, basket.left_cp * 0.8, only=("wand", "scroll"))
    purse = take_change(basket)
    return Loadout(_pack(basket), purse, kept.coins_weigh)


def _pack(basket: Basket) -> list[Gear]:
    """Arms first and odds and ends last, each under a name of its own."""
    types = basket.catalogue.types
    bought = sorted(
        basket.items, key=lambda gear: (PLACES.get(types[gear.type].kind, 0), gear.slot != "main-hand")
    )
    taken = {fold(gear.name) for gear in basket.kept}
    for gear in bought:
        if (folded := fold(gear.name)) in taken:
            gear.name = free_name(gear.name, taken)
            folded = fold(gear.name)
        taken.add(folded)
    items = basket.kept + bought
    bag_at = next((at for at, gear in enumerate(items) if gear is basket.bag), None)
    for gear in basket.stowed:
        gear.inside = bag_at
    return items
