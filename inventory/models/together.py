"""Saves the same columns of many rows. `bulk_update` takes ten times as long to write its SQL."""

from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model
from django.dispatch import Signal

# In place of a `post_save` for each. It has `rows`.
saved_together = Signal()


def save_together(rows: Sequence[Model], names: Sequence[str]) -> None:
    """As `row.save(update_fields=names)` for each. They are of one model, and the caller has locked them."""
    if len(rows) < 2:
        for row in rows:
            row.save(update_fields=names)
        return
    meta, quoted = rows[0]._meta, connection.ops.quote_name
    fields: list[Any] = [*map(meta.get_field, names), meta.pk]
    *changes, key = (f"{quoted(field.column)} = %s" for field in fields)
    with connection.cursor() as cursor:
        values = [
            [each.get_db_prep_save(each.pre_save(row, False), cursor.db) for each in fields] for row in rows
        ]
        cursor.executemany(f"UPDATE {quoted(meta.db_table)} SET {', '.join(changes)} WHERE {key}", values)
    saved_together.send(type(rows[0]), rows=rows)
