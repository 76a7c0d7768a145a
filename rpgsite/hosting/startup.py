"""Brings the database up to date before the site or a command uses it."""

import re
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from inventory.ruletables.shipped.sync import rules_are_current
from rpgsite.hosting.backups import back_up, dated_path

# Any number will do, as long as every instance uses the same.
POSTGRESQL_LOCK = 35_350_035
PATIENCE_SECONDS = 3600
CHANGES_A_TABLE = re.compile(r"\b(ALTER|DROP|CREATE)( UNIQUE)? (TABLE|INDEX)\b", re.IGNORECASE)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    """Other processes wait here. Both locks end with their process, so a kill leaves none behind."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [POSTGRESQL_LOCK])
        try:
            yield
        finally:
            # Which also keeps a server that forks from sharing this connection among its workers.
            connection.close()
    else:
        # An empty SQLite file makes a lock that works on every operating system.
        with closing(sqlite3.connect(settings.DATA_DIR / "startup.lock", timeout=PATIENCE_SECONDS)) as lock:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
            yield
            connection.close()


def _check_rows_first(execute: Callable[..., Any], sql: Any, *rest: Any) -> Any:
    """PostgreSQL will not change a table whose changed rows still wait for their foreign key checks."""
    if connection.vendor == "postgresql" and CHANGES_A_TABLE.search(str(sql)):
        connection.check_constraints()
    return execute(sql, *rest)


def _make_tables() -> None:
    """For an empty database: straight from the models, many times quicker than by every migration."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.can_migrate(connection):
                editor.create_model(model)
    executor = MigrationExecutor(connection)
    for migration, _ in executor.migration_plan(executor.loader.graph.leaf_nodes()):
        executor.record_migration(migration)


def migrate_at_once() -> None:
    """One transaction, so an upgrade that fails leaves a database that the old release can still use."""
    # Django can also record a migration after committing it, and a kill between the two would stop every
    # later start. SQLite only changes tables in a transaction that began with its foreign keys off.
    with (
        connection.constraint_checks_disabled(),
        transaction.atomic(),
        connection.execute_wrapper(_check_rows_first),
    ):
        if not connection.introspection.table_names():
            _make_tables()
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if not executor.loader.applied_migrations:
        print("Setting up the database.", file=sys.stderr)
    elif connection.vendor == "sqlite":
        backup = dated_path("before-upgrade")
        back_up(backup)
        print(f"Upgrading the database. The old one is saved as {backup}", file=sys.stderr)
    else:
        print("Upgrading the database.", file=sys.stderr)
    migrate_at_once()


def prepare_database(*, rules: bool = True) -> None:
    with _one_at_a_time():
        _migrate()
        if rules and not rules_are_current():
            call_command("sync_rules", stdout=sys.stderr)
