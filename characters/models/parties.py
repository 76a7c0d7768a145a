"""A game master and players at one table. Who is in a party changes only under its stash's lock."""

import secrets
import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from characters.rules.book.variants import Variants
from inventory.services.keepers import StoreTerms

STASH_KIND = "party"


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


class Party(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(max_length=60)
    game_master = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="parties")
    stash = models.OneToOneField(
        "inventory.Inventory", models.CASCADE, related_name="party", help_text="The game master owns it."
    )
    invitation = models.CharField(max_length=32, unique=True, default=new_invitation)
    merchants = models.ManyToManyField(
        "inventory.Merchant", blank=True, related_name="parties", help_text="Those open to its players."
    )
    fighting = models.BooleanField(
        default=False, help_text="It has a fight that has not ended. Without one, no page asks about fights."
    )
    created_at = models.DateTimeField(auto_now_add=True)
    store_closed = models.BooleanField(default=False)
    settlement = models.ForeignKey(
        "inventory.SettlementSize",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Its size caps the store's prices.",
    )
    secret_roll = models.JSONField(
        null=True, blank=True, help_text="The game master's latest roll for every member."
    )
    variants = models.JSONField(
        null=True, blank=True, help_text="Given to every member. Until they are chosen, each keeps its own."
    )

    class Meta:
        verbose_name_plural = "parties"

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("parties:party", args=[self.pk])

    @property
    def chosen_variants(self) -> Variants | None:
        return None if self.variants is None else Variants(**self.variants)

    @property
    def store_terms(self) -> StoreTerms:
        size = self.settlement
        return StoreTerms(False, size.price_limit_cp, size.name) if size else StoreTerms(self.store_closed)

    @property
    def invitation_url(self) -> str:
        return reverse("parties:join", args=[self.invitation])


class MemberQuerySet(models.QuerySet["Member"]):
    def kept(self) -> "MemberQuerySet":
        return self.filter(character__deleted_at=None)

    def players(self) -> "MemberQuerySet":
        return self.kept().filter(npc=False)


class Member(models.Model):
    """A character's place in a party. It is in one party at a time."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="members")
    character = models.OneToOneField("characters.Character", models.CASCADE, related_name="membership")
    npc = models.BooleanField(
        default=False, help_text="Hidden from the players, and left out of the overview, splits and awards."
    )

    objects = MemberQuerySet.as_manager()

    def __str__(self) -> str:
        return self.character.name


class Hoard(models.Model):
    """Treasure that the game master is looking over. Rolling again makes a new row, so an id names it."""

    party = models.OneToOneField(Party, models.CASCADE, related_name="hoard")
    level = models.PositiveSmallIntegerField()
    coins = models.JSONField()
    items = models.JSONField()

    def __str__(self) -> str:
        return f"Level {self.level} hoard"


class PartyNote(models.Model):
    """Each note has one writer, so two people who write at once never overwrite each other."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="notes")
    writer = models.ForeignKey(
        "characters.Character",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Empty for the game master.",
    )
    who = models.CharField(max_length=100)
    text = models.TextField()
    secret = models.BooleanField(default=False, help_text="Only the game master reads it.")
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return self.text
