from django.db import models

from inventory.models.holdings import Inventory


class Wish(models.Model):
    """A member's mark on something in a shared inventory. It reserves nothing."""

    shared = models.ForeignKey(Inventory, models.CASCADE, related_name="wishes")
    wisher = models.ForeignKey(Inventory, models.CASCADE, related_name="+")
    # Not a reference, so that a sale which is undone brings the wish back with the item.
    item_id = models.BigIntegerField()

    class Meta:
        verbose_name_plural = "wishes"
        constraints = [
            models.UniqueConstraint(fields=["shared", "wisher", "item_id"], name="one_wish_an_item")
        ]

    def __str__(self) -> str:
        return f"{self.wisher} wants item {self.item_id}"
