"""Throwaway sites. Nothing here reads or changes the data folder or database of a real one."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import django
from django.db import connection

from rpgsite.hosting.memory import loading_for_good

DATABASE_FILE = "rpgsite.sqlite3"


@contextmanager
def temporary_site(database_url: str = "") -> Iterator[Path]:
    """Points this process, and those that it starts, at a new site. Import models only inside it."""
    with tempfile.TemporaryDirectory(prefix="rpgsite-bench-") as scratch:
        folder = Path(scratch, "site")
        for name in [name for name in os.environ if name.startswith("RPGSITE_")]:
            del os.environ[name]
        os.environ.update(
            DJANGO_SETTINGS_MODULE="rpgsite.settings", RPGSITE_DATA_DIR=str(folder), DATABASE_URL=database_url
        )
        with loading_for_good():  # as the server and the command do
            django.setup()
        try:
            if database_url and connection.introspection.table_names():
                raise SystemExit("That database has tables. Give an empty one, since the run fills it.")
            yield folder
        finally:
            connection.close()


def load_rules() -> None:
    from rpgsite.hosting.startup import prepare_database

    prepare_database()


def copy_of(folder: Path, name: str) -> Path:
    """Of a SQLite site. It has the same secret key, so a visitor's cookies open both."""
    copy = folder.with_name(name)
    copy.mkdir()
    shutil.copy(folder / "secret-key", copy)
    with (
        closing(sqlite3.connect(folder / DATABASE_FILE)) as source,
        closing(sqlite3.connect(copy / DATABASE_FILE)) as target,
    ):
        source.backup(target)
    return copy


@contextmanager
def connected_to(folder: Path) -> Iterator[None]:
    """For the while, this process's models use another SQLite site."""
    usual = connection.settings_dict["NAME"]
    connection.close()
    connection.settings_dict["NAME"] = folder / DATABASE_FILE
    try:
        yield
    finally:
        connection.close()
        connection.settings_dict["NAME"] = usual
