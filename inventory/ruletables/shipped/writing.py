"""Makes the rule tables hold the wanted rows, in bulk, touching only what differs."""

from collections.abc import Callable
from functools import partial

from django.db import IntegrityError, transaction

from inventory.ruletables.shipped.rows import RowId, Rows, Table, Values, tables

# Under the oldest SQLite's limit on parameters.
BATCH = 900


def _succeeds(write: Callable[[], object]) -> bool:
    try:
        with transaction.atomic():
            write()
    except IntegrityError:
        return False
    return True


def _insert(table: Table, rows: Rows) -> None:
    table.model.objects.bulk_create(
        [
            table.model(pk=row.key, **{field.attname: values[name] for name, field in table.columns.items()})
            for row, values in rows.items()
        ],
        batch_size=BATCH,
    )


def _update(table: Table, row: RowId, old: Values, new: Values) -> None:
    changed = {name: new[name] for name in table.columns if new[name] != old[name]}
    table.model.objects.filter(pk=row.key).update(**changed)


def _write_links(table: Table, site: Rows, changed: Rows) -> None:
    for name in table.links:
        through, own, other = table.link_table(name)
        added = []
        for row, values in changed.items():
            old, new = set(site[row][name] if row in site else ()), set(values[name])
            if old - new:
                through.objects.filter(**{own: row.key, f"{other}__in": old - new}).delete()
            added += [through(**{own: row.key, other: key}) for key in sorted(new - old)]
        through.objects.bulk_create(added, batch_size=BATCH)


def write_rows(site: Rows, wanted: Rows, conflicts: list[str]) -> None:
    """Call it inside a transaction: references are checked at its end, so tables can go in any order."""
    for label, table in tables().items():
        removed = [row.key for row in site if row.table == label and row not in wanted]
        for start in range(0, len(removed), BATCH):
            table.model.objects.filter(pk__in=removed[start : start + BATCH]).delete()
        changed = {
            row: values for row, values in wanted.items() if row.table == label and values != site.get(row)
        }
        new = {row: values for row, values in changed.items() if row not in site}
        # A row can clash with one of the admin's, such as their own level 5 of a class.
        clashing = [
            row
            for row, values in changed.items()
            if row in site and not _succeeds(partial(_update, table, row, site[row], values))
        ]
        if new and not _succeeds(partial(_insert, table, new)):
            clashing += [row for row in new if not _succeeds(partial(_insert, table, {row: new[row]}))]
        for row in clashing:
            conflicts.append(f"{row}: not applied, because another row already takes its place.")
            del changed[row]
        _write_links(table, site, changed)
