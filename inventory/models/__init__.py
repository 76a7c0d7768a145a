from inventory.models.base import RulesToken
from inventory.models.holdings import Inventory
from inventory.models.shipped import ShippedDigest, ShippedRow
from inventory.models.tables import ItemAbility, ItemType, Material

__all__ = ["Inventory", "ItemAbility", "ItemType", "Material", "RulesToken", "ShippedDigest", "ShippedRow"]
