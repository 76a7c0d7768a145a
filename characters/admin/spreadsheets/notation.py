"""Child rows in a cell: the base of every notation, and the ones for levels, features and attacks."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import Any

from import_export.widgets import Widget

from inventory.ruletables.shipped.rows import Table, Values
from inventory.ruletables.spreadsheets import phrases
from inventory.ruletables.spreadsheets.names import folded
from inventory.ruletables.spreadsheets.numbers import refuse_mangled
from inventory.ruletables.spreadsheets.refusals import shown
from inventory.ruletables.spreadsheets.widgets import Indexes, widget_for

MOST_ENTRIES = 500


class Notation(Widget):  # type: ignore[misc]
    """A cell of entries with semicolons between. Its value is a list of child rows, without their owner.

    Unless a subclass knows better, an entry is the child's first field, then those that differ from
    their defaults: `claw: count 2, damage 1d6`.
    """

    breaks = ";\n"
    # An edited entry that keeps these fields is still the same child row.
    identity: tuple[str, ...] = ()
    # The refusal, if no two entries may be the same row.
    repeated = ""

    def __init__(self, table: Table, owner: str, indexes: Indexes) -> None:
        super().__init__()
        self.table, self.owner, self.indexes = table, owner, indexes
        fields = table.columns | table.links
        self.widgets = {name: widget_for(field, indexes) for name, field in fields.items() if name != owner}
        self.defaults = {name: value for name, value in table.defaults().items() if name != owner}
        self.head = next(name for name in self.widgets if name not in table.owners)

    def field(self, name: str, text: str) -> Any:
        try:
            return self.widgets[name].clean(phrases.unquoted(text))
        except ValueError as error:
            raise ValueError(f"{name.replace('_', ' ').capitalize()}: {error}") from error

    def read(self, entry: str, key: str) -> Iterable[Values]:
        head = phrases.split(entry, ":")[0] if entry.strip(": ") else ""
        child = {self.head: self.field(self.head, head)}
        for part in phrases.split(entry.removeprefix(head).lstrip(": "), ","):
            label, *text = part.split(maxsplit=1)
            name = folded(label).replace("-", "_")
            if name not in self.widgets or name in child:
                others = ", ".join(name for name in self.widgets if name != self.head)
                raise ValueError(f"After the colon, give each of these at most once: {others}.")
            child[name] = self.field(name, "".join(text))
        return [child]

    def complete(self, child: Values) -> Values:
        for name in self.defaults.keys() - child.keys():
            child[name] = self.field(name, "")
        return child

    def write(self, child: Values, key: str) -> str:
        def text(name: str) -> str:
            return phrases.quoted_if_needed(str(self.widgets[name].render(child[name])), ",:")

        given = [name for name in self.widgets if name in child and name != self.head]
        parts = [f"{name} {text(name)}".strip() for name in given if not self.goes_unsaid(name, child[name])]
        return f"{text(self.head)}: {', '.join(parts)}" if parts else text(self.head)

    def goes_unsaid(self, name: str, value: Any) -> bool:
        return bool(value == self.defaults[name])

    def clean(self, value: str, row: Any = None, *, key: str = "", **kwargs: Any) -> list[Values]:
        refuse_mangled(value)
        entries = phrases.split(value, self.breaks)
        children: list[Values] = []
        faults = []
        for entry in entries[: MOST_ENTRIES + 1]:
            try:
                children += map(self.complete, self.read(entry, key))
            except ValueError as error:
                faults.append(f"In {shown(entry)}: {error}")
        if faults:
            raise ValueError(" ".join(faults[:10]))
        if len(children) > MOST_ENTRIES:
            raise ValueError(f"A cell can hold at most {MOST_ENTRIES} entries.")
        for row, times in Counter(map(self.same_row, children)).items():
            if self.repeated and times > 1:
                raise ValueError(self.repeated.format(*row))
        return children

    def render(self, value: list[Values], *, key: str = "", **kwargs: Any) -> str:
        return "; ".join(self.write(child, key) for child in value)

    def to_cell(self, children: list[Values], rule: Values) -> list[Values]:
        """The stored rows, in order of key, as the cell holds them."""
        return children

    def from_cell(self, children: list[Values], rule: Values) -> list[Values]:
        return children

    def same_row(self, child: Values) -> tuple[object, ...]:
        return tuple(child[name] for name in self.identity or (self.head,))


class SpecialAbilities(Notation):
    """`poison: attacks sting, inflicts 2d6 con`"""

    identity = ("kind", "name")


class FeaturesByLevel(Notation):
    """`1: evasion, rage; 2: uncanny-dodge`"""

    identity = ("feature",)

    def read(self, entry: str, key: str) -> Iterable[Values]:
        found = re.fullmatch(r"(?:([0-9]+) ?[: ])?(.+)", entry)
        assert found
        level = self.field("level", found[1] or "")
        return [
            {"level": level, "feature": self.field("feature", text)} for text in phrases.split(found[2], ",")
        ]

    def render(self, value: list[Values], *, key: str = "", **kwargs: Any) -> str:
        levels = groupby(sorted(value, key=lambda child: child["level"]), lambda child: child["level"])
        return "; ".join(f"{level}: {', '.join(row['feature'] for row in rows)}" for level, rows in levels)

    def write(self, child: Values, key: str) -> str:
        return self.render([child])


class SpellLevels(Notation):
    """A spell's lists, `wizard 3; domain-fire 4`, or a domain's spells, `bless 1; aid 2`."""

    breaks = ",;\n"
    repeated = "“{}” is given two levels."

    def read(self, entry: str, key: str) -> Iterable[Values]:
        *name, level = entry.rsplit(maxsplit=1)
        if not name or not level[0].isdigit():
            raise ValueError("Give a key, then the spell level.")
        column, text = "spell", name[0].removesuffix(":")
        if self.owner == "spell":
            is_class = self._has("character_class", text) or not self._has("domain", text)
            column = "character_class" if is_class else "domain"
            if text.startswith("domain:"):
                column, text = "domain", text.removeprefix("domain:")
        return [{column: self.field(column, text), "level": self.field("level", level)}]

    def _has(self, column: str, text: str) -> bool:
        return text in self.indexes[self.table.columns[column].related_model]

    def write(self, child: Values, key: str) -> str:
        (name,) = self.same_row(child)
        # Only a domain that shares its key with a class needs saying so.
        shared = name == child.get("domain") and self._has("character_class", str(name))
        return f"{'domain:' if shared else ''}{name} {child['level']}"

    def to_cell(self, children: list[Values], rule: Values) -> list[Values]:
        return children if self.owner == "spell" else sorted(children, key=lambda child: child["level"])

    def same_row(self, child: Values) -> tuple[object, ...]:
        return (child.get("spell") or child["character_class"] or child["domain"],)
