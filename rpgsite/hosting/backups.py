"""Copies of a SQLite site, made and put back through SQLite itself, so the site can keep running."""

import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from inventory.models.base import random_key
from rpgsite import environment


def _live_path() -> Path:
    if connection.vendor != "sqlite":
        raise CommandError(
            "This site is on PostgreSQL: use pg_dump and pg_restore, as docs/hosting.md shows."
        )
    return Path(connection.settings_dict["NAME"])


def _open(path: Path) -> "closing[sqlite3.Connection]":
    # By its path: the URI of a file on a Windows network share names a host, which SQLite refuses.
    return closing(sqlite3.connect(path.absolute(), timeout=20, isolation_level=None))


def dated_path(label: str) -> Path:
    return Path(settings.DATA_DIR) / "backups" / f"{label}-{datetime.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def back_up(path: Path) -> None:
    """The file appears whole or not at all."""
    live_path = _live_path()
    if not live_path.exists():
        raise CommandError(f"There is no site in {live_path.parent} to back up.")
    try:
        if path.exists():
            raise CommandError(f"{path} already exists. Give the name of a new file.")
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".unfinished-") as folder:
            draft = Path(folder) / "copy"
            draft.touch(mode=0o600)
            with _open(live_path) as live, _open(draft) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")
                # Sessions are signed with the key, so without it a restored site signs everyone out.
                if not environment.text("RPGSITE_SECRET_KEY"):
                    copy.execute("CREATE TABLE backup_key AS SELECT ? AS key", [settings.SECRET_KEY])
            draft.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot back up to {path}: {error}") from error


def _check(backup: sqlite3.Connection, path: Path) -> None:
    if backup.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
        raise CommandError(f"{path} is damaged.")
    if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'inventory_rulestoken'").fetchone():
        raise CommandError(f"{path} is not a backup of this site.")
    applied = set(backup.execute("SELECT app, name FROM django_migrations"))
    if applied - set(MigrationLoader(None).disk_migrations):
        raise CommandError(f"{path} comes from a newer release. Upgrade rpgsite first.")


def _take_key(backup: sqlite3.Connection) -> str:
    if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'backup_key'").fetchone():
        return ""
    key: str = backup.execute("SELECT key FROM backup_key").fetchone()[0]
    backup.execute("DROP TABLE backup_key")
    return key


def _set_aside(live_path: Path) -> Path:
    """Saves the site that is about to be replaced, even if SQLite can no longer read it."""
    path = dated_path("before-restore")
    try:
        back_up(path)
    except CommandError as error:
        if getattr(error.__cause__, "sqlite_errorname", "") not in ("SQLITE_NOTADB", "SQLITE_CORRUPT"):
            raise
        for file in live_path.parent.glob(f"{live_path.name}*"):
            file.replace(f"{path}{file.name.removeprefix(live_path.name)}")
    return path


def _write_key(key: str) -> None:
    handle, draft = tempfile.mkstemp(dir=settings.DATA_DIR)
    with os.fdopen(handle, "w") as file:
        file.write(key)
    Path(draft).replace(settings.DATA_DIR / environment.KEY_FILE)


def restore(path: Path) -> list[str]:
    """Replaces the site in one transaction, and returns what the admin should know."""
    live_path, notes = _live_path(), []
    try:
        if not path.is_file():
            raise CommandError(f"There is no file {path}.")
        # The work is done on a scratch database, so the backup itself is never changed.
        with _open(path) as source, closing(sqlite3.connect("", isolation_level=None)) as backup:
            source.backup(backup)
            _check(backup, path)
            key = _take_key(backup)
            # Versions count up again from the backup's, so a running site must forget what it has cached.
            backup.execute("UPDATE inventory_rulestoken SET token = ?", [random_key()])
            if live_path.exists():
                notes.append(f"The site as it was is saved as {_set_aside(live_path)}")
            with _open(live_path) as live:
                backup.backup(live)
        if key and key != settings.SECRET_KEY and not environment.text("RPGSITE_SECRET_KEY"):
            _write_key(key)
            notes.append("The backup's secret key is restored too. If the site is running, restart it.")
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"Cannot restore {path}: {error}") from error
    return notes
