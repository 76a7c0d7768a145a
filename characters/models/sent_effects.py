from django.db import models


class SentEffectQuerySet(models.QuerySet["SentEffect"]):
    def waiting(self) -> "SentEffectQuerySet":
        return self.filter(models.Q(answer=None) | models.Q(answer__undone=True), line__undone=False)


class SentEffect(models.Model):
    """An effect or healing on its way to another party member. `characters.sheet.sending` writes it."""

    line = models.ForeignKey("characters.PlayLine", models.CASCADE, related_name="sent_effects")
    # Without a constraint, whose check would make two who heal each other wait for each other's lock.
    to = models.ForeignKey(
        "characters.Character", models.CASCADE, related_name="sent_effects", db_constraint=False
    )
    parcel = models.JSONField()
    at_once = models.BooleanField(default=False, help_text="It needs no tap to accept.")
    answer = models.ForeignKey(
        "characters.PlayLine", models.CASCADE, null=True, blank=True, related_name="+",
        help_text="The step that accepted or declined it.",
    )  # fmt: skip

    objects = SentEffectQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.parcel["name"])
