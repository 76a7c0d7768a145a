from inventory.models.base import RulesToken
from inventory.models.holdings import Hold, Inventory, Item
from inventory.models.ledger import Deed, LedgerLine
from inventory.models.receipts import Receipt
from inventory.models.shipped import ShippedDigest, ShippedRow
from inventory.models.tables import ItemAbility, ItemType, Material, Service
from inventory.models.tally import Tally
from inventory.models.trade import BasketLine, Merchant, MerchantKind, Offer, SettlementSize
from inventory.models.wishes import Wish

__all__ = [
    "BasketLine",
    "Deed",
    "Hold",
    "Inventory",
    "Item",
    "ItemAbility",
    "ItemType",
    "LedgerLine",
    "Material",
    "Merchant",
    "MerchantKind",
    "Offer",
    "Receipt",
    "RulesToken",
    "Service",
    "SettlementSize",
    "ShippedDigest",
    "ShippedRow",
    "Tally",
    "Wish",
]
