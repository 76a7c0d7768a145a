"""Copies a whole database to and from JSON, in a form that suits both SQLite and PostgreSQL.

The recorder imports this file inside a release, so it imports nothing from the project.
"""

import json
import sys
from datetime import timedelta
from pathlib import Path

import django
from django.apps import apps
from django.core.management.color import no_style
from django.db import connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone


def dump():
    """By model label: its `rows` by id, each a dict of columns, and the columns that name a row's owner."""
    tables = {
        model._meta.label_lower: {"owners": _owners(model), "rows": _rows(model)}
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.proxy
    }
    return json.loads(json.dumps(tables, default=str))


def _rows(model):
    columns = [field.attname for field in model._meta.local_concrete_fields]
    found = model._base_manager.order_by("pk")
    if model._meta.auto_created:
        # A many-to-many link is known by its two ends. Its number means nothing.
        return {" ".join(map(str, row.values())): row for row in found.values(*columns[1:])}
    return {str(row[model._meta.pk.attname]): row for row in found.values(*columns)}


def _owners(model):
    """Empty but for links and a rule's child rows. Of these columns, the first that is filled counts."""
    if not (model._meta.auto_created or any(base.__name__ == "ChildRule" for base in model.__mro__)):
        return []
    return [
        [field.attname, field.related_model._meta.label_lower]
        for field in model._meta.concrete_fields
        if field.is_relation and field.remote_field.on_delete is models.CASCADE
    ]


def last_migrations():
    return MigrationExecutor(connection).loader.graph.leaf_nodes()


def _load(migrations, tables):
    """Fills an empty database, having migrated it only as far as the release had."""
    executor = MigrationExecutor(connection)
    executor.loader.replace_migrations = False  # a later squash hides the ones that it replaces
    executor.loader.build_graph()
    old_apps = executor.migrate([tuple(node) for node in migrations]).apps
    old_models = {model._meta.label_lower: model for model in old_apps.get_models(include_auto_created=True)}
    with transaction.atomic(), connection.cursor() as cursor:
        for label, table in tables.items():
            _insert(cursor, old_models[label], list(table["rows"].values()))
        for statement in connection.ops.sequence_reset_sql(no_style(), old_models.values()):
            cursor.execute(statement)
        # However long ago the site was recorded, its visitors' cookies have not run out.
        old_models["sessions.session"].objects.update(expire_date=timezone.now() + timedelta(days=30))


def _insert(cursor, model, rows):
    """Replaces the table's rows. It uses SQL, because the ORM would stamp them with today's date."""
    quote, database = connection.ops.quote_name, cursor.db
    cursor.execute(f"DELETE FROM {quote(model._meta.db_table)}")
    if not rows:
        return
    fields = [model._meta.get_field(name) for name in rows[0]]
    columns, marks = ", ".join(quote(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    cursor.executemany(
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})",
        [[f.get_db_prep_save(f.to_python(row[f.attname]), database) for f in fields] for row in rows],
    )


if __name__ == "__main__":
    django.setup()
    action, path = sys.argv[1], Path(sys.argv[2])
    if action == "load":
        _load(**json.loads(path.read_bytes()))
    else:
        path.write_text(json.dumps(dump()))
