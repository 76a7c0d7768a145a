"""Applies a file to a rule table, all or nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import tablib
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import transaction

from characters.admin.spreadsheets.records import Record
from characters.admin.spreadsheets.resource import RuleResource
from inventory.ruletables.shipped.rows import RowId, Rows, Table, Values, tables
from inventory.ruletables.shipped.sync import lock_rules
from inventory.ruletables.shipped.writing import write_rows
from inventory.ruletables.spreadsheets.names import table_name
from inventory.ruletables.spreadsheets.reading import read_grid
from inventory.ruletables.spreadsheets.refusals import Problem, Progress, Refused, quietly, shown

BATCH = 500


class Cell(NamedTuple):
    column: str
    old: str
    new: str


class Change(NamedTuple):
    """A new rule's cells are those that differ from the defaults."""

    row: int
    key: str
    name: str
    is_new: bool
    cells: list[Cell]


@dataclass(frozen=True)
class Outcome:
    changes: list[Change]
    unchanged: int
    how_it_was_read: str = ""

    @property
    def added(self) -> int:
        return sum(change.is_new for change in self.changes)

    @property
    def changed(self) -> int:
        return len(self.changes) - self.added

    def __str__(self) -> str:
        return f"{self.added:,} added, {self.changed:,} changed, {self.unchanged:,} unchanged"


class Edit(NamedTuple):
    record: Record
    site: Rows
    wanted: Rows


def _refuse(problems: list[Problem]) -> None:
    if problems:
        raise Refused(*problems)


def _read_cells(resource: RuleResource, dataset: tablib.Dataset) -> None:
    result = resource.import_data(dataset)
    for failure in (*result.base_errors, *(error for _, errors in result.row_errors() for error in errors)):
        raise failure.error
    _refuse(
        [
            Problem(" ".join(messages), resource.row_numbers[invalid.number - 1], column)
            for invalid in result.invalid_rows
            for column, messages in invalid.error_dict.items()
        ]
    )


def _repeats(resource: RuleResource) -> Iterator[Problem]:
    for name in [name for name, field in resource.table.columns.items() if field.unique]:
        holders = {values[name]: key for key, values in resource.records.stored.items()}
        for record in resource.edited:
            value = record.values[name]
            if value is not None and (holder := holders.setdefault(value, record.key)) != record.key:
                yield Problem(
                    f"“{holder}” already has {value}.", record.row, resource.columns[name].column_name
                )


def _write(edits: list[Edit], progress: Progress) -> None:
    for start in range(0, len(edits), BATCH):
        batch = edits[start : start + BATCH]
        conflicts: list[str] = []
        site = {row: values for edit in batch for row, values in edit.site.items()}
        write_rows(site, {row: values for edit in batch for row, values in edit.wanted.items()}, conflicts)
        _refuse([Problem(conflict) for conflict in conflicts])
        progress("Writing", start + len(batch))


def _faults(row: RowId, values: Values) -> dict[str, list[str]]:
    """What the admin would refuse in a stored row, by field. The fields were checked one by one already."""
    table = tables()[row.table]
    instance = table.model(
        pk=row.key, **{field.attname: values[name] for name, field in table.columns.items()}
    )
    instance._state.adding = False
    try:
        instance.clean()
    except ValidationError as error:
        return ValidationError(error.update_error_dict({})).message_dict
    return {}


def _model_problems(resource: RuleResource, edit: Edit) -> Iterator[Problem]:
    record = edit.record
    child_columns = {children.label: name for name, children in resource.records.children.items()}
    for row, values in edit.wanted.items():
        if row.table in child_columns and values == edit.site.get(row):
            continue
        for name, messages in _faults(row, values).items():
            cause = " ".join(messages)
            if row.table in child_columns:
                name = child_columns[row.table]
                cause = f"In {shown(resource.columns[name].widget.write(values, record.key))}: {cause}"
            yield Problem(
                cause, record.row, "" if name == NON_FIELD_ERRORS else resource.columns[name].column_name
            )


def _change(resource: RuleResource, record: Record, blank: Values) -> Change:
    old = replace(record, values=record.before or blank)
    cells = [
        Cell(column.column_name, str(column.export(old)) if record.before else "", str(column.export(record)))
        for name, column in resource.columns.items()
        if name != "key" and record.values[name] != old.values[name]
    ]
    return Change(record.row, record.key, record.values.get("name", ""), not record.before, cells)


def import_table(table: Table, raw: bytes, *, dry_run: bool = False, progress: Progress = quietly) -> Outcome:
    """Raises Refused, with nothing changed, unless every row is good."""
    grid = read_grid(raw, table_name(table), RuleResource(table).headings(), progress)
    with transaction.atomic():
        lock_rules()
        resource = RuleResource(table, progress)
        resource.prepare(grid)
        _read_cells(resource, tablib.Dataset(*grid.rows.values(), headers=grid.columns))
        _refuse(list(_repeats(resource)))
        edits = [Edit(record, *resource.records.rows(record)) for record in resource.edited]
        edits = [edit for edit in edits if edit.site != edit.wanted]
        # Rows can refer to one another, so the models' checks run once all of them are in the tables.
        _write(edits, progress)
        problems: list[Problem] = []
        for done, edit in enumerate(edits, 1):
            problems += _model_problems(resource, edit)
            progress("Verifying", done)
        _refuse(problems)
        blank = resource.records.blank("").values
        changes = [_change(resource, edit.record, blank) for edit in edits]
        transaction.set_rollback(dry_run or not edits)
    return Outcome(changes, len(grid.rows) - len(changes), grid.how_it_was_read())
