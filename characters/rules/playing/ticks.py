"""What can be ticked for one roll: a note with a number, or a tactic such as flanking."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Condition
from characters.rules.effects.stacking import stack
from characters.rules.playing.fleeting import flagged
from characters.rules.sheet import Note, Power, Sheet, Stat

TACTIC = "tactic:"  # begins a tactic's tick. A note's tick is its case, so alike notes share one.


def tickable(notes: Iterable[str]) -> list[Note]:
    return [note for note in notes if isinstance(note, Note)]


def ticked(stat: Stat, ticks: Collection[str]) -> list[Note]:
    return [note for note in tickable(stat.notes) if note.case in ticks]


def total_with(stat: Stat, ticks: Collection[str]) -> int:
    """A ticked bonus stacks, or does not, like any other."""
    added = [note.part for note in ticked(stat, ticks) if note.part]
    return stack([replace(part) for part in (*stat.parts, *added)]).total if added else stat.total


def tactics(book: Rulebook, sheet: Sheet) -> list[Condition]:
    """Those that this character can tick. One that is switched on counts already."""
    keys = dict.fromkeys([*flagged(book, "ticked"), *flagged(book, "one-attack")])
    rows = (book.conditions[key] for key in keys if key in sheet.switches and key not in sheet.play.active)
    return [row for row in rows if row.kind == "tactic" and not row.amount_label]


def power_behind(sheet: Sheet, tactic: Condition) -> Power | None:
    """The feature or feat that it spends or needs."""
    needed = (need.subject for need in tactic.prerequisites if need.kind in ("feature", "feat"))
    key = tactic.spends or next(needed, "")
    return next((each for each in (*sheet.features, *sheet.feats) if each.key == key), None)
