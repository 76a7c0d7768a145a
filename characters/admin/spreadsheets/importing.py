"""Applies a file to a rule table, all or nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import tablib
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError

from characters.admin.spreadsheets.records import Record
from characters.admin.spreadsheets.resource import RuleResource
from inventory.models.checks import NamesOnOffer
from inventory.ruletables.rehearsal import Rehearsal, RulesChanged, rehearse
from inventory.ruletables.shipped.rows import RowId, Rows, Table, Values, tables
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


def _read_cells(resource: RuleResource, dataset: tablib.Dataset) -> list[Problem]:
    result = resource.import_data(dataset)
    for failure in (*result.base_errors, *(error for _, errors in result.row_errors() for error in errors)):
        raise failure.error
    return [
        Problem(" ".join(messages), resource.row_numbers[invalid.number - 1], column)
        for invalid in result.invalid_rows
        for column, messages in invalid.error_dict.items()
    ]


def _repeats(resource: RuleResource) -> Iterator[Problem]:
    for name in [name for name, field in resource.table.columns.items() if field.unique]:
        holders = {values[name]: key for key, values in resource.records.stored.items()}
        for record in resource.edited:
            value = record.values[name]
            if value is not None and (holder := holders.setdefault(value, record.key)) != record.key:
                yield Problem(
                    f"“{holder}” already has {value}.", record.row, resource.columns[name].column_name
                )


def _edits(resource: RuleResource, records: list[Record]) -> list[Edit]:
    edits = (Edit(record, *resource.records.rows(record)) for record in records)
    return [edit for edit in edits if edit.site != edit.wanted]


def _write(edits: list[Edit], progress: Progress) -> list[Problem]:
    conflicts: list[str] = []
    for start in range(0, len(edits), BATCH):
        batch = edits[start : start + BATCH]
        site = {row: values for edit in batch for row, values in edit.site.items()}
        write_rows(site, {row: values for edit in batch for row, values in edit.wanted.items()}, conflicts)
        progress("Writing", start + len(batch))
    return [Problem(conflict) for conflict in conflicts]


def _clean(row: RowId, values: Values) -> tuple[Values, dict[str, list[str]]]:
    """A stored row as the admin would save it, with keys for names; and what it would refuse, by field."""
    table = tables()[row.table]
    instance = table.model(
        pk=row.key, **{field.attname: values[name] for name, field in table.columns.items()}
    )
    instance._state.adding = False
    try:
        instance.clean()
    except ValidationError as error:
        return values, ValidationError(error.update_error_dict({})).message_dict
    return values | {name: getattr(instance, field.attname) for name, field in table.columns.items()}, {}


def _model_problems(resource: RuleResource, edit: Edit, cleaned: Rows) -> Iterator[Problem]:
    """Also adds to `cleaned` the child rows in which a name stood for a key."""
    record = edit.record
    child_columns = {children.label: name for name, children in resource.records.children.items()}
    for row, values in edit.wanted.items():
        if row.table in child_columns and values == edit.site.get(row):
            continue
        with_keys, faults = _clean(row, values)
        if row.table in child_columns and with_keys != values:
            cleaned[row] = with_keys
        for name, messages in faults.items():
            cause = " ".join(messages)
            if row.table in child_columns:
                name = child_columns[row.table]
                cause = f"In {shown(resource.columns[name].widget.write(values, record.key))}: {cause}"
            yield Problem(
                cause, record.row, "" if name == NON_FIELD_ERRORS else resource.columns[name].column_name
            )


def _namesakes(table: Table, edits: list[Edit]) -> Iterator[Problem]:
    names = NamesOnOffer(table.model)
    for record in (edit.record for edit in edits if not edit.record.values["retired"]):
        name, before = record.values["name"], record.before
        renamed = not before or before["retired"] or before["name"] != name
        if name and renamed and (fault := names.fault(record.key, name)):
            yield Problem(fault, record.row, "name")


def _with_keys(resource: RuleResource, edit: Edit, cleaned: Rows) -> Edit:
    """The edit as if keys had been typed for names, which may turn out to change nothing."""
    record = edit.record
    for name, children in resource.records.children.items():
        own = [
            (values, cleaned[row])
            for row, values in edit.wanted.items()
            if row.table == children.label and row in cleaned
        ]
        for typed, with_keys in own:
            old, new = children.entry(typed), children.entry(with_keys)
            record.values[name] = [new if entry == old else entry for entry in record.values[name]]
    return Edit(record, *resource.records.rows(record))


def _change(resource: RuleResource, record: Record, blank: Values) -> Change:
    old = replace(record, values=record.before or blank)
    cells = [
        Cell(column.column_name, str(column.export(old)) if record.before else "", str(column.export(record)))
        for name, column in resource.columns.items()
        if name != "key" and record.values[name] != old.values[name]
    ]
    return Change(record.row, record.key, record.values.get("name", ""), not record.before, cells)


def _try_out(
    resource: RuleResource, records: list[Record], progress: Progress
) -> tuple[list[Edit], list[Problem]]:
    """Rows can refer to one another, so the models' checks run once all of them are in the tables."""
    edits = _edits(resource, records)
    problems = [*_write(edits, progress), *_namesakes(resource.table, edits)]
    cleaned: Rows = {}
    for done, edit in enumerate(edits, 1):
        problems += _model_problems(resource, edit, cleaned)
        progress("Verifying", done)
    corrections = []
    for at, edit in enumerate(edits):
        if any(row in cleaned for row in edit.wanted):
            edits[at] = _with_keys(resource, edit, cleaned)
            corrections.append(Edit(edit.record, edit.wanted, edits[at].wanted))
    problems += _write(corrections, progress)
    return [edit for edit in edits if edit.site != edit.wanted], problems


def check_file(table: Table, raw: bytes, progress: Progress = quietly) -> tuple[Outcome, Rehearsal]:
    """What importing would do, and the way to do it. Raises Refused, with every problem that it finds."""
    resource = RuleResource(table, progress)
    grid = read_grid(raw, table_name(table), resource.headings(), progress)
    resource.records.read_deleted()
    with rehearse() as rehearsal:
        resource.prepare(grid)
        problems = _read_cells(resource, tablib.Dataset(*grid.rows.values(), headers=grid.columns))
        repeats = list(_repeats(resource))
        repeating = {problem.row for problem in repeats}
        edits, later = _try_out(
            resource, [each for each in resource.edited if each.row not in repeating], progress
        )
        # A cell that could not be read has its old value, which is not worth a second complaint.
        unread = {(problem.row, problem.column) for problem in problems}
        problems += [problem for problem in (*repeats, *later) if (problem.row, problem.column) not in unread]
        if problems:
            raise Refused(*problems)
        blank = resource.records.blank("").values
        changes = [_change(resource, edit.record, blank) for edit in edits]
    return Outcome(changes, len(grid.rows) - len(changes), grid.how_it_was_read()), rehearsal


def save_checked(rehearsal: Rehearsal) -> None:
    try:
        rehearsal.perform()
    except RulesChanged as error:
        raise Refused(
            "Someone edited the rules while the file was being checked. Import it again."
        ) from error


def import_table(table: Table, raw: bytes, *, dry_run: bool = False, progress: Progress = quietly) -> Outcome:
    """Raises Refused, with nothing changed, unless every row is good."""
    outcome, rehearsal = check_file(table, raw, progress)
    if outcome.changes and not dry_run:
        save_checked(rehearsal)
    return outcome
