"""A turning attempt, spent on creatures by their Hit Dice. The page has no map, so the weakest go first."""

from dataclasses import replace

from characters.fights import giving
from characters.fights.countdown import Moment
from characters.fights.delivering import as_from
from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.fights.ticked import ticked
from characters.rules.book.names import plain
from characters.rules.playing.gifts import Gift, Parcel, Turning
from characters.rules.playing.play import PlayRefused

ROUNDS = 10
# Keys of conditions. Only the undead can be turned, so any other creature is repelled.
TURNED, REPELLED, REBUKED, COMMANDED, DESTROYED = "turned", "repelled", "rebuked", "commanded", "dead"


def in_words(turning: Turning) -> str:
    ways = {"turns": turning.turns, "rebukes": turning.rebukes}
    does = " and ".join(f"{verb} {plain(kind)} creatures" for verb, kind in ways.items() if kind)
    return f"{does}: {turning.total} Hit Dice in all, and none with more than {turning.most}"


def _hit_dice(row: Row) -> int:
    return row.summary.hit_dice + row.summary.turn_resistance


def _is_under(row: Row, key: str) -> bool:
    return any(effect.key == key for effect in row.summary.effects)


def _within_reach(move: Move, cleric: Row, turning: Turning) -> list[Row]:
    """The ticked, or else every enemy in sight that is of the right kind. A ticked bare line counts."""
    kinds = {turning.turns, turning.rebukes} - {""}
    if "who" in move.sent:
        rows = [row for row in ticked(move) if row.is_bare or kinds & row.summary.kinds]
    else:
        seen = (row for row in move.rows if not (row.combatant.out or row.combatant.hidden))
        rows = [row for row in seen if row.is_foe != cleric.is_foe and kinds & row.summary.kinds]
    if rows := [row for row in rows if not row.summary.is_gone]:
        return sorted(rows, key=lambda row: (_hit_dice(row), row.combatant.number))
    raise PlayRefused(
        f"Tick the {' or '.join(sorted(map(plain, kinds)))} creatures that it reaches, or dismiss it."
    )


def _fate(row: Row, turning: Turning, room_to_command: int) -> str:
    weak = _hit_dice(row) <= turning.weak
    if turning.turns and turning.rebukes not in row.summary.kinds:
        return DESTROYED if weak else TURNED if turning.turns == "undead" else REPELLED
    return COMMANDED if weak and _hit_dice(row) <= room_to_command else REBUKED


def _why_spared(row: Row, turning: Turning, fate: str, left: int) -> str:
    if not row.summary.hit_dice:
        return "This goes by Hit Dice, so give it a level or challenge rating."
    if _is_under(row, fate) or (fate == REBUKED and _is_under(row, COMMANDED)):
        return "Skipped, as it is affected already."
    if _hit_dice(row) > turning.most:
        return "Too strong."
    return "Too little of the attempt is left." if _hit_dice(row) > left else ""


def apply(move: Move, cleric: Row, parcel: Parcel, turning: Turning, began: Moment) -> None:
    rows, left = _within_reach(move, cleric, turning), turning.total
    held = (row for row in move.rows if row.is_foe != cleric.is_foe and not row.summary.is_gone)
    room = turning.level - sum(_hit_dice(row) for row in held if _is_under(row, COMMANDED))
    move.say(f"{cleric.name} {in_words(turning)}.")
    for row in rows:
        fate, resistance = _fate(row, turning, room), row.summary.turn_resistance
        heading = (
            f"{row.name}, {_hit_dice(row)} HD{f' with turn resistance +{resistance}' * bool(resistance)}"
        )
        if why := _why_spared(row, turning, fate, left):
            move.say(f"{heading}: {why}")
            continue
        left -= _hit_dice(row)
        room -= _hit_dice(row) * (fate == COMMANDED)
        gift = Gift("on", fate, rounds=None if fate in (COMMANDED, DESTROYED) else ROUNDS)
        said = giving.give(move, row, replace(as_from(cleric, parcel), gifts=(gift,)), began)
        move.say(f"{heading}: {'Destroyed!' if fate == DESTROYED else said}")
        move.tell(row, f"is {'destroyed' if fate == DESTROYED else fate}.")
