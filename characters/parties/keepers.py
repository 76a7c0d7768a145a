"""What the inventory app asks about a party's stash, and about merchants that a party can shop at."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q
from django.http import HttpRequest

from characters.models import Character, Party
from characters.parties import loot, together
from characters.parties.access import Seat
from characters.parties.overview import drawn_members
from characters.parties.panels import render_swaps
from characters.rules.book.rulebook import Rulebook
from characters.storage.party_rights import GAME_MASTER, first_name, played_by
from characters.storage.rulebook import current_rulebook
from characters.storage.versions import source_of
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Loadout
from inventory.models import Inventory
from inventory.services.keepers import Bearer, Keeper, Right, StoreTerms, Visitor
from inventory.services.merchants import MerchantKeeper

# How to undo each thing that an action notes in the stash's memo.
_REVERSALS: dict[str, Callable[[Party, Any], str]] = {
    "hoard": loot.return_hoard,
    "xp": loot.take_back_xp,
    "steps": together.take_back_steps,
}


class StashKeeper(Keeper):
    """The game master manages the stash. Players put in and take out."""

    def __init__(self, inventory: Inventory) -> None:
        super().__init__(inventory)
        self._seats: dict[object, Seat] = {}

    @cached_property
    def party(self) -> Party:
        return self.inventory.party

    @cached_property
    def book(self) -> Rulebook:
        return current_rulebook()

    @property
    def party_id(self) -> object:
        return self.party.pk

    def seat(self, user: Visitor) -> Seat:
        return self._seats.setdefault(user.pk, Seat(self.party, user))

    def may(self, user: Visitor, right: Right) -> bool:
        if user.pk == self.inventory.owner_id:
            return True
        return right in ("view", "take") and bool(self.seat(user).mine)

    def url(self) -> str:
        return self.party.get_absolute_url()

    def name_of(self, user: Visitor) -> str:
        if user.pk == self.inventory.owner_id:
            return GAME_MASTER
        mine = self.seat(user).mine
        return mine[0].character.name if mine else "a player"

    def buyers(self, user: Visitor) -> Q:
        return Q(pk__in=self.party.merchants.values("pk"))

    def split_url(self) -> str:
        return f"{self.url()}sell-and-split/"

    def _taking(self, user: Visitor) -> list[Character]:
        seat = self.seat(user)
        return [member.character for member in (seat.players if seat.is_game_master else seat.mine)]

    def takers(self, user: Visitor) -> list[Inventory]:
        return [character.inventory for character in self._taking(user)]

    def taker_sizes(self, user: Visitor) -> list[tuple[str, str]]:
        taking = self._taking(user)
        drawn = drawn_members(self.book, [source_of(each) for each in taking])
        return [(each.name, drawn[each.pk].size) for each in taking if each.pk in drawn]

    @cached_property
    def store_terms(self) -> StoreTerms:
        return self.party.store_terms

    def catalogue(self) -> Catalogue:
        return self.book.catalogue

    def put_back(self, memo: Mapping[str, Any]) -> str:
        return " ".join(filter(None, [_REVERSALS[kind](self.party, noted) for kind, noted in memo.items()]))

    def bearer(self, loadout: Loadout) -> Bearer:
        return StashBearer(stash=self.inventory)


@dataclass(kw_only=True)
class StashBearer(Bearer):
    stash: Inventory

    def render_panels(self, request: HttpRequest) -> str:
        # Read again, since the action may have changed the party. The stash stays as the reply shows it.
        party = Party.objects.filter(stash=self.stash).first()
        if party is None:
            return ""
        party.stash = self.stash
        return render_swaps(request, Seat(party, request.user))


class PartyMerchantKeeper(MerchantKeeper):
    def _shopper(self, user: Visitor) -> str:
        return first_name(played_by(user).filter(party__merchants=self.inventory.pk))

    def may(self, user: Visitor, right: Right) -> bool:
        return super().may(user, right) or (right == "trade" and bool(self._shopper(user)))

    def name_of(self, user: Visitor) -> str:
        if user.pk == self.inventory.owner_id:
            return super().name_of(user)
        return self._shopper(user) or "a player"
