"""Remembers what each panel read of a sheet, so that a click need not draw a panel to learn that it holds."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.sheet import Sheet

MOST_KEPT = 64


class Watched:
    """Stands in for a sheet, and notes each value that is read of it."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self.values_read: dict[str, Any] = {}

    def __getattr__(self, name: str) -> Any:
        value = self.values_read[name] = getattr(self._sheet, name)
        return value


class Drawn(NamedTuple):
    digest: str
    values_read: dict[str, Any]

    def holds_for(self, sheet: Sheet) -> bool:
        return all(getattr(sheet, name) == value for name, value in self.values_read.items())


@per_rulebook
def _kept(book: Rulebook) -> dict[Hashable, dict[str, Drawn]]:
    return {}


def last_drawn(book: Rulebook, reader: Hashable) -> dict[str, Drawn]:
    """By panel, for the caller to keep up. `reader` is all that the panels get beside the book and sheet."""
    kept = _kept(book)
    if len(kept) >= MOST_KEPT and reader not in kept:
        kept.clear()
    return kept.setdefault(reader, {})
