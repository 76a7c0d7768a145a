"""Keeps what a list shows of each character, so that only those that changed are read and worked out again.

A value is kept with its Rulebook, under the versions of all else that it was made from. So nothing has to say
when one is out of date.
"""

from collections.abc import Callable, Collection
from copy import copy
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar
from uuid import UUID

from characters.models import Character
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet
from characters.storage import database
from characters.storage.recent_sheets import sheet_if_recent

T = TypeVar("T")

MOST_KEPT = 2000  # characters, by each ByVersion
MOST_HANDED_OVER = 32  # each is a whole sheet, and is wanted only by the next few requests


class Source(NamedTuple):
    """Names one state of one character."""

    character_id: UUID
    saved_at: datetime  # `storage.database` sets it with every change to the build or the play state
    pack_version: int


def source_of(character: Character) -> Source:
    return Source(character.pk, character.updated_at, character.inventory.version)


class Worked(NamedTuple):
    """A character with its sheet. Other requests may get the same objects, so do not change them."""

    character: Character
    data: CharacterData
    sheet: Sheet


@per_rulebook
def _handed_over(book: Rulebook) -> dict[UUID, tuple[Source, Worked]]:
    return {}


def hand_over(book: Rulebook, character: Character, data: CharacterData, sheet: Sheet) -> None:
    """What has just been saved, so that the lists which show it need not read it and work it out again.

    `data` has the items that were read after the character's inventory.
    """
    latest = _handed_over(book)
    if len(latest) >= MOST_HANDED_OVER and character.pk not in latest:
        latest.clear()
    latest[character.pk] = source_of(character), Worked(copy(character), data, sheet)


@per_rulebook
def _kept(book: Rulebook, cache: object) -> dict[UUID, tuple[Source, Any]]:
    return {}


class ByVersion(Generic[T]):
    def __init__(self, derive: Callable[[Rulebook, Worked], T]) -> None:
        """`derive` may use only the character's id, and what its build, play state and pack decide."""
        self.derive = derive

    def _remember(self, book: Rulebook, source: Source, worked: Worked) -> T:
        kept, value = _kept(book, self), self.derive(book, worked)
        if len(kept) >= MOST_KEPT and source.character_id not in kept:
            kept.clear()  # unlike dropping the oldest, this needs no lock between threads
        kept[source.character_id] = source, value
        return value

    def __call__(self, book: Rulebook, sources: Collection[Source]) -> dict[UUID, T]:
        """By character. Two queries if any has to be read, and otherwise none."""
        kept, latest, found, missing = _kept(book, self), _handed_over(book), {}, []
        for source in sources:
            held = kept.get(source.character_id)
            if held and held[0] == source:
                found[source.character_id] = held[1]
            elif (handed := latest.get(source.character_id)) and handed[0] == source:
                found[source.character_id] = self._remember(book, *handed)
            else:
                missing.append(source.character_id)
        if missing:
            for character, data in database.read_all(Character.objects.filter(pk__in=missing)):
                sheet = sheet_if_recent(book, character, data.loadout) or compute_sheet(book, data)
                worked = Worked(character, data, sheet)
                found[character.pk] = self._remember(book, source_of(character), worked)
        return found
