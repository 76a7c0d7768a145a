"""An invitation sends a visitor off to make a character, with `?next=` for the way back."""

import re

from django.http import HttpRequest

from characters.models import Party
from characters.rules.book.variants import USUAL, Variants

LONGEST_ADDRESS = 200


def way_back(request: HttpRequest) -> str:
    """Where to go once the character is made: a page of this site, or "" for its sheet."""
    address = request.GET.get("next", "")
    return address if len(address) <= LONGEST_ADDRESS and re.fullmatch(r"(/[\w-]+)+/", address) else ""


def variants_at(address: str) -> Variants:
    """Those of the party that an invitation leads to."""
    invited = re.fullmatch(r"/parties/join/([\w-]+)/", address)
    party = Party.objects.filter(invitation=invited[1]).first() if invited else None
    return (party and party.chosen_variants) or USUAL
