"""Caps on what one visitor can add to the site. docs/hosting.md states them; 0 turns one off."""

import ipaddress
import time

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from inventory.models import Tally


class LimitReached(Exception):
    """Its text is for the visitor. If no view catches it, the site answers 429 with that text."""


def _network(request: HttpRequest) -> str:
    """The visitor's address. With IPv6, one household has a whole /64."""
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.ip_network((int(address), 64), strict=False))


def count_new(request: HttpRequest, things: str, most: int) -> None:
    """Counts one more of `things`, such as "new characters", against this address's hourly allowance."""
    if not most:
        return
    hour, seconds = divmod(int(time.time()), 3600)
    key = salted_hmac(things, f"{_network(request)} {hour}", algorithm="sha256").hexdigest()
    with_room = Tally.objects.filter(pk=key, count__lt=most)
    if with_room.update(count=F("count") + 1):
        return
    Tally.objects.filter(hour__lt=hour).delete()
    Tally.objects.bulk_create([Tally(key=key, hour=hour)], ignore_conflicts=True)
    if not with_room.update(count=F("count") + 1):
        raise LimitReached(
            f"This site allows {most:,} {things} an hour from one network address. "
            f"Try again in {60 - seconds // 60} min."
        )


def allow_new(request: HttpRequest, things: str, owned: int) -> None:
    """Call before saving one more of `things`, such as "characters", of which the visitor has `owned`."""
    if settings.MOST_OWNED and owned >= settings.MOST_OWNED:
        raise LimitReached(f"One owner can keep {settings.MOST_OWNED:,} {things}. Delete one to make room.")
    count_new(request, f"new {things}", settings.MOST_NEW_AN_HOUR)
