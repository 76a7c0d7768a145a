"""A fight's combatants in their order, each with its numbers."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import F, IntegerField, UUIDField

from characters.fights.bare import BareLine
from characters.fights.summaries import Summary, summaries
from characters.models import Character, Combatant, Fight
from characters.models.fights import FOE, PARTY, TOP
from characters.rules.book.rulebook import Rulebook
from characters.storage.party_rights import GAME_MASTER
from characters.storage.versions import Source
from inventory.models.prepared import Given, Prepared

_CHARACTER = Prepared(Character.objects.select_related("inventory").filter(pk=Given("pk", UUIDField())))
_PRESENT: Prepared[Any] = Prepared(
    Combatant.objects.present()
    .filter(fight=Given("fight", IntegerField()))
    .annotate(saved_at=F("character__updated_at"), pack_version=F("character__inventory__version"))
)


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
        return _CHARACTER.get(pk=self.combatant.character_id)


def in_order(rows: list[Row]) -> list[Row]:
    return sorted(rows, key=lambda row: (row.place, row.combatant.number))


def read_rows(book: Rulebook, fight: Fight) -> list[Row]:
    """One query, and two more if a sheet has to be read."""
    present = _PRESENT.all(fight=fight.pk)
    sources = {
        each.character_id: Source(each.character_id, each.saved_at, each.pack_version)
        for each in present
        if each.character_id
    }
    found, rows = summaries(book, sources.values()), []
    for each in present:
        each.fight = fight
        if each.character_id is None:
            rows.append(Row(each, BareLine(**each.numbers).summary(book)))
        elif each.character_id in found:
            rows.append(Row(each, found[each.character_id], sources[each.character_id]))
    return in_order(rows)
