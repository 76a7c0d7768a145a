"""Inventories and what they hold. Only `inventory.services` changes them: it locks and keeps the ledger."""

import uuid

from django.conf import settings
from django.db import models
from django.db.models import F, Q

from inventory.goods.gear import Coins
from inventory.goods.words import SLOTLESS
from inventory.models.addresses import address_of


class Inventory(models.Model):
    """A character's pack, a merchant's stock or a stash."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=100)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="inventories")
    kind = models.CharField(max_length=20, default="stash", help_text="Chooses its keeper.")
    pp = models.PositiveBigIntegerField(default=0)
    gp = models.PositiveBigIntegerField(default=0)
    sp = models.PositiveBigIntegerField(default=0)
    cp = models.PositiveBigIntegerField(default=0)
    coins_weigh = models.BooleanField(default=True)
    max_items = models.PositiveIntegerField(default=500, help_text="A stack counts as one.")
    capacity_lb = models.PositiveIntegerField(
        null=True, blank=True, help_text="Empty for no limit. A character's comes from Strength instead."
    )
    version = models.PositiveBigIntegerField(default=0, help_text="Goes up with every change.")

    class Meta:
        verbose_name_plural = "inventories"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return address_of("inventory:page", self.pk)

    @property
    def purse(self) -> Coins:
        return Coins(self.pp, self.gp, self.sp, self.cp)


class Hold(models.Model):
    """Keeps items on the table. Deleting it frees them, so an offer that is gone strands nothing."""

    url = models.CharField(max_length=200, help_text="The page where the offer is accepted or declined.")

    def __str__(self) -> str:
        return self.url


class Item(models.Model):
    """One stack. `inventory.goods.gear.Gear` explains the fields."""

    inventory = models.ForeignKey(Inventory, models.CASCADE, related_name="items", db_index=False)
    position = models.PositiveIntegerField()
    # A key, not a reference: an imported item of a type that this site lacks is kept.
    type = models.TextField()
    name = models.TextField()
    name_key = models.CharField(max_length=200)
    quantity = models.PositiveBigIntegerField(default=1)
    hp = models.BigIntegerField(null=True, blank=True)
    slot = models.CharField(max_length=12, blank=True)
    container = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="contents")
    hold = models.ForeignKey(Hold, models.SET_NULL, null=True, blank=True, related_name="items")
    details = models.JSONField(default=dict, blank=True, help_text="Magic, material, size, notes and so on.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["inventory", "name_key"], name="one_item_a_name"),
            models.UniqueConstraint(
                fields=["inventory", "slot"], condition=~Q(slot__in=["", SLOTLESS]), name="one_item_a_slot"
            ),
            models.CheckConstraint(condition=Q(quantity__gte=1), name="no_empty_stack"),
            models.CheckConstraint(condition=~Q(container=F("id")), name="nothing_inside_itself"),
        ]

    def __str__(self) -> str:
        return self.name
