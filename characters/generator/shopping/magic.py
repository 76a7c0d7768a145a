"""Spending what is left on masterwork and magic."""

from characters.generator.shopping.armor import SLOWING, Armorer, suit_of
from characters.generator.shopping.bargains import Bargainer, Offer
from characters.generator.shopping.basket import Basket
from characters.generator.shopping.claims import claim, innate_claims, row_claims
from characters.generator.shopping.enchanting import Enchanter
from characters.generator.shopping.market import item_claims, named_offers, strength_offer, wonder_offers
from characters.generator.shopping.worth import Appraiser
from characters.generator.weapons import weapon_tags
from inventory.goods.crafting import name_for
from inventory.goods.gear import Gear
from inventory.goods.qualities import armor_values, weight_lb
from inventory.goods.words import SLOTLESS

ANY_DEX = 100
# One item may take a third of the budget, half of a small one, or most of a tiny one.
SMALL_BUDGET_CP, TINY_BUDGET_CP = 20_000_00, 2000_00
# How much an improvement is worth on a weapon other than the main one.
OFF_HAND_SHARE, SPARE_SHARE = 0.6, 0.2
# From this budget on, nobody goes without an item for the main ability and a bonus on saves.
WELL_OFF_CP, VITAL_WORTH = 16_000_00, 40
RICH_CP = 500_000_00
MAIN_ABILITY_LB = 12  # a tome, a rod and a few things to wear


def appraiser_for(basket: Basket) -> Appraiser:
    weapon, worn, room_for_dex = basket.concept.weapon, set(), ANY_DEX
    for gear in (*basket.kept, *basket.items):
        kind = basket.catalogue.type_of(gear).kind
        if gear.slot and kind == "armor":
            values = armor_values(gear, basket.catalogue)
            worn |= {"armored", f"{values.category}-armor"}
            if values.max_dex is not None:
                room_for_dex = 2 * max(0, values.max_dex - basket.has.modifier("dex"))
        elif gear.slot and kind == "shield":
            worn.add("shield")
    return Appraiser(basket, weapon_tags(weapon) if weapon else frozenset(), worn, room_for_dex)


def _kept_claims(basket: Basket) -> int:
    book, claims = basket.book, 0
    for gear in basket.kept:
        if gear.type in basket.catalogue.types:
            claims |= claim(book, f"item/{gear.type}")
        if gear.slot:
            claims |= item_claims(book, basket.catalogue.type_of(gear))
            claims |= claim(book, gear.slot) if gear.slot != SLOTLESS else 0
            for key in filter(basket.catalogue.abilities.__contains__, gear.abilities):
                claims |= row_claims(book, "ability_effects", key)
    return claims


def _start_with_cheapest(bargainer: Bargainer, offers: list[Offer], claims: int) -> None:
    """It holds the place, and is traded up later."""
    if found := [offer for offer in offers if offer.claims & claims]:
        bargainer.choose([min(found, key=lambda offer: offer.price_cp)])


def buy_magic(basket: Basket, armorer: Armorer, pieces: dict[str, Gear | None], keep_cp: int) -> None:
    """`pieces` holds the arms and armor bought so far, by slot, with "spare" for the second weapon."""
    book, budget_cp = basket.book, basket.concept.budget_cp
    taken = innate_claims(basket.has) | _kept_claims(basket)
    most_cp = max(budget_cp / 3, min(budget_cp, SMALL_BUDGET_CP) / 2, min(budget_cp, TINY_BUDGET_CP) * 0.8)
    enchanter = Enchanter(basket, appraiser_for(basket), taken, most_cp)
    held: list[Offer] = []
    # The load was planned around armor that slows, so bracers and robes cannot take its place.
    armored = claim(book, "ac/armor") if basket.armor_slows else 0
    offers = list(wonder_offers(basket, enchanter, taken | armored))
    for role, gear in pieces.items():
        if gear is None:
            continue
        is_weapon = basket.catalogue.types[gear.type].is_weapon
        share = {"spare": SPARE_SHARE, "off-hand": OFF_HAND_SHARE}.get(role, 1) if is_weapon else 1
        worth = 0 if is_weapon else armorer.worth(suit_of(book, gear))
        plain, *better = enchanter.ladder(gear, role, worth, share)
        held.append(plain)
        offers += better
        if share == 1 and gear.slot and gear.price_cp is None:  # no named suit fits a nonhumanoid
            offers += named_offers(basket, enchanter, armorer, gear, taken)

    on_saves = claim(book, "will/resistance")
    main_ability = f"score:{basket.concept.plan.abilities[0]}"
    on_main_ability = claim(book, f"{main_ability}/enhancement")
    vital = on_saves | on_main_ability if budget_cp >= WELL_OFF_CP else 0
    for_good = claim(book, f"{main_ability}/inherent")
    urgent = on_saves | on_main_ability | for_good
    firsts = [offer for offer in offers if offer.claims & urgent]
    for offer in firsts:
        if offer.claims & vital:
            offer.worth += VITAL_WORTH * (offer.claims & vital).bit_count()
    plain_pieces = list(held)
    left_cp = basket.left_cp - keep_cp
    cramped = budget_cp >= RICH_CP and basket.room_lb < MAIN_ABILITY_LB
    found = strength_offer(basket, enchanter.appraiser, taken) if cramped else None
    if found and found[0].price_cp <= min(left_cp, most_cp):
        # A weak back must not cost the rich their main ability.
        belt, strength = found
        basket.count_on_strength(strength)
        held.append(belt)
        vital, left_cp = vital | claim(book, "score:str/enhancement"), left_cp - belt.price_cp
    bargainer = Bargainer(basket, held, vital, left_cp)
    bargainer.room_lb -= sum(offer.weight_lb for offer in held[len(plain_pieces) :])
    # Saves come first: a cloak of Charisma would take the one slot that a cheap bonus on them can use.
    _start_with_cheapest(bargainer, firsts, vital & on_saves)
    if budget_cp >= RICH_CP:
        # A tome is dear, so its turn comes late, when trinkets would have filled a weak back.
        _start_with_cheapest(bargainer, firsts, for_good)
        bargainer.choose([offer for offer in firsts if offer.claims & on_main_ability])
    bargainer.choose(offers)
    basket.left_cp = bargainer.left_cp + keep_cp
    basket.claimed = bargainer.claimed | taken

    for offer in plain_pieces:
        basket.items = [gear for gear in basket.items if gear is not offer.gear]
        basket.weight_lb -= offer.weight_lb
    _take_home(basket, bargainer)


def _take_home(basket: Basket, bargainer: Bargainer) -> None:
    fingers = iter(bargainer.fingers)
    for offer in bargainer.held:
        sample = offer.gear
        gear = Gear(
            type=sample.type,
            name=sample.name,
            size=sample.size,
            generated=True,
            slot=next(fingers) if offer.ring else sample.slot,
            quantity=sample.quantity,
            material=sample.material,
            price_cp=sample.price_cp,
            notes=sample.notes,
            strength_rating=sample.strength_rating,
            two_handed=sample.two_handed,
            masterwork=sample.masterwork or offer.masterwork,
            enhancement=offer.enhancement,
            abilities=offer.abilities,
        )
        if offer.masterwork:  # as every improved piece is
            gear.name = name_for(gear, basket.catalogue)
        basket.items.append(gear)
        if basket.catalogue.types[gear.type].kind == "armor":
            basket.armor_slows = armor_values(gear, basket.catalogue).category in SLOWING
        weight = weight_lb(gear, basket.catalogue)
        basket.weight_lb += 0 if basket.stow(gear, weight) else weight
