"""Keeps what a list shows of each character, so that only those that changed are read and worked out again.

A value is kept with its Rulebook, under the versions of all else that it was made from. So nothing has to say
when one is out of date.
"""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID

from characters.models import Character
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.build import CharacterData
from characters.storage import database

T = TypeVar("T")

MOST_KEPT = 2000  # characters, by each ByVersion


class Source(NamedTuple):
    """Names one state of one character."""

    character_id: UUID
    saved_at: datetime  # `storage.database` sets it with every change to the build or the play state
    pack_version: int


def source_of(character: Character) -> Source:
    return Source(character.pk, character.updated_at, character.inventory.version)


@per_rulebook
def _kept(book: Rulebook, cache: object) -> dict[UUID, tuple[Source, Any]]:
    return {}


class ByVersion(Generic[T]):
    def __init__(self, derive: Callable[[Rulebook, Character, CharacterData], T]) -> None:
        """`derive` may use only the character's id, and what its build, play state and pack decide."""
        self.derive = derive

    def remember(self, book: Rulebook, character: Character, value: T) -> T:
        """`value` was worked out from that very row, and from items that were read after its inventory."""
        kept = _kept(book, self)
        if len(kept) >= MOST_KEPT and character.pk not in kept:
            kept.clear()  # unlike dropping the oldest, this needs no lock between threads
        kept[character.pk] = source_of(character), value
        return value

    def __call__(self, book: Rulebook, sources: Collection[Source]) -> dict[UUID, T]:
        """By character. Two queries if any has changed, and otherwise none."""
        kept, found, missing = _kept(book, self), {}, []
        for source in sources:
            held = kept.get(source.character_id)
            if held and held[0] == source:
                found[source.character_id] = held[1]
            else:
                missing.append(source.character_id)
        if missing:
            for character, data in database.read_all(Character.objects.filter(pk__in=missing)):
                found[character.pk] = self.remember(book, character, self.derive(book, character, data))
        return found
