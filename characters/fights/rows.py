"""A fight's combatants in their order, each with its numbers."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast
from uuid import UUID

from django.db.models import F

from characters.fights.bare import BareLine
from characters.fights.summaries import Summary, summaries
from characters.models import Character, Combatant, Fight
from characters.models.fights import FOE, PARTY, TOP
from characters.rules.book.rulebook import Rulebook
from characters.storage.party_rights import GAME_MASTER
from characters.storage.versions import Source


@dataclass
class Row:
    combatant: Combatant
    summary: Summary  # as it was when the row was read
    version: Source | None = None  # of its character

    @cached_property
    def id(self) -> str:
        return str(self.combatant.pk)

    @property
    def is_foe(self) -> bool:
        return self.combatant.side == FOE

    @property
    def is_bare(self) -> bool:
        return self.combatant.character_id is None

    @property
    def is_member(self) -> bool:
        return self.combatant.side == PARTY and not self.is_bare

    @property
    def name(self) -> str:
        """For the game master."""
        return self.summary.name if self.is_member else self.combatant.name

    @property
    def shown_as(self) -> str:
        """For the players, unless it is hidden."""
        return self.summary.name if self.is_member else self.combatant.shown_as

    @property
    def source(self) -> str:
        """Where something came from, as a player's sheet may say it."""
        return f"from {GAME_MASTER if self.combatant.hidden else self.shown_as}"

    @property
    def place(self) -> tuple[float, float]:
        """Less is sooner. One that has no initiative yet comes last."""
        initiative = self.combatant.initiative
        return (TOP, 0) if initiative is None else (-initiative, -self.combatant.tiebreak)

    @property
    def takes_turns(self) -> bool:
        return self.combatant.initiative is not None and not (self.combatant.out or self.summary.is_gone)

    @property
    def is_flat_footed(self) -> bool:
        return self.combatant.last_round is None

    @property
    def line(self) -> BareLine:
        """A copy of a bare line's numbers."""
        return BareLine(**deepcopy(self.combatant.numbers))

    @contextmanager
    def changing_line(self) -> Iterator[BareLine]:
        line = self.line
        yield line
        self.combatant.numbers = line.as_json()

    @cached_property
    def character(self) -> Character:
        return Character.objects.select_related("inventory").get(pk=cast(UUID, self.combatant.character_id))


def in_order(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.place, row.combatant.number))


def read_sources(fight: Fight) -> dict[Combatant, Source | None]:
    """Who is in it, in one query."""
    found: Iterable[Any] = fight.combatants.present().annotate(
        saved_at=F("character__updated_at"), pack_version=F("character__inventory__version")
    )
    sources: dict[Combatant, Source | None] = {}
    for each in found:
        sources[each] = (
            Source(each.character_id, each.saved_at, each.pack_version) if each.character_id else None
        )
    return sources


def read_rows(book: Rulebook, fight: Fight) -> list[Row]:
    """Two more queries if any sheet has changed."""
    sources, rows = read_sources(fight), []
    found = summaries(book, [source for source in sources.values() if source])
    for combatant, source in sources.items():
        if source is None:
            rows.append(Row(combatant, BareLine(**combatant.numbers).summary(book)))
        elif source.character_id in found:
            rows.append(Row(combatant, found[source.character_id], source))
    return in_order(rows)
