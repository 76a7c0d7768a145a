from django.db import models


class Tally(models.Model):
    """How many things of one kind came from one address in one hour. Every server process shares it."""

    key = models.CharField(primary_key=True, max_length=64)
    hour = models.PositiveIntegerField(db_index=True, help_text="Counted from 1970.")
    count = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.count} in hour {self.hour}"
