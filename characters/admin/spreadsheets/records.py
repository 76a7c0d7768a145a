"""A rule together with its child rows, as one row of a spreadsheet holds it, and the way back."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from django.db.models import Q

from characters import models
from characters.admin.spreadsheets.class_levels import ClassLevels
from characters.admin.spreadsheets.effects import Effects, Prerequisites
from characters.admin.spreadsheets.notation import FeaturesByLevel, Notation, SpecialAbilities, SpellLevels
from inventory.models import ShippedRow
from inventory.models.base import random_key
from inventory.ruletables.shipped.rows import RowId, Rows, Table, Values, read_remembered, read_table, tables
from inventory.ruletables.spreadsheets.widgets import Indexes

NOTATIONS: dict[type, type[Notation]] = {
    models.Effect: Effects,
    models.Prerequisite: Prerequisites,
    models.ClassLevel: ClassLevels,
    models.ClassFeature: FeaturesByLevel,
    models.SpecialAbility: SpecialAbilities,
    models.SpellLevel: SpellLevels,
}


@dataclass
class Record:
    """`values` has the rule's fields, and a list of child rows for each child column."""

    key: str
    values: Values
    row: int = 0
    before: Values | None = field(default=None, repr=False)

    def __str__(self) -> str:
        return self.key


class Children:
    """One child table's rows, by the rule that they belong to."""

    def __init__(self, notation: Notation) -> None:
        self.notation, self.owner = notation, notation.owner
        self.label = notation.table.model._meta.label_lower

    @cached_property
    def rows(self) -> Rows:
        return read_table(self.label, Q(**{f"{self.owner}__isnull": False}))

    @cached_property
    def stored(self) -> dict[str, Rows]:
        return self._by_owner(self.rows)

    def _by_owner(self, rows: Rows) -> dict[str, Rows]:
        grouped: dict[str, Rows] = defaultdict(dict)
        for row in sorted(rows):
            grouped[rows[row][self.owner]][row] = rows[row]
        return grouped

    @cached_property
    def deleted(self) -> dict[str, Rows]:
        """Shipped rows that the site removed. One that comes back takes its old key, and is shipped again."""
        present = self.notation.table.model.objects.values("pk")
        gone = ShippedRow.objects.filter(table=self.label).exclude(key__in=present)
        return self._by_owner(read_remembered(gone))

    def entry(self, values: Values) -> Values:
        return {name: value for name, value in values.items() if name != self.owner}

    def keyed(self, key: str, entries: list[Values]) -> Rows:
        """Gives each entry the key of the row that it was, so that upgrades still recognize it."""
        left = {at: entry | {self.owner: key} for at, entry in enumerate(entries)}
        rows: Rows = {}
        matches: tuple[Callable[[Values], object], ...] = (lambda values: values, self.notation.same_row)
        for likeness in matches:
            for row, old in (self.stored.get(key, {}) | self.deleted.get(key, {})).items():
                at = next((at for at, new in left.items() if likeness(new) == likeness(old)), None)
                if at is not None and row not in rows:
                    rows[row] = left.pop(at)
        # Children are read in order of key, which for new ones is the order typed.
        return rows | {RowId(self.label, f"~{key}/{at:03}/{random_key()}"): new for at, new in left.items()}


class Records:
    """A table as it stood when it was first needed, read in a few queries however long it is."""

    def __init__(self, table: Table, indexes: Indexes) -> None:
        self.table, self.label = table, table.model._meta.label_lower
        self.is_classes = table.model is models.CharacterClass
        self.defaults = table.defaults()
        self.children = {
            child.columns[owner].remote_field.get_accessor_name(): Children(
                NOTATIONS.get(child.model, Notation)(child, owner, indexes)
            )
            for child in tables().values()
            for owner in child.owners
            if child.targets[owner] == self.label
        }
        # A class's list is edited in the spells' rows. Its own row names the list, which a copy then borrows.
        self.spell_levels = self.children.pop("spell_levels") if self.is_classes else None

    @cached_property
    def stored(self) -> dict[str, Values]:
        return {row.key: values for row, values in sorted(read_table(self.label, Q()).items())}

    @property
    def own_lists(self) -> dict[str, Rows]:
        return self.spell_levels.stored if self.spell_levels else {}

    def read_deleted(self) -> list[dict[str, Rows]]:
        """Call it before a rehearsal, which would copy the whole record of what was shipped to find these."""
        return [children.deleted for children in self.children.values()]

    def blank(self, key: str) -> Record:
        return Record(key, self.defaults | {name: [] for name in self.children})

    def get(self, key: str) -> Record:
        values = dict(self.stored[key])
        for name, children in self.children.items():
            entries = [children.entry(child) for child in children.stored.get(key, {}).values()]
            values[name] = children.notation.to_cell(entries, values)
        if key in self.own_lists and not values["spell_slots"]:
            values["spell_list"] = values["spell_list"] or key
        return Record(key, dict(values), before=values)

    @cached_property
    def options(self) -> set[tuple[str, str]]:
        return {(values["group"], values["option"]) for values in self.stored.values()}

    def part_from_original(self, record: Record) -> None:
        """A copied domain cannot answer to the same word in its group, so it takes its own key."""
        values = record.values
        if self.table.model is models.Feature and (values["group"], values["option"]) in self.options:
            values["option"] = ""

    def rows(self, record: Record) -> tuple[Rows, Rows]:
        """The rule's rows in the tables now, and as the record wants them."""
        key, rule = record.key, RowId(self.label, record.key)
        site = {rule: self.stored[key]} if record.before else {}
        wanted = {rule: {name: record.values[name] for name in self.defaults}}
        if self.is_classes and record.values["spell_list"] == key and not record.values["spell_slots"]:
            wanted[rule]["spell_list"] = None
        for name, children in self.children.items():
            entries = children.notation.from_cell(record.values[name], record.values)
            if not record.before or entries != children.notation.from_cell(
                record.before[name], record.before
            ):
                site |= children.stored.get(key, {})
                wanted |= children.keyed(key, entries)
        return site, wanted
