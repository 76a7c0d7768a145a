from django.db import models
from django.utils import timezone


class PlayLine(models.Model):
    """One step or roll in a character's log. Only `characters.sheet.play_log` writes it."""

    character = models.ForeignKey("characters.Character", models.CASCADE, related_name="log", db_index=False)
    at = models.DateTimeField(default=timezone.now)
    token = models.CharField(max_length=64, blank=True, help_text="A request that repeats it does nothing.")
    step = models.CharField(max_length=40, help_text="The step's key, such as “rest”.")
    who = models.CharField(max_length=100)
    text = models.TextField(blank=True)
    dice = models.JSONField(default=list, help_text="Each roll as it is shown.")
    changes = models.JSONField(default=list, help_text="Each value's path, before and after, for undo.")
    overwrote = models.JSONField(default=list, help_text="The fields that it set, whatever they held.")
    sent = models.TextField(blank=True, help_text="Its form, if it threw dice, to take it again.")
    throws = models.JSONField(default=list, help_text="Each throw, which real dice can replace.")
    offer = models.JSONField(null=True, blank=True, help_text="What it leaves to be given or paid.")
    follows = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="followers",
        help_text="Undoing that line undoes this one too. It may be another character's.",
    )  # fmt: skip
    in_ledger = models.BooleanField(default=False, help_text="It changed the pack or purse too.")
    final = models.BooleanField(default=False, help_text="It told a secret, so it cannot be undone.")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-id"]
        indexes = [models.Index(fields=["character", "-id"], name="log_by_character")]

    def __str__(self) -> str:
        return " ".join(self.parts)

    @property
    def parts(self) -> list[str]:
        """What it says, a row each."""
        return [*filter(None, [self.text]), *self.dice]
