"""The one way that a view gets hold of a party. Whoever is not at the table gets a 404."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import IntegerField, UUIDField
from django.http import Http404, HttpRequest

from characters.models import Character, Member, Party
from characters.models.parties import MemberQuerySet
from characters.storage.versions import Source
from inventory.models import Inventory, Merchant
from inventory.models.prepared import Given, Prepared
from inventory.services.keepers import Visitor
from inventory.services.merchants import all_merchants


def _light(members: MemberQuerySet) -> MemberQuerySet:
    """In the order they joined. One small query: builds and play state are left unread."""
    found = members.select_related("character__inventory")
    return found.defer("character__build", "character__play").order_by("pk")


def _read(members: MemberQuerySet) -> list[Member]:
    return list(_light(members))


_ID = Given("party", UUIDField())
_PARTY = Prepared(Party.objects.select_related("stash").filter(pk=_ID))
_MERCHANTS = Prepared(all_merchants().filter(parties=_ID))
_KEPT = Member.objects.kept().filter(party=_ID).order_by("pk")
_PLAYERS = Prepared(_light(_KEPT.players()))
_PLAYED_BY = Prepared(_light(_KEPT.players().filter(character__owner=Given("user", IntegerField()))))
_PLACE = ("character", "character__updated_at", "character__inventory__version", "npc", "character__owner")
_ALL_PLACES, _PLAYERS_PLACES = (Prepared(each.values_list(*_PLACE)) for each in (_KEPT, _KEPT.players()))
_ROSTER = Prepared(
    _KEPT.players().values_list(
        "character", "character__name", "character__level", "pk", "character__owner", "character__inventory"
    )
)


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


class PackName(NamedTuple):
    """All that a link needs of an Inventory."""

    pk: UUID
    name: str

    def get_absolute_url(self) -> str:
        return Inventory(pk=self.pk).get_absolute_url()


class Player(NamedTuple):
    """A character as the page's lists name it. Unlike a model, it is equal only while it reads the same."""

    pk: UUID
    name: str
    level: int
    member_id: int
    owner_id: int
    pack_id: UUID

    @property
    def pack(self) -> PackName:
        return PackName(self.pack_id, self.name)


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
        rows = (_ALL_PLACES if self.is_game_master else _PLAYERS_PLACES).all(party=self.party.pk)
        return [Place(Source(pk, saved_at, pack), npc, owner) for pk, saved_at, pack, npc, owner in rows]

    @cached_property
    def roster(self) -> tuple[Player, ...]:
        """Of `players`, and far quicker to read."""
        return tuple(map(Player._make, _ROSTER.all(party=self.party.pk)))

    @property
    def plays(self) -> bool:
        return any(place.owner_id == self.user.pk and not place.npc for place in self.places)

    @cached_property
    def members(self) -> list[Member]:
        return _read(self._seen)

    @cached_property
    def players(self) -> list[Member]:
        return _PLAYERS.all(party=self.party.pk)

    @property
    def npcs(self) -> list[Member]:
        """Empty for anyone but the game master."""
        return [member for member in self.members if member.npc]

    @cached_property
    def mine(self) -> list[Member]:
        """The visitor's own player characters."""
        return _PLAYED_BY.all(party=self.party.pk, user=self.user.pk) if self.user.pk else []

    def members_among(self, character_ids: Collection[UUID]) -> list[Member]:
        """Of `members`, without reading the others."""
        return _read(self._seen.filter(character__in=character_ids))

    @cached_property
    def merchants(self) -> list[Merchant]:
        return _MERCHANTS.all(party=self.party.pk)


def open_party(request: HttpRequest, pk: UUID, *, as_game_master: bool = False) -> Seat:
    if (party := _PARTY.first(party=pk)) is None:
        raise Http404
    seat = Seat(party, request.user)
    if not (seat.is_game_master or (not as_game_master and seat.plays)):
        raise Http404
    return seat
