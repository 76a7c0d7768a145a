"""Tests that use only `book` do not run again on PostgreSQL, which is sound while this one passes."""

import dataclasses
import pickle
from collections.abc import Mapping

import pytest
from django.db import connection

from characters.storage.rulebook import current_rulebook
from rpgsite.tests.processes import run

SAVE_RULEBOOK = """
import os, pathlib, pickle
from characters.storage.rulebook import current_rulebook
pathlib.Path(os.environ["TARGET"]).write_bytes(pickle.dumps(current_rulebook()))
"""


def in_order(value):
    """Equal dictionaries can differ in order, which a seed depends on. Caches are left out."""
    if dataclasses.is_dataclass(value):
        return [in_order(getattr(value, field.name)) for field in dataclasses.fields(value) if field.init]
    if isinstance(value, Mapping):
        return [(key, in_order(each)) for key, each in value.items()]
    return [in_order(each) for each in value] if isinstance(value, tuple | list) else value


@pytest.mark.skipif(connection.vendor == "sqlite", reason="It compares another database with SQLite.")
def test_the_rulebook_loads_as_it_does_from_sqlite(db, site_folder, tmp_path):
    target = tmp_path / "rulebook.pickle"
    result = run(site_folder, "shell", "--command", SAVE_RULEBOOK, TARGET=str(target))
    assert result.returncode == 0, result.stderr
    assert in_order(current_rulebook()) == in_order(pickle.loads(target.read_bytes()))
