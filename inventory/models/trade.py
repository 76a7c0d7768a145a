"""Merchants, the tables that they are rolled from, and open offers."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from inventory.goods import words
from inventory.models.base import Rule
from inventory.models.fields import WordsField
from inventory.models.holdings import Hold, Inventory

PERCENT = [MaxValueValidator(100)]


class MerchantKind(Rule):
    sells = WordsField(words=words.KINDS, blank=False, help_text="The kinds of item in its stock.")
    sells_magic = models.BooleanField(default=True, help_text="Off, it stocks nothing magic.")
    worn_percent = models.PositiveSmallIntegerField(
        "worn (%)", default=20, validators=PERCENT, help_text="How much of the stock is damaged or part used."
    )
    improved_percent = models.PositiveSmallIntegerField(
        "improved (%)", default=0, validators=PERCENT,
        help_text="How many weapons and armors are masterwork, of a special material or enchanted.",
    )  # fmt: skip
    small_percent = models.PositiveSmallIntegerField(
        "Small (%)", default=15, validators=PERCENT, help_text="How many weapons and armors are Small."
    )
    purse_percent = models.PositiveSmallIntegerField(
        "purse (%)", default=100, help_text="Of the usual purse for the settlement."
    )
    signs = WordsField(help_text="Names for its shops, separated by commas.")


class SettlementSize(Rule):
    price_limit_cp = models.PositiveIntegerField(
        "dearest item (cp)", default=100_00, help_text="No merchant here stocks anything that costs more new."
    )
    purse_cp = models.PositiveIntegerField(
        "usual purse (cp)", default=100_00, help_text="A merchant has from half to one and a half times this."
    )
    stock = models.PositiveSmallIntegerField(
        default=10,
        validators=[MinValueValidator(1), MaxValueValidator(200)],
        help_text="How many different items a merchant stocks, if its kind has that many.",
    )


class Merchant(models.Model):
    """Its name, owner, purse and stock are its inventory's."""

    inventory = models.OneToOneField(Inventory, models.CASCADE, primary_key=True)
    kind = models.ForeignKey(MerchantKind, models.PROTECT, related_name="merchants")
    settlement = models.ForeignKey(SettlementSize, models.PROTECT, related_name="merchants")
    created_at = models.DateTimeField(default=timezone.now)
    token = models.CharField(
        max_length=64,
        null=True,
        blank=True,
        unique=True,
        help_text="A request that repeats it rolls no more.",
    )

    def __str__(self) -> str:
        return self.inventory.name

    def get_absolute_url(self) -> str:
        return reverse("inventory:merchant", args=[self.pk])


class Offer(Hold):
    """A trade that waits for a yes. Its terms never change: other terms are another offer.

    It is a Hold, so however it is deleted, even along with an inventory, what it kept on the table is freed.
    """

    proposer = models.ForeignKey(Inventory, models.CASCADE, related_name="offers_made")
    partner = models.ForeignKey(Inventory, models.CASCADE, related_name="offers_received")
    terms = models.JSONField(help_text="As the proposer sees them.")
    is_match = models.BooleanField(default=False, help_text="The partner's item was pulled out for it.")
    proposer_agreed = models.BooleanField(default=False)
    partner_agreed = models.BooleanField(default=False)

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(proposer=F("partner")), name="offer_to_another")]


class BasketLine(models.Model):
    """Something put by to buy from the store. It changes only under its inventory's lock."""

    inventory = models.ForeignKey("inventory.Inventory", models.CASCADE, related_name="basket")
    order = models.TextField(
        help_text="The order form's fields as a query, so it is priced afresh each time."
    )

    def __str__(self) -> str:
        return self.order
