"""Puts back what one play step changed, and keeps what later steps did."""

from collections.abc import Collection, Sequence
from typing import Any

from characters.models import PlayLine
from characters.rules.build import CharacterData, PlayState
from characters.rules.playing import identifying
from characters.rules.playing.play import MOST_MODIFIERS, MOST_POINTS, MOST_XP, PlayRefused
from characters.rules.sheet import Sheet
from characters.sheet.play_values import COUNTED, Path, play_of, prepared_at, values_of

CHANGED_ELSEWHERE = "That cannot be undone: what it changed has been changed since."
_EFFECTS = ("active", "timers")
_TIME_STEPS = ("next-round", "time-passes")


def forget_countdowns(line: PlayLine, later: Sequence[PlayLine]) -> list[PlayLine]:
    """Time that has passed since does not hold on to an effect that the line began.

    The time steps forget the effect, so that undoing one of them later does not bring it back. The line
    takes their changes for its own. Returns the time steps that changed, for the caller to save.
    """
    begun = {tuple(path) for path, old, _ in line.changes if path[0] in _EFFECTS and old is None}
    changed = []
    for step in reversed(later):
        touched = [each for each in step.changes if tuple(each[0]) in begun]
        # Fatigue that follows a rage is the time step's own doing.
        leaves_more = any(path[0] == "active" and old is None for path, old, _ in step.changes)
        if touched and (step.step not in _TIME_STEPS or leaves_more):
            break
        if touched:
            step.changes = [each for each in step.changes if each not in touched]
            now = {tuple(path): new for path, _, new in touched}
            line.changes = [[path, old, now.get(tuple(path), new)] for path, old, new in line.changes]
            changed.append(step)
    return changed


def without(data: CharacterData, line: PlayLine, later: Sequence[PlayLine]) -> PlayState:
    """The play state less that line's changes. `later` are the lines that stand after it, newest first."""
    values = values_of(data)
    for steps, before, after in line.changes:
        path = tuple(steps)
        if path[0] == "prepared_cast" and prepared_at(data, path[1], path[2]) != path[3]:
            raise PlayRefused("That cannot be undone: the prepared spells have been changed since.")
        added = _added(path, before, after)
        _check_later(path, values.get(path), added, later)
        if values.get(path) == after:
            values[path] = before
        elif added is not None and (values.get(path) or 0) >= max(added, 0):
            values[path] = (values.get(path) or 0) - added
        else:
            raise PlayRefused(CHANGED_ELSEWHERE)
    play = play_of(values)
    if identifying.overdrawn(play) and not identifying.overdrawn(data.play):
        raise PlayRefused("That cannot be undone: the spell has told you what an item is.")
    return play


def _added(path: Path, before: Any, after: Any) -> int | None:
    """None if the value was set. XP that was never entered is no number to count from."""
    if path[0] not in COUNTED or (len(path) == 1 and None in (before, after)):
        return None
    return int(after or 0) - int(before or 0)


def _check_later(path: Path, value: Any, added: int | None, later: Sequence[PlayLine]) -> None:
    """A later step stands in the way if it set this value, or took away what is to be taken back."""
    for line in later:
        change = next((each for each in line.changes if tuple(each[0]) == path), None)
        since = _added(path, *change[1:]) if change else 0
        needs_it = change and (added is None or since is None or (since < 0 and (value or 0) < added))
        if needs_it or path[0] in line.overwrote:
            raise PlayRefused(f"That cannot be undone while a later step stands. First undo “{line}”")
        if since:
            value = (value or 0) - since


def check_limits(line: PlayLine, before: Sheet, after: Sheet) -> None:
    # A total that falls with the undo, as with an undone bonus to Charisma, is no reason to refuse.
    touched = {path[0] for path, _, _ in line.changes}
    if over := over_limits(after, touched) - over_limits(before, touched):
        raise PlayRefused(f"That cannot be undone: with later steps, the {min(over)} would pass the limit.")


def over_limits(sheet: Sheet, fields: Collection[str]) -> set[str]:
    """What in these fields holds more than it can, as when an undone rest's slot has been spent again."""
    play = sheet.play
    amounts = [
        ("damage", "damage", play.damage, MOST_POINTS),
        ("nonlethal", "nonlethal damage", play.nonlethal, MOST_POINTS),
        ("temporary_hp", "temporary hit points", play.temporary_hp, MOST_POINTS),
        ("xp", "XP", sheet.xp, MOST_XP),
        ("modifiers", "custom modifiers", len(play.modifiers), MOST_MODIFIERS),
    ]
    for power in (*sheet.features, *sheet.feats):
        if power.uses:
            used = play.uses_spent.get(power.key, 0)
            amounts.append(("uses_spent", f"uses of {power.name}", used, power.uses.total))
    for casting in sheet.casting:
        spent = dict(enumerate(play.slots_spent.get(casting.character_class.key, ())))
        for tier in casting.tiers:
            slots = tier.slots.total + tier.extra_slots
            amounts.append(("slots_spent", f"level {tier.level} spells", spent.get(tier.level, 0), slots))
    return {name for field, name, amount, most in amounts if field in fields and amount > most}
