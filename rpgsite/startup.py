"""Brings the database up to date before the site or a command uses it."""

import sys

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from inventory.shipped.sync import rules_are_current


def prepare_database() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        print("Setting up the database.", file=sys.stderr)
        call_command("migrate", verbosity=0, interactive=False)
    if not rules_are_current():
        call_command("sync_rules", stdout=sys.stderr)
