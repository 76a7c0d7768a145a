"""All that the players may know of a fight. Their templates get these values and nothing else of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple
from uuid import UUID

from characters.fights.rows import Row, read_rows
from characters.models import Fight, Party
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.storage.fights import fight_stamp, latest_fight
from characters.storage.rulebook import current_rulebook

MOST_KEPT = 200  # parties


class Seen(NamedTuple):
    id: str
    name: str
    health: str
    is_foe: bool
    acting: bool
    can_be_aimed_at: bool
    waiting: str  # only of the party
    character_id: UUID | None  # only of a member
    initiative: int | None  # only of a member
    flat_footed: bool  # only of a member
    dying: bool  # only of a member
    master: str = ""  # the id of the one whom it serves; only of the party

    @property
    def is_gone(self) -> bool:
        return self.is_foe and not self.can_be_aimed_at


@dataclass(frozen=True, slots=True)
class PublicFight:
    started: bool
    heading: str
    order: list[Seen]


def heading_of(fight: Fight) -> str:
    if not fight.started:
        return "Roll for initiative"
    return f"Round {fight.round}" if fight.round else "Surprise round"


def as_players_see(fight: Fight, rows: Sequence[Row]) -> PublicFight:
    """Until it starts they see only themselves, so the game master can prepare in peace."""
    known = [row for row in rows if row.is_member or (fight.started and not row.combatant.hidden)]
    return PublicFight(fight.started, heading_of(fight), [_seen(fight, row) for row in known])


@per_rulebook
def _latest(book: Rulebook) -> dict[UUID, tuple[object, PublicFight]]:
    """By party, each with the stamp that it was read under."""
    return {}


def current(party: Party) -> PublicFight | None:
    """The fight that is going on. It is read once for each change, however many players are watching."""
    if not (stamp := fight_stamp(party)):
        return None
    kept = _latest(book := current_rulebook())
    if (held := kept.get(party.pk)) and held[0] == stamp:
        return held[1]
    if (fight := latest_fight(party)) is None or fight.ended:
        return None
    if len(kept) >= MOST_KEPT:
        kept.clear()
    seen = as_players_see(fight, read_rows(book, fight))
    kept[party.pk] = stamp, seen
    return seen


def _seen(fight: Fight, row: Row) -> Seen:
    combatant, own = row.combatant, row.is_member
    return Seen(
        id=row.id,
        name=row.shown_as,
        health="out" if combatant.out else row.summary.health_word,
        is_foe=row.is_foe,
        acting=combatant.pk == fight.acting,
        can_be_aimed_at=row.is_foe and not (combatant.out or row.summary.is_gone),
        waiting=combatant.waiting if own else "",
        character_id=combatant.character_id if own or (combatant.master_id and not row.is_foe) else None,
        initiative=combatant.initiative if own else None,
        flat_footed=own and fight.started and row.is_flat_footed,
        dying=own and row.summary.dying,
        master="" if row.is_foe else str(combatant.master_id or ""),
    )


def told_lines(fight: Fight, most: int | None = None) -> list[str]:
    """The latest first."""
    return list(fight.log.filter(undone=False).exclude(told="").values_list("told", flat=True)[:most])
