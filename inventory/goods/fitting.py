"""Armor and shields for a body that is not shaped like a humanoid's."""

from dataclasses import replace

from inventory.goods.catalogue import Catalogue
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear
from inventory.goods.pricing import price_cp

NONHUMANOID_TIMES = 2  # at every size. The weight is a humanoid's


def for_nonhumanoid(gear: Gear, catalogue: Catalogue) -> Gear:
    """Its craft, material and magic cost what they always do. Any other item comes back as it is."""
    row = catalogue.type_of(gear)
    if row.kind not in ("armor", "shield"):
        return gear
    plain = row.counts_as if row.masterwork or row.magic else row.key
    own_cp, plain_cp = (price_cp(new_gear(catalogue, key, gear.size), catalogue) for key in (row.key, plain))
    price = own_cp + plain_cp * (NONHUMANOID_TIMES - 1)
    return replace(gear, price_cp=price, notes="Made for a nonhumanoid body.")
