"""A Keeper answers for whoever an inventory belongs to: a character, a merchant or a party.

It says who may do what and how much can be carried, so `inventory` need not know characters or parties.
An app subclasses `Keeper` and registers it for an `Inventory.kind`. A keeper lives for one request.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self, TypeAlias

from django.db.models import Q
from django.http import HttpRequest

from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear, Loadout
from inventory.goods.money import format_cp
from inventory.models import Inventory
from inventory.ruletables.cache import current_catalogue
from inventory.services.refusals import Stale

if TYPE_CHECKING:
    from django.contrib.auth.base_user import AbstractBaseUser
    from django.contrib.auth.models import AnonymousUser

Visitor: TypeAlias = "AbstractBaseUser | AnonymousUser"

# view: see it. manage: do anything with it. take: help oneself from it, and put things in.
# award: add to it. trade: buy from it, sell to it and make it offers.
Right: TypeAlias = Literal["view", "manage", "take", "award", "trade"]


class Difference(NamedTuple):
    """One number on a sheet, before and after. Empty where it did not exist."""

    name: str
    before: str
    after: str


@dataclass(frozen=True, slots=True)
class StoreTerms:
    """What a game master allows of the endless store."""

    closed: bool = False
    most_cp: int | None = None  # for one item, or one bundle
    settlement: str = ""  # whose size sets that price

    @property
    def notice(self) -> str:
        if self.closed:
            return "The game master has closed the store. Only merchants buy and sell."
        if self.most_cp is None:
            return ""
        return (
            f"In this {self.settlement.lower()}, the store has nothing dearer than {format_cp(self.most_cp)}."
        )

    def stocks(self, price_cp: int) -> bool:
        return not self.closed and (self.most_cp is None or price_cp <= self.most_cp)


@dataclass(kw_only=True)
class Bearer:
    """What one loadout means for whoever carries it. For a character, that is the sheet."""

    capacity_lb: float | None = None  # None is no limit
    load_limits: tuple[int, int, int] | None = None  # light, medium, heavy
    attacks: Mapping[int, str] = field(default_factory=dict)  # by index in the loadout: "+7/+2, 1d8+4"
    before: "Bearer | None" = None  # as it was, if an action has just changed the pack and nothing else

    def can_use(self, gear: Gear) -> bool:
        """Proficient with a weapon or armor; able to cast from a scroll, wand or staff."""
        return True

    def changes_since(self, before: "Bearer") -> list[str]:
        """Sentences for the end of a message: "AC 16 → 17.", or a warning about newly equipped gear."""
        return []

    def compared_with(self, before: "Bearer") -> list[Difference]:
        """Every number that differs, for a buyer to look over."""
        return []

    def drawback(self, gear: Gear) -> str:
        """A sentence on what using it without proficiency costs, if anything."""
        return ""

    def good_buys(self, means_cp: int, dearest_cp: float) -> list[tuple[Gear, Gear | None]]:
        """What would do its bearer most good, the best first, with any item of its own to upgrade to that."""
        return []

    def render_panels(self, request: HttpRequest) -> str:
        """Out-of-band HTML for the keeper's own panels, sent along with the inventory's."""
        return ""


class Keeper:
    """Allows nothing."""

    size: str | None = None  # the wearer's; None where nobody can equip anything
    is_nonhumanoid = False  # so its armor costs more
    is_merchant = False  # it buys and sells, and answers an offer by the value of the goods
    spare_lb: float = 0  # at least so much more could be carried, when the inventory was read

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory

    @classmethod
    def read_together(cls, keepers: Sequence[Self]) -> None:
        """Before an action on several, so that each need not ask the database for its own."""

    @property
    def party_id(self) -> object | None:
        """The same for all the inventories of one party, among which unidentified items may move."""
        return None

    def knows_secrets(self, user: Visitor) -> bool:
        """Whether the user sees what its unidentified items are, and may reveal them."""
        return user.pk == self.inventory.owner_id

    def shoots_in_one_hand(self, gear: Gear) -> bool:
        """Whether the rules let this weapon for two hands be shot with one."""
        return False

    def may(self, user: Visitor, right: Right) -> bool:
        return False

    def url(self) -> str:
        """The page that shows this inventory."""
        return self.inventory.get_absolute_url()

    def name_of(self, user: Visitor) -> str:
        """Who the ledger says did it."""
        return "Owner" if user.pk == self.inventory.owner_id else str(user)

    def trade_partners(self, user: Visitor) -> Q:
        """Which inventories to suggest, merchants included. Their own keepers still decide who may trade."""
        return Q(owner=user.pk, kind="merchant") | shoppers_of(user)

    def receivers(self, user: Visitor) -> Q:
        """Which inventories to suggest for a gift."""
        return self.trade_partners(user)

    def buyers(self, user: Visitor) -> Q:
        """The merchants that many items can be sold to at once."""
        return self.trade_partners(user) & Q(kind="merchant")

    def split_url(self) -> str:
        """Where to post ticked items, if they can be sold and the coins shared out."""
        return ""

    def identify_url(self) -> str:
        """Where to post an unidentified item's id as `key`, if its holder can try to identify it."""
        return ""

    def takers(self, user: Visitor) -> list[Inventory]:
        """Where the user may send what they take from here."""
        return []

    def taker_sizes(self, user: Visitor) -> list[tuple[str, str]]:
        """The name and size of each of the takers."""
        return []

    @cached_property
    def store_terms(self) -> StoreTerms:
        return StoreTerms()

    def use_url(self, gear: Gear) -> str:
        """Where to post the item's id as `key`, if using it does more than use it up."""
        return ""

    def workshop_url(self) -> str:
        """Where its items are upgraded, if anywhere."""
        return ""

    def spells_to_loot(self, *, fallen: bool) -> list[tuple[str, int]]:
        """The spells, with their pages, that its spellbooks hold once they are taken from it."""
        return []

    def put_back(self, memo: Mapping[str, Any]) -> str:
        """Undoes what an action changed besides items and coins (`Pack.memo`). May return a sentence."""
        raise Stale("That can no longer be undone.")

    def catalogue(self) -> Catalogue:
        """A keeper that holds the rules already can save the query."""
        return current_catalogue()

    def bearer(self, loadout: Loadout) -> Bearer:
        return Bearer(capacity_lb=self.inventory.capacity_lb)


