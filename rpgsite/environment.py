"""Reads what the settings take from outside the code: variables, the data folder and the secret key."""

import os
import re
import secrets
import tempfile
from pathlib import Path
from typing import Any

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

KEY_FILE = "secret-key"


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def flag(name: str) -> bool:
    value = text(name, "0").lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {value!r}.")
    return value in ("1", "true", "yes", "on")


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def data_dir() -> Path:
    folder = Path(text("RPGSITE_DATA_DIR") or platformdirs.user_data_dir("rpgsite", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use {folder} as the data folder ({error.strerror}). Set RPGSITE_DATA_DIR to another."
        ) from error
    return folder


def default_sender(hosts: list[str]) -> str:
    """At the first of the site's hosts that is a domain: not `*`, a bare name or a numeric address."""
    domains = (host.strip(".") for host in hosts)
    return "rpgsite@" + next(
        (name for name in domains if re.fullmatch(r"[\w.-]+\.\D[\w-]+", name)), "localhost"
    )


def has_secret_key(folder: Path) -> bool:
    return os.access(folder / KEY_FILE, os.F_OK)


def secret_key(folder: Path) -> str:
    """The key in the data folder, made at the first start."""
    path = folder / KEY_FILE
    try:
        if not path.exists():
            _write_once(path, secrets.token_urlsafe(50))
        key = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep the secret key in {path} ({error.strerror}).") from error
    if not key:
        raise ImproperlyConfigured(f"{path} is empty. Put it back from a backup, or delete it for a new key.")
    return key


def _write_once(path: Path, content: str) -> None:
    """The file appears whole or not at all, and of two processes that start together the first wins."""
    handle, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(handle, "w") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        try:
            os.link(draft, path)
        except OSError:
            # Either another process won, or this file system has no hard links.
            if not path.exists():
                Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": folder / "rpgsite.sqlite3",
            "CONN_MAX_AGE": None,
            # A deferred transaction that later writes fails at once instead of waiting its turn.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
    try:
        config = dict(dj_database_url.parse(url, conn_max_age=600, conn_health_checks=True))
    except ValueError as error:
        raise ImproperlyConfigured("DATABASE_URL cannot be read. Percent-encode its password.") from error
    given: Any = config.get("OPTIONS", {})
    return config | {"OPTIONS": {"connect_timeout": 5, **given}}
