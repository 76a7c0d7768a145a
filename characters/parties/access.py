"""The one way that a view gets hold of a party. Whoever is not at the table gets a 404."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Character, Member, Party
from characters.models.parties import MemberQuerySet
from characters.storage.versions import Source
from inventory.models import Inventory, Merchant
from inventory.services.keepers import Visitor
from inventory.services.merchants import all_merchants


def _read(members: MemberQuerySet) -> list[Member]:
    """In the order they joined. One small query: builds and play state are left unread."""
    found = members.select_related("character__inventory")
    return list(found.defer("character__build", "character__play").order_by("pk"))


def members_of(party: Party) -> list[Member]:
    """NPCs too."""
    return _read(party.members.kept())


def with_builds(inventories: list[Inventory]) -> list[Inventory]:
    """Reads the builds that `_read` left out of their characters, in one query."""
    characters = {each.character.pk: each.character for each in inventories}
    for pk, build in Character.objects.filter(pk__in=characters).values_list("pk", "build"):
        characters[pk].build = build
    return inventories


class Place(NamedTuple):
    """The least that says who a member is, and whether it has changed."""

    source: Source
    npc: bool
    owner_id: int


@dataclass
class Seat:
    """A party as one visitor sees it."""

    party: Party
    user: Visitor

    @property
    def is_game_master(self) -> bool:
        return self.party.game_master_id == self.user.pk

    @property
    def _seen(self) -> MemberQuerySet:
        return self.party.members.kept() if self.is_game_master else self.party.members.players()

    @cached_property
    def places(self) -> list[Place]:
        """Of `members`, and far quicker to read when there are many."""
        versions = ("character", "character__updated_at", "character__inventory__version")
        rows = self._seen.order_by("pk").values_list(*versions, "npc", "character__owner")
        return [Place(Source(pk, saved_at, pack), npc, owner) for pk, saved_at, pack, npc, owner in rows]

    @property
    def plays(self) -> bool:
        return any(place.owner_id == self.user.pk and not place.npc for place in self.places)

    @cached_property
    def members(self) -> list[Member]:
        return _read(self._seen)

    @cached_property
    def players(self) -> list[Member]:
        return _read(self.party.members.players())

    @property
    def npcs(self) -> list[Member]:
        """Empty for anyone but the game master."""
        return [member for member in self.members if member.npc]

    @property
    def mine(self) -> list[Member]:
        """The visitor's own player characters."""
        return [member for member in self.players if member.character.owner_id == self.user.pk]

    @cached_property
    def merchants(self) -> list[Merchant]:
        return list(all_merchants().filter(parties=self.party))


def open_party(request: HttpRequest, pk: UUID, *, as_game_master: bool = False) -> Seat:
    seat = Seat(get_object_or_404(Party.objects.select_related("stash"), pk=pk), request.user)
    if not (seat.is_game_master or (not as_game_master and seat.plays)):
        raise Http404
    return seat
