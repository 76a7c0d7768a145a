from django.conf import settings
from django.db import models
from django.utils import timezone


class Receipt(models.Model):
    """What came of a form, kept for a while so that sending it again gets the same answer."""

    token = models.CharField(primary_key=True, max_length=64)
    at = models.DateTimeField(default=timezone.now, db_index=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    address = models.TextField(blank=True, help_text="Where the reply led. Empty while it is under way.")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.text
