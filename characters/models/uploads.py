import uuid

from django.conf import settings
from django.db import models


class PendingImport(models.Model):
    """A spreadsheet between its preview and its import, which another server may be the one to do."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    table = models.CharField(max_length=100)
    content = models.BinaryField()
    previewed = models.CharField(max_length=64, help_text="A hash of the changes that the user was shown.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Import of {self.table}"
