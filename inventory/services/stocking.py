"""Rolling a merchant's stock and purse."""

from collections import defaultdict
from dataclasses import replace
from random import Random

from inventory.goods import crafting, pricing, qualities, words
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear
from inventory.goods.naming import fold
from inventory.models import MerchantKind, SettlementSize
from inventory.services.store import Ware, wares

TRIES_TO_IMPROVE = 8
# What costs no more than this share of the settlement's limit is stocked several at a time.
CHEAP_SHARE = 20


def roll_purse_cp(kind: MerchantKind, settlement: SettlementSize, dice: Random) -> int:
    """In whole gold pieces."""
    return settlement.purse_cp * kind.purse_percent * dice.randint(50, 150) // 100**3 * 100


def roll_stock(
    kind: MerchantKind, settlement: SettlementSize, catalogue: Catalogue, dice: Random
) -> list[Gear]:
    limit = settlement.price_limit_cp
    shelves: dict[tuple[str, bool], list[Ware]] = defaultdict(list)
    for ware in wares():
        row = ware.type
        if row.kind in kind.sells and 0 < ware.price_cp <= limit and (kind.sells_magic or not row.magic):
            shelves[row.kind, row.magic].append(ware)
    stock: list[Gear] = []
    while len(stock) < settlement.stock and (left := [shelf for shelf in shelves.values() if shelf]):
        # By the root, so that hundreds of scrolls do not crowd out a few staffs.
        shelf = dice.choices(left, [len(shelf) ** 0.5 for shelf in left])[0]
        stock.append(_stocked(shelf.pop(dice.randrange(len(shelf))), kind, limit, catalogue, dice))
    return sorted(stock, key=lambda gear: fold(gear.name))


def _stocked(ware: Ware, kind: MerchantKind, limit: int, catalogue: Catalogue, dice: Random) -> Gear:
    row, gear = ware.type, replace(ware.gear, generated=True)
    if row.kind in words.ARMS:
        if not row.magic and dice.randrange(100) < kind.improved_percent:
            gear = _improved(gear, kind.sells_magic, limit, catalogue, dice)
        if dice.randrange(100) < kind.small_percent:
            gear.size = "small"
    if not (_wears_out(ware) and dice.randrange(100) < kind.worn_percent and _wear(gear, catalogue, dice)):
        cheap = pricing.price_cp(gear, catalogue) * CHEAP_SHARE <= limit
        gear.quantity *= dice.randint(1, 3 if row.worn_at or row.charges else 10) if cheap else 1
    return gear


def _improved(plain: Gear, magic: bool, limit: int, catalogue: Catalogue, dice: Random) -> Gear:
    """The first try that the rules and the settlement allow; failing that, the plain item."""
    row = catalogue.type_of(plain)
    materials = [
        key
        for key, each in catalogue.materials.items()
        if crafting.takes_material(row, each) and not each.retired
    ]
    # By family first, so that an ability with thirty variants is no likelier than any other.
    families: dict[str, list[str]] = {}
    for key, each in catalogue.abilities.items():
        if crafting.takes_ability(row, each) and not each.retired:
            families.setdefault(each.family or key, []).append(key)
    abilities = [dice.choice(keys) for keys in families.values()]
    for _ in range(TRIES_TO_IMPROVE):
        bonus = dice.choice([0, 0, 1, 1, 1, 2, 2, 3, 4]) if magic else 0
        gear = replace(
            plain,
            masterwork=not bonus,
            enhancement=bonus,
            material=dice.choice(materials) if materials and dice.random() < 0.2 else None,
            abilities=(dice.choice(abilities),) if bonus and abilities and dice.random() < 0.4 else (),
        )
        if not crafting.crafting_problems(gear, catalogue) and pricing.price_cp(gear, catalogue) <= limit:
            return replace(gear, name=crafting.name_for(gear, catalogue))
    return plain


def _wears_out(ware: Ware) -> bool:
    row = ware.type
    lasting = row.worn_at or row.charges or row.kind in ("gear", "tool", "clothing", "wondrous", "transport")
    return bool(lasting) and row.bundle == 1 and not row.consumable


def _wear(gear: Gear, catalogue: Catalogue, dice: Random) -> bool:
    """Spends charges, or takes hit points short of breaking it. False if it has too few of either."""
    charges, hp = catalogue.type_of(gear).charges, qualities.max_hp(gear, catalogue)
    if charges > 1:
        gear.charges = dice.randint(1, charges - 1)
    elif hp > 1:
        gear.hp = dice.randint(max(1, hp // 3), hp - 1)
    return charges > 1 or hp > 1
