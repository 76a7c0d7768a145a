from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_guest = models.BooleanField(
        default=False, help_text="Made at a visitor's first save; has no password."
    )
