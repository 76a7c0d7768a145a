"""The one way that a view gets hold of a party. Whoever is not at the table gets a 404."""

from dataclasses import dataclass
from functools import cached_property
from uuid import UUID

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from characters.models import Member, Party
from inventory.models import Merchant
from inventory.services.keepers import Visitor
from inventory.services.merchants import all_merchants


def members_of(party: Party) -> list[Member]:
    """In the order they joined, NPCs too. One small query: builds and play state are left unread."""
    members = party.members.kept().select_related("character__inventory")
    return list(members.defer("character__build", "character__play").order_by("pk"))


@dataclass
class Seat:
    """A party as one visitor sees it."""

    party: Party
    user: Visitor

    @property
    def is_game_master(self) -> bool:
        return self.party.game_master_id == self.user.pk

    @cached_property
    def members(self) -> list[Member]:
        return [member for member in members_of(self.party) if self.is_game_master or not member.npc]

    @property
    def players(self) -> list[Member]:
        return [member for member in self.members if not member.npc]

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
    if not (seat.is_game_master or (not as_game_master and seat.mine)):
        raise Http404
    return seat
