"""Makes the test database with the shipped rules in it, and puts it back after a test that commits."""

import hashlib
import inspect
import os
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

import django
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import setup_databases

from characters.storage.rulebook import current_rulebook
from inventory.models import RulesToken, ShippedDigest, ShippedRow
from inventory.ruletables.cache import current_catalogue, rule_models
from inventory.ruletables.editors import equip_rule_editors
from inventory.ruletables.shipped.rows import fixtures_digest
from inventory.ruletables.shipped.sync import sync_rules


def create(cache_folder):
    """Migrating and loading the rules takes seconds, so on SQLite a later run starts from a copy."""
    if connection.vendor != "sqlite" or cache_folder is None:
        return _build()
    copy = cache_folder / f"{_digest_of_sources()}.sqlite3"
    if copy.exists():
        connection.close()
        connection.settings_dict["NAME"] = shutil.copy(copy, connection.settings_dict["TEST"]["NAME"])
    else:
        _build()
        _save_as(copy)


def destroy():
    connection.creation.destroy_test_db(verbosity=0)


def reset():
    """Every table is as `create` left it. The rules' token is too, so the cached Rulebook stays good."""
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(f'SELECT token FROM "kept_{RulesToken._meta.db_table}"')
        unchanged = _rule_tables() if cursor.fetchone()[0] == RulesToken.current() else set()
        for table in _tables() - unchanged:
            cursor.execute(f'DELETE FROM "{table}"')
            cursor.execute(f'INSERT INTO "{table}" SELECT * FROM "kept_{table}"')


@contextmanager
def rulebook_kept():
    """Around edits of the rules that are taken back, so that what follows need not read them all again."""
    held = current_rulebook.held, current_catalogue.held
    try:
        yield
    finally:
        current_rulebook.held, current_catalogue.held = held


def _build():
    setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    sync_rules()
    with transaction.atomic(), connection.cursor() as cursor:
        for table in _tables():
            cursor.execute(f'CREATE TABLE "kept_{table}" AS SELECT * FROM "{table}"')


def _tables():
    return set(connection.introspection.django_table_names(include_views=False))


def _rule_tables():
    links = [field.remote_field.through for model in rule_models() for field in model._meta.many_to_many]
    return {model._meta.db_table for model in (*rule_models(), *links, ShippedDigest, ShippedRow)}


def _digest_of_sources():
    """Of all that decides what a new database holds."""
    files = [path for app in apps.get_app_configs() for path in Path(app.path).glob("migrations/*.py")]
    files += Path(inspect.getmodule(sync_rules).__file__).parent.glob("*.py")
    files += [Path(inspect.getfile(equip_rule_editors)), Path(__file__)]
    digest = hashlib.sha256(f"{django.__version__} {fixtures_digest()}".encode())
    for path in sorted(files):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _save_as(copy):
    """It appears whole or not at all, since another worker may be looking for it."""
    draft = copy.with_suffix(f".{os.getpid()}")
    with closing(sqlite3.connect(draft)) as target:
        connection.connection.backup(target)
    for outdated in set(copy.parent.glob("*.sqlite3")) - {copy}:
        outdated.unlink(missing_ok=True)
    draft.replace(copy)
