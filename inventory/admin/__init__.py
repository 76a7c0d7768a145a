"""What every rule table's admin shares, and the item tables' own."""

from inventory.admin import items, merchants

__all__ = ["items", "merchants"]
