"""What the fixtures held at the last sync, so that the next can tell an admin's edit from an old value."""

from django.db import models


class ShippedRow(models.Model):
    table = models.CharField(max_length=100, help_text="The model's label, such as characters.race.")
    key = models.CharField(max_length=140)
    family = models.CharField(max_length=250, db_index=True, help_text="The rule that it is, or belongs to.")
    values = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["table", "key"], name="one_shipped_row_a_key")]

    def __str__(self) -> str:
        return f"{self.table} {self.key}"


class ShippedDigest(models.Model):
    """One row: a hash of the fixtures last synced. Locking it keeps two syncs apart."""

    digest = models.CharField(max_length=64)
    conflicts = models.JSONField(default=list, help_text="What the last change of fixtures could not apply.")

    def __str__(self) -> str:
        return self.digest
