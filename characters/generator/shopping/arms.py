"""The plain weapons that a character starts from, and their ammunition."""

from collections.abc import Collection, Iterator

from characters.generator.chance import shuffled
from characters.generator.shopping.basket import Basket
from characters.generator.weapons import SPARE_THROWS, choose_weapon, main_weapon, obtainable, weapon_tags
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.levels.proficiency import can_wield
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import takes_material
from inventory.goods.gear import Gear
from inventory.goods.hands import in_two_hands
from inventory.goods.pricing import price_cp

ARCHERS_SHOTS = 40  # half as many for a weak back with no magic bag, which needs the room for armor
SPARE_SHOTS = 10
SPECIAL_SHOTS, SPECIAL_SHARE = 10, 0.02  # of one special material, and of the budget for it
BOW_SHARE = 0.4  # of the money left, for a bow built to its archer's Strength
SPARE_SHARE = 0.4  # of the money left, for a second weapon


@per_rulebook
def _rated_bows(book: Rulebook) -> dict[str, ItemType]:
    """Composite bows, by the plain bow that each counts as."""
    types = book.catalogue.types.values()
    return {row.counts_as: row for row in types if row.rating_price_cp and not row.magic and obtainable(row)}


def _made_to_measure(basket: Basket, item: ItemType, share: float) -> Gear:
    if bow := _rated_bows(basket.book).get(item.key):
        for rating in range(basket.has.modifier("str"), 0, -1):
            gear = basket.make(bow.key, strength_rating=rating)
            if price_cp(gear, basket.catalogue) <= basket.left_cp * share:
                return gear
    return basket.make(item.key)


def _buy_with_ammunition(basket: Basket, gear: Gear, shots: int, needed: bool) -> bool:
    key = basket.catalogue.types[gear.type].ammunition
    if not basket.buy(gear, needed):
        return False
    if not key or basket.owns(key):
        return True
    if ammunition := basket.on_sale(key):
        bundles = max(1, shots // ammunition.bundle)
        if basket.buy(basket.make(key, quantity=bundles * ammunition.bundle)):
            return True
        if basket.buy(basket.make(key, quantity=ammunition.bundle), needed):
            return True
    basket.put_back(gear)
    return False


def buy_main_weapon(basket: Basket) -> Gear | None:
    concept, has = basket.concept, basket.has
    if not basket.is_free("main-hand"):
        return None
    item = main_weapon(concept, has, basket.rng)
    if item and not item.worn_at:
        return None
    for _ in range(2):
        if item and obtainable(item):
            gear = _made_to_measure(basket, item, BOW_SHARE)
            gear.two_handed = item.effort == "one-handed" and (
                concept.plan.style == "two-handed" or not can_wield(item, has.proficiencies)
            )
            if basket.is_free("off-hand") or not in_two_hands(gear, basket.catalogue, basket.size):
                gear.slot = "main-hand"
            shots = ARCHERS_SHOTS // 2 if basket.is_weak and not basket.bag else ARCHERS_SHOTS
            if _buy_with_ammunition(basket, gear, shots, needed=True):
                return gear
        # The tools took the money for it, so anything will do for now.
        item = choose_weapon(concept, "melee", has.proficiencies, basket.left_cp, basket.room_lb, basket.rng)
    return None


def has_free_hand(basket: Basket) -> bool:
    held = [gear for gear in (*basket.kept, *basket.items) if gear.slot == "main-hand"]
    return basket.is_free("off-hand") and not any(
        in_two_hands(gear, basket.catalogue, basket.size) for gear in held
    )


def buy_off_hand_weapon(basket: Basket, main: Gear | None) -> Gear | None:
    if not main or basket.concept.plan.style != "two-weapons" or not has_free_hand(basket):
        return None
    # Without the feat the penalties are ruinous, so the second blade waits in the pack.
    slot = "off-hand" if "flag:two-weapon" in basket.has.tags else None
    twin = basket.catalogue.types[main.type]
    if twin.effort == "light" and basket.buy(gear := basket.make(twin.key, slot=slot)):
        return gear
    item = choose_weapon(
        basket.concept, "off-hand", basket.has.proficiencies, basket.left_cp // 2, basket.room_lb, basket.rng
    )
    return gear if item and basket.buy(gear := basket.make(item.key, slot=slot)) else None


def buy_spare_weapon(basket: Basket, main: Gear | None) -> Gear | None:
    """A blade for an archer, and something that flies for everyone else but unarmored townsfolk."""
    if {"trade", "unarmored"} <= basket.concept.tags or not basket.has_hands:
        return None
    tags = weapon_tags(basket.catalogue.types[main.type]) if main else frozenset()
    use = "melee" if "ranged" in tags else "missile"
    most_cp = int(basket.left_cp * SPARE_SHARE)
    item = choose_weapon(basket.concept, use, basket.has.proficiencies, most_cp, basket.room_lb, basket.rng)
    if not item or basket.owns(item.key):
        return None
    gear = _made_to_measure(basket, item, SPARE_SHARE / 2)
    if use == "missile" and not item.ammunition:
        gear.quantity = item.bundle * SPARE_THROWS
    return gear if _buy_with_ammunition(basket, gear, SPARE_SHOTS, needed=False) else None


def buy_special_materials(basket: Basket) -> None:
    """Something of silver or cold iron: ammunition, or one light blade for whoever fights hand to hand."""
    catalogue, rated = basket.catalogue, basket.taste.staples.get("material", {})
    most_cp = basket.concept.budget_cp * SPECIAL_SHARE
    for key in shuffled(rated, basket.rng, spread=0.5) if basket.has_hands else ():
        material = catalogue.materials.get(key)
        owned = any(gear.material == key for gear in basket.kept)
        if not material or material.retired or owned or basket.rng.random() * 10 >= rated[key]:
            continue
        for item, quantity in _things_to_strike_with(basket, rated):
            if takes_material(item, material):
                gear = basket.make(item.key, quantity=quantity, material=key)
                if price_cp(gear, catalogue) <= most_cp and basket.buy(gear):
                    break


def _things_to_strike_with(basket: Basket, materials: Collection[str]) -> Iterator[tuple[ItemType, int]]:
    owned = [(gear, basket.catalogue.type_of(gear)) for gear in (*basket.kept, *basket.items)]
    has_blade = any(item.is_weapon and gear.material in materials for gear, item in owned)
    if not has_blade and basket.concept.plan.style != "ranged":
        known = basket.has.proficiencies
        if blade := choose_weapon(
            basket.concept, "off-hand", known, basket.left_cp, basket.room_lb, basket.rng
        ):
            yield blade, 1
    for _, item in owned:
        if shots := basket.on_sale(item.ammunition):
            yield shots, SPECIAL_SHOTS
