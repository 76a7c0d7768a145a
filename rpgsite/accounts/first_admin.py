"""The link that `serve` prints for creating the first admin. There is never a default password."""

from datetime import timedelta

from django.core import signing
from django.urls import reverse

from rpgsite.accounts.models import User

GOOD_FOR = timedelta(days=7)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="first-admin", sep=".")


def _admin_exists() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def first_admin_path() -> str:
    """Empty once the site has an admin."""
    return "" if _admin_exists() else reverse("accounts:first-admin", args=[_signer().sign("1")])


def is_open(token: str) -> bool:
    try:
        _signer().unsign(token, max_age=GOOD_FOR)
    except signing.BadSignature:
        return False
    return not _admin_exists()
