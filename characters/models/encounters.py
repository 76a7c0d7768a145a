"""Foes that are kept ready for a fight. `characters.fights.encounters.saved` writes them."""

import uuid
from typing import Any

from django.conf import settings
from django.db import models
from django.urls import reverse

MOST_NOTES = 10_000


class Encounter(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    name = models.CharField(max_length=100)
    notes = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=1, help_text="Counts the changes to its name and notes.")
    party = models.ForeignKey(
        "characters.Party", models.SET_NULL, null=True, related_name="+", help_text="Whom it is meant for."
    )
    levels = models.JSONField(default=list, help_text="Typed levels, which stand in for the party's own.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-updated_at"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounters:page", args=[self.pk])


class FoeGroup(models.Model):
    """So many foes of one kind and challenge rating."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=200)
    kind = models.TextField(help_text="More of this name and kind join the group.")
    count = models.PositiveSmallIntegerField()
    files = models.JSONField(help_text="Character files without their sheets. The last stands for the rest.")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.name} ×{self.count}" if self.count > 1 else self.name

    @property
    def each_file(self) -> list[dict[str, Any]]:
        """One for each foe."""
        return [*self.files, *self.files[-1:] * (self.count - len(self.files))]
