import unicodedata
from typing import Any

from axes.utils import reset as end_lockout
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.db import models


def username_key(username: str) -> str:
    """The same for names that differ only in case, in any script. SQLite itself folds only ASCII."""
    return unicodedata.normalize("NFKC", username).casefold()


class User(AbstractUser):
    is_guest = models.BooleanField(
        default=False, help_text="Made at a visitor's first save; has no password."
    )
    # Not unique, because a site can hold two accounts from before this column whose names share a key.
    username_key = models.TextField(db_default="", db_index=True, editable=False)
    claim = models.CharField(
        max_length=64,
        null=True,
        blank=True,
        unique=True,
        editable=False,
        help_text="A hash of a guest's cookie.",
    )

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.username_key = username_key(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "username_key"}
        has_new_password = getattr(self, "_password", None) is not None
        super().save(*args, **kwargs)
        # Whether by an emailed link, the admin or `changepassword`: the guesses were at the old one.
        if has_new_password:
            end_lockout(username=self.username)

    def clean(self) -> None:
        super().clean()
        if not self.username:  # a form has refused it already
            return
        alike = User.objects.filter(username_key=username_key(self.username)).values_list("pk", flat=True)
        if alike and self.pk not in alike:
            raise ValidationError({"username": "A user with that username already exists."})
