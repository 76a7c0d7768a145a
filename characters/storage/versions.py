"""Keeps what a list shows of each character, so that only those that changed are read and worked out again.

A value is kept with its Rulebook, under the versions of all else that it was made from. So nothing has to say
when one is out of date. Where only tallies have changed (see `rules/playing/gist.py`), a value is renewed
from the gist, and no sheet is worked out.
"""

from collections.abc import Callable, Collection, Sequence
from copy import copy
from datetime import datetime
from typing import Any, Generic, NamedTuple, TypeVar, cast
from uuid import UUID

from django.db.models import UUIDField

from characters.formats.build_json import play_from_json
from characters.models import Character
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.build import CharacterData, PlayState
from characters.rules.compute import compute_sheet
from characters.rules.playing.gist import Gist, gist_of, only_tallies_differ
from characters.rules.sheet import Sheet
from characters.storage import database
from characters.storage.recent_sheets import sheet_if_recent
from inventory.goods.gear import Loadout
from inventory.models.prepared import Among, Prepared
from inventory.services.whole import loadouts_of
from inventory.web.digests import digest_of_values

T = TypeVar("T")

MOST_KEPT = 2000  # characters, by each ByVersion
MOST_HANDED_OVER = 32  # each is a whole sheet, and is wanted only by the next few requests

_WITH_PACKS = Prepared(Character.objects.select_related("inventory").filter(pk__in=Among("pks", UUIDField())))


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


class _Known(NamedTuple):
    source: Source
    gist: Gist
    made_from: str  # a digest of the build and the items
    worked_at: Source  # of the sheet that the gist began from. Only tallies have changed since


def _put(kept: dict[UUID, T], character_id: UUID, value: T) -> None:
    if len(kept) >= MOST_KEPT and character_id not in kept:
        kept.clear()  # unlike dropping the oldest, this needs no lock between threads
    kept[character_id] = value


@per_rulebook
def _known(book: Rulebook) -> dict[UUID, _Known]:
    return {}


def _known_at(book: Rulebook, source: Source) -> _Known | None:
    known = _known(book).get(source.character_id)
    return known if known and known.source == source else None


def _made_from(character: Character, loadout: Loadout) -> str:
    return digest_of_values(character.build, loadout.items, loadout.coins_weigh)


def _note(book: Rulebook, source: Source, worked: Worked) -> _Known:
    if known := _known_at(book, source):
        return known
    character, data, sheet = worked
    known = _Known(source, gist_of(sheet, data.loadout), _made_from(character, data.loadout), source)
    _put(_known(book), character.pk, known)
    return known


def _catch_up(book: Rulebook, character: Character, loadout: Loadout) -> None:
    """Brings its gist to this version, if only tallies have changed."""
    known, source = _known(book).get(character.pk), source_of(character)
    if known is None or known.source == source:
        return
    play = play_from_json(character.play)
    holds = only_tallies_differ(known.gist.play, play) and known.made_from == _made_from(character, loadout)
    if gist := holds and known.gist._replace(play=play).with_purse(loadout.purse):
        _put(_known(book), character.pk, known._replace(source=source, gist=gist))


def gist_if_known(book: Rulebook, source: Source) -> Gist | None:
    known = _known_at(book, source)
    return known.gist if known else None


def known_gists(book: Rulebook, characters: Sequence[Character]) -> dict[UUID, Gist]:
    """Those that take no sheet to find. At most one query."""
    behind = [each for each in characters if each.pk in _known(book) and not _known_at(book, source_of(each))]
    for character, loadout in zip(behind, loadouts_of([each.inventory for each in behind]), strict=True):
        _catch_up(book, character, loadout)
    return {each.pk: gist for each in characters if (gist := gist_if_known(book, source_of(each)))}


@per_rulebook
def _handed_over(book: Rulebook) -> dict[UUID, tuple[Source, Worked]]:
    return {}


def hand_over(book: Rulebook, character: Character, data: CharacterData, sheet: Sheet) -> None:
    """What has just been saved, so that the lists which show it need not read it and work it out again.

    `data` has the items that were read after the character's inventory.
    """
    latest, source = _handed_over(book), source_of(character)
    latest.pop(character.pk, None)
    latest[character.pk] = source, (worked := Worked(copy(character), data, sheet))
    for oldest in list(latest)[:-MOST_HANDED_OVER]:
        latest.pop(oldest, None)
    _note(book, source, worked)


def hand_over_play(book: Rulebook, before: Source, character: Character, play: PlayState) -> None:
    """As `hand_over`, when nothing but the play state has been saved since `before`, and without a sheet."""
    known, source = _known_at(book, before), source_of(character)
    if known and only_tallies_differ(known.gist.play, play):
        _put(_known(book), character.pk, known._replace(source=source, gist=known.gist._replace(play=play)))


class _Kept(NamedTuple):
    source: Source
    worked_at: Source
    value: Any


@per_rulebook
def _kept(book: Rulebook, cache: object) -> dict[UUID, _Kept]:
    return {}


class ByVersion(Generic[T]):
    def __init__(
        self, derive: Callable[[Rulebook, Worked], T], renew: Callable[[T, Gist], T] | None = None
    ) -> None:
        """`derive` may use only the character's id, and what its build, play state and pack decide.

        `renew` brings all the tallies in a value up to date. Without it, any change derives the value again.
        """
        self.derive, self.renew = derive, renew

    def _remember(self, book: Rulebook, source: Source, worked: Worked) -> T:
        kept = _Kept(source, _note(book, source, worked).worked_at, value := self.derive(book, worked))
        _put(_kept(book, self), source.character_id, kept)
        return value

    def _at_hand(self, book: Rulebook, source: Source) -> T | None:
        """Without reading anything, or working out a sheet."""
        kept, pk = _kept(book, self), source.character_id
        held = kept.get(pk)
        if held and held.source == source:
            return cast(T, held.value)
        if (handed := _handed_over(book).get(pk)) and handed[0] == source:
            return self._remember(book, *handed)
        if held and self.renew and (known := _known_at(book, source)) and known.worked_at == held.worked_at:
            kept[pk] = _Kept(source, held.worked_at, value := self.renew(held.value, known.gist))
            return value
        return None

    def __call__(self, book: Rulebook, sources: Collection[Source]) -> dict[UUID, T]:
        """By character. Two queries if any has to be read, and otherwise none."""
        kept, found, missing = _kept(book, self), {}, []
        for source in sources:
            if (held := kept.get(source.character_id)) and held.source == source:
                found[source.character_id] = held.value
            elif (value := self._at_hand(book, source)) is not None:
                found[source.character_id] = value
            else:
                missing.append(source.character_id)
        characters = _WITH_PACKS.all(pks=missing) if missing else []
        for character, loadout in zip(
            characters, loadouts_of([each.inventory for each in characters]), strict=True
        ):
            _catch_up(book, character, loadout)
            if (value := self._at_hand(book, source := source_of(character))) is None:
                data = database.data_of(character, loadout)
                sheet = sheet_if_recent(book, character, loadout) or compute_sheet(book, data)
                value = self._remember(book, source, Worked(character, data, sheet))
            found[character.pk] = value
        return found
