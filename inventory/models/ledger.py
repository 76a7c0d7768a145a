"""What happened to each inventory. Lines copy names and amounts, so they outlive what they speak of."""

from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone

from inventory.models.holdings import Inventory


class Deed(models.Model):
    """One finished action, over however many inventories it touched."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)
    token = models.CharField(
        max_length=64, null=True, blank=True, unique=True, help_text="A request that repeats it does nothing."
    )
    undoable = models.BooleanField(default=False)
    undone = models.BooleanField(default=False)
    is_undo = models.BooleanField(default=False)
    inventory_count = models.PositiveSmallIntegerField(
        default=1, help_text="More than its lines once one of the inventories is deleted."
    )
    moved = models.BooleanField(
        default=True, help_text="Off if it only told of something, such as an offer. Undo looks past it."
    )
    owner_undoes = models.BooleanField(
        default=False, help_text="It shared out an inventory, whose owner undoes it in place of its user."
    )

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d %H:%M}"


class LedgerLine(models.Model):
    """What a deed did to one inventory."""

    deed = models.ForeignKey(Deed, models.CASCADE, related_name="lines")
    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="ledger")
    who = models.CharField(max_length=150)
    text = models.TextField()
    change_cp = models.BigIntegerField(default=0)
    balance_cp = models.BigIntegerField()
    right = models.CharField(max_length=10, blank=True, help_text="What it took to do, and so to undo.")
    before = models.JSONField(default=dict, help_text="The items and coins that it changed, for undo.")
    after = models.JSONField(default=dict)

    class Meta:
        indexes = [models.Index(fields=["inventory", "-id"])]

    def __str__(self) -> str:
        return self.text


def forget_deeds(instance: Inventory, **kwargs: Any) -> None:
    """Before an inventory is deleted: a deed goes with the last ledger that tells of it."""
    elsewhere = LedgerLine.objects.filter(deed=models.OuterRef("pk")).exclude(inventory=instance)
    Deed.objects.filter(~models.Exists(elsewhere), lines__inventory=instance).delete()
    # Now, so that the other inventory of a shared deed sees itself as the last when both are deleted at once.
    instance.ledger.all().delete()