class OwnerKeeper(Keeper):
    """Allows its owner everything."""

    def may(self, user: Visitor, right: Right) -> bool:
        return user.pk == self.inventory.owner_id


class SpellSource:
    """Makes potions, scrolls and wands, for any inventory. This one knows no spells."""

    def spells(self, kind: str) -> list[tuple[str, str]]:
        """The key and name of every spell that an item of this kind can hold."""
        return []

    def summary(self, spell_key: str) -> str:
        """What the spell does."""
        return ""

    def names(self, spell_keys: Iterable[str]) -> list[str]:
        """In alphabetical order."""
        return sorted(spell_keys)

    def item(self, kind: str, spell_key: str, caster_level: int | None = None) -> Gear:
        """Raises ValueError with a message for the user."""
        raise ValueError("There is no such spell.")


_keepers: dict[str, Callable[[Inventory], Keeper]] = {"stash": OwnerKeeper}
_spell_sources: list[Callable[[], SpellSource]] = [SpellSource]
_shoppers: list[Callable[[Visitor], Q]] = []


def register_keeper(kind: str, make: Callable[[Inventory], Keeper]) -> None:
    _keepers[kind] = make


def keeper_of(inventory: Inventory) -> Keeper:
    return _keepers.get(inventory.kind, Keeper)(inventory)


def register_shoppers(find: Callable[[Visitor], Q]) -> None:
    _shoppers.append(find)


def shoppers_of(user: Visitor) -> Q:
    """The inventories that the user goes shopping and trading with."""
    return Q(Q(pk__in=[]), *(find(user) for find in _shoppers), _connector=Q.OR)


def register_spell_source(make: Callable[[], SpellSource]) -> None:
    _spell_sources.append(make)


def spell_source() -> SpellSource:
    return _spell_sources[-1]()
