import uuid

from django.conf import settings
from django.db import models


class SavedDraft(models.Model):
    """A character that is still in the builder. `characters.editing.builder.drafts` reads and writes it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    title = models.TextField()
    content = models.JSONField()
    step = models.CharField(max_length=20, help_text="Where its owner left off.")
    revision = models.PositiveIntegerField(
        default=1, help_text="Counts the buttons pressed, so that a page opened before one cannot undo it."
    )
    updated_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return self.title
