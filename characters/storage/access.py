"""The one way that a view gets hold of a character. Whoever may not see it gets a 404."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from uuid import UUID

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.db.models import CharField, UUIDField
from django.http import Http404, HttpRequest
from django.urls import reverse

from characters.models import Character
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.storage.database import data_of
from characters.storage.minions import with_minions
from characters.storage.party_rights import is_game_master_of, knows_secrets_of
from characters.storage.rulebook import book_of
from inventory.goods.unidentified import true_loadout
from inventory.models.prepared import Given, Prepared

_WHOLE = Character.objects.select_related("inventory", "membership__party")
_BY_ID = Prepared(_WHOLE.filter(pk=Given("pk", UUIDField())))
_BY_TOKEN = Prepared(_WHOLE.filter(share_token=Given("token", CharField())))


class Role(IntEnum):
    """Each role may do all that the ones before it may."""

    STRANGER = 0
    READER = 1
    OWNER = 2


@dataclass(frozen=True)
class Access:
    character: Character
    role: Role
    token: str = ""  # the share link that the visitor came by
    opened_at: tuple[datetime, int] | None = None  # when it had been saved, and its pack's version

    @property
    def can_edit(self) -> bool:
        return self.role is Role.OWNER

    def book(self) -> Rulebook:
        """The rules that this character goes by."""
        return book_of(self.character)

    def read(self) -> CharacterData:
        """The character as this visitor may take it away."""
        data = with_minions(self.character, data_of(self.character))
        if not self.can_edit:
            data.build.personality = ""
        return data

    def read_for_file(self, user: AbstractBaseUser | AnonymousUser) -> CharacterData:
        """With the true items for the game master. Anyone else's file gets placeholders."""
        data = self.read()
        return data if self.token else as_known_to(user, self.character, data)

    @property
    def url(self) -> str:
        """The sheet's address for this visitor. The pages that a reader may open lie below it."""
        if self.token:
            return reverse("characters:shared:sheet", args=[self.token])
        return self.character.get_absolute_url()


def as_known_to(
    user: AbstractBaseUser | AnonymousUser, character: Character, data: CharacterData
) -> CharacterData:
    for each in (data, *data.minions.values()):
        if any(gear.secret for gear in each.loadout.items) and knows_secrets_of(user, character):
            each.loadout = true_loadout(each.loadout)
    return data


def role_of(user: AbstractBaseUser | AnonymousUser, character: Character) -> Role:
    if character.owner_id == user.pk:
        return Role.OWNER
    return Role.READER if is_game_master_of(user, character) else Role.STRANGER


def read_again(character: Character) -> Character:
    """As it is now, with its inventory and its seat."""
    return _BY_ID.first(pk=character.pk) or character


def open_character(
    request: HttpRequest,
    pk: UUID | None = None,
    token: str = "",
    *,
    need: Role = Role.OWNER,
    deleted_too: bool = False,
    in_play: bool = False,
) -> Access:
    """By its id, or by a share link's token. A share link only reads, even for the owner.

    A minion's Build follows its master's, so its owner may only read it, or open it `in_play`.
    """
    character = _BY_TOKEN.first(token=token) if token else _BY_ID.first(pk=pk)
    if character is None or (character.deleted_at and not deleted_too):
        raise Http404
    role = Role.READER if token else role_of(request.user, character)
    if role < need or (character.master_id and need is Role.OWNER and not in_play):
        raise Http404
    return Access(character, role, token, (character.updated_at, character.inventory.version))
