"""What a page needs to keep up with the table. templates/parties/live.html hands it to static/js/live.js."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from characters.models import Character, Member
from characters.parties.access import Seat
from characters.sheet.stamps import state_digest
from characters.storage import changes
from characters.storage.fights import fight_stamp
from inventory.models import LedgerLine
from inventory.services.keepers import Visitor
from inventory.web.digests import digest

# Where rpgsite/hosting/streams.py puts a StreamRequest, in the request's ASGI scope.
STREAM_KEY = "rpgsite.stream"


@dataclass(eq=False)
class StreamRequest:
    person: str = ""
    topics: Sequence[str] = ()


def wants_stream(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "text/event-stream"


def listen(request: HttpRequest, *topics: str) -> HttpResponse:
    """For a visitor whom the view has let in. A server with room for a stream sends one in place of this.

    Otherwise the browser takes the empty reply as a quiet no, and the page goes on polling.
    """
    if asked := request.META.get("asgi.scope", {}).get(STREAM_KEY):
        asked.person, asked.topics = changes.person_topic(request.user.pk), topics
    return HttpResponse(status=204)


def party_topics(seat: Seat) -> list[str]:
    return [changes.party_topic(seat.party.pk), *[changes.npcs_topic(seat.party.pk)] * seat.is_game_master]


def stamp(seat: Seat) -> str:
    """Changes whenever something on this visitor's party page does. Take it before reading the rest."""
    party = seat.party
    members = [f"{pk.int} {saved_at.timestamp()} {pack}" for (pk, saved_at, pack), _, _ in seat.places]
    merchants = [(each.pk, each.inventory.version) for each in seat.merchants]
    return digest(party.name, party.invitation, party.stash.version, merchants, *members)


def membership_of(character: Character) -> Member | None:
    """A minion goes by its master's."""
    return getattr(character.master or character, "membership", None)


def sheet_topics(character: Character) -> list[str]:
    member = membership_of(character)
    return [changes.sheet_topic(member.character_id), changes.order_topic(member.party_id)] if member else []


def sheet_stamp(character: Character) -> str:
    """In parts, so that another's turn in the fight need not draw the sheet, nor a wound the pack."""
    member = membership_of(character)
    minions = Character.objects.filter(master=character).order_by("pk") if character.has_minions else None
    versions = () if minions is None else minions.values_list("updated_at", "inventory__version")
    own = digest(character.updated_at, character.inventory.version, *versions)
    return f"{own}_{digest(*fight_stamp(member.party)) if member else ''}_{character.inventory.version}"


def only_the_fight_differs(seen: str, current: str) -> bool:
    return seen.partition("_")[0] == current.partition("_")[0]


def the_pack_differs(seen: str, current: str) -> bool:
    return seen.split("_")[2:] != current.split("_")[2:]


def sheet_watch(user: Visitor, character: Character, taken: str = "") -> dict[str, object]:
    """`taken` is its stamp, if the caller has that already."""
    return {
        "address": reverse("parties:poll-sheet", args=[character.pk]),
        "stamp": taken or sheet_stamp(character),
        "state": state_digest(character.updated_at, character.inventory.version),
        "news": news(user, [character]),
    }


def news(user: Visitor, characters: Sequence[Character]) -> LedgerLine | None:
    """What someone else last did to one of the user's own among these: an offer, a share, a gift."""
    own = [character.inventory_id for character in characters if character.owner_id == user.pk]
    lines = LedgerLine.objects.filter(inventory__in=own).exclude(deed__user=user.pk)
    return lines.only("text").order_by("-id").first()
