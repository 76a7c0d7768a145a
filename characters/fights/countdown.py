"""An effect of N rounds ends just before the turn on which it began, N rounds later.

So each effect has a clock of its own: the moment at which it next loses a round. That is a place in the
order and not a combatant, so it holds when the caster delays, dies or leaves.
"""

from django.http import QueryDict

from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.models import PlayLine
from characters.sheet.steps import STEPS

Moment = list[float]  # as `Fight.moment`


def _a_round_after(moment: Moment) -> Moment:
    return [moment[0] + 1, *moment[1:]]


def start_clock(row: Row, key: str, rounds: int, began: Moment) -> None:
    row.combatant.clocks = {**row.combatant.clocks, key: {"due": _a_round_after(began), "rounds": rounds}}


def wind(move: Move) -> None:
    """Before the turn moves on: what has begun or been renewed since the last one gets its clock."""
    new = []
    for row in move.rows:
        timed = {effect.key: effect.rounds for effect in row.summary.effects if effect.rounds}
        clocks = row.combatant.clocks
        row.combatant.clocks = {key: each for key, each in clocks.items() if key in timed}
        new += [
            (row, key, left) for key, left in timed.items() if left > clocks.get(key, {}).get("rounds", 0)
        ]
    cast_at = _cast_at([row for row, _, _ in new]) if new and move.fight.acting else {}
    for row, key, left in new:
        start_clock(row, key, left, cast_at.get((row.combatant.character_id, key), move.fight.moment))


def _cast_at(rows: list[Row]) -> dict[tuple[object, str], Moment]:
    """A player may apply or accept a spell some turns after it was cast."""
    lines = PlayLine.objects.filter(character__in=[row.combatant.character_id for row in rows], undone=False)
    columns = ("character", "changes", "follows__blow__moment", "follows__follows__blow__moment")
    found: dict[tuple[object, str], Moment] = {}
    recent = lines.filter(at__gte=rows[0].combatant.fight.created_at).order_by("pk")
    for character, changes, applied, accepted in recent.values_list(*columns):
        for path, old, new in changes:
            if path[0] == "timers" and new and (new["rounds"] or 0) > ((old or {}).get("rounds") or 0):
                found.pop((character, path[1]), None)
                if applied or accepted:
                    found[character, path[1]] = applied or accepted
    return found


def count_down(move: Move) -> None:
    """After the turn has moved on."""
    now = move.fight.moment
    for row in move.rows:
        left = {effect.key: effect.rounds or 0 for effect in row.summary.effects}
        clocks = row.combatant.clocks
        due = [key for key, each in clocks.items() if each["due"] <= now and left.get(key)]
        for key in due:
            start_clock(row, key, left[key] - 1, clocks[key]["due"])
        if not due:
            continue
        said = _pass_a_round(move, row, due)
        if ended := [
            effect.name for effect in row.summary.effects if effect.key in due and effect.rounds == 1
        ]:
            move.say(f"{row.name}: {said}")
            if row.is_member:
                move.told += [f"{name} ends for {row.name}." for name in ended]


def _pass_a_round(move: Move, row: Row, keys: list[str]) -> str:
    if row.is_bare:
        with row.changing_line() as line:
            return line.count_down(move.book, keys)
    sent = QueryDict(mutable=True)
    sent.setlist("only", keys)
    return move.play(row, STEPS["next-round"], sent).text
