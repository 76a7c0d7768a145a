"""Who acts when. A tie goes to the higher modifier, and then to a second roll."""

from collections.abc import Sequence
from random import Random

from django.core.exceptions import ValidationError

from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20
from characters.sheet.forms import whole_number

LOWEST, HIGHEST = -99, 199
_APART = 1e-6  # keeps a group together, in the order that it joined


def set_count(rows: Sequence[Row], total: int, modifier: int) -> None:
    second_roll = Random().uniform(0.01, 0.99)
    for at, row in enumerate(rows):
        row.combatant.initiative, row.combatant.tiebreak = total, modifier + second_roll - at * _APART


def roll(move: Move, rows: Sequence[Row], *, by_group: bool = False) -> None:
    """A group rolls once, with the mean of its modifiers."""
    groups: dict[object, list[Row]] = {}
    for row in rows:
        groups.setdefault((by_group and row.combatant.group) or row.id, []).append(row)
    for group in groups.values():
        modifier = sum(row.summary.initiative for row in group) // len(group)
        total, text = move.roller.roll("Initiative", D20, modifier)
        set_count(group, total, modifier)
        name = group[0].name if len(group) == 1 else f"{group[0].combatant.group} ×{len(group)}"
        move.say(f"{name}: initiative {text}.")


def take_typed(move: Move, row: Row, text: str) -> None:
    """The total, as a player calls it out."""
    try:
        total = whole_number(f"The initiative of {row.name}", LOWEST, HIGHEST).clean(text.replace("−", "-"))
    except ValidationError as error:
        raise PlayRefused(error.messages[0]) from None
    if total != row.combatant.initiative:
        set_count([row], total, row.summary.initiative)
        move.say(f"{row.name}: initiative {total}.")


def _next_to(row: Row, other: Row, rows: Sequence[Row], side: int) -> None:
    count, mark = other.combatant.initiative, other.combatant.tiebreak
    tied = (each.combatant for each in rows if each is not row and each.combatant.initiative == count)
    gaps = [gap for each in tied if (gap := side * (each.tiebreak - mark)) > 0]
    row.combatant.initiative, row.combatant.tiebreak = count, mark + side * min(gaps, default=1) / 2


def put_ahead(row: Row, other: Row, rows: Sequence[Row]) -> None:
    _next_to(row, other, rows, 1)


def put_behind(row: Row, other: Row, rows: Sequence[Row]) -> None:
    """And behind the companions that it has there already."""
    followers = [each for each in rows if each.combatant.master_id == other.combatant.pk]
    alike = [each for each in followers if each.combatant.initiative == other.combatant.initiative]
    _next_to(row, max([other, *alike], key=lambda each: each.place), rows, -1)


def own_initiative(move: Move, character_id: object) -> None:
    """A player rolls or types it, once. After that it is the game master's to change."""
    row = next((each for each in move.rows if str(each.combatant.character_id) == str(character_id)), None)
    if row is None or not row.is_member or row.character.owner_id != move.user.pk:
        raise PlayRefused("That character is not in the fight.")
    if row.combatant.initiative is not None:
        raise PlayRefused(f"Your initiative is {row.combatant.initiative}. The game master can change it.")
    move.who = row.name
    if typed := move.sent.get("initiative", "").strip():
        take_typed(move, row, typed)
    else:
        roll(move, [row])
    move.told += move.said
