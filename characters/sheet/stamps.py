"""Spares a sheet in a party from polling for the change that its own click has just shown."""

from datetime import datetime

from django.http import HttpRequest
from django.template.loader import render_to_string

from characters.models import Character
from inventory.web.digests import digest, held_digests


def state_digest(saved_at: datetime, pack_version: int) -> str:
    """A page's #live carries it, so each request says which state of the character the page shows."""
    return digest("state", saved_at.timestamp(), pack_version)


def renewed_stamp(request: HttpRequest, character: Character, saved_at: datetime, pack_version: int) -> str:
    """A new #live, if the page showed the state that the click began from. Otherwise it has more to poll for.

    Call it before drawing the panels, so that they are at least as new as the stamp.
    """
    if state_digest(saved_at, pack_version) not in held_digests(request):
        return ""
    return render_to_string("parties/renewed.html", {"character": character, "user": request.user})
