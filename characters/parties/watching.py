"""What a page needs to keep up with the table. templates/parties/live.html hands it to static/js/live.js."""

from collections.abc import Sequence

from django.urls import reverse

from characters.models import Character
from characters.parties.access import Seat
from characters.storage.fights import fight_stamp
from inventory.models import LedgerLine
from inventory.services.keepers import Visitor
from inventory.web.digests import digest


def stamp(seat: Seat) -> str:
    """Changes whenever something on this visitor's party page does. Take it before reading the rest."""
    party = seat.party
    members = [
        (each.pk, each.character.updated_at, each.character.inventory.version) for each in seat.members
    ]
    merchants = [(each.pk, each.inventory.version) for each in seat.merchants]
    return digest(party.name, party.invitation, party.stash.version, members, merchants, fight_stamp(party))


def sheet_stamp(character: Character) -> str:
    member = getattr(character, "membership", None)
    fight = fight_stamp(member.party) if member else []
    return digest(character.updated_at, character.inventory.version, *fight)


def sheet_watch(user: Visitor, character: Character) -> dict[str, object]:
    address = reverse("parties:poll-sheet", args=[character.pk])
    return {"address": address, "stamp": sheet_stamp(character), "news": news(user, [character])}


def news(user: Visitor, characters: Sequence[Character]) -> LedgerLine | None:
    """What someone else last did to one of the user's own among these: an offer, a share, a gift."""
    own = [character.inventory_id for character in characters if character.owner_id == user.pk]
    lines = LedgerLine.objects.filter(inventory__in=own).exclude(deed__user=user.pk)
    return lines.only("text").order_by("-id").first()
