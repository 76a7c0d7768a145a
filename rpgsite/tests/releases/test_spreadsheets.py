"""A release's spreadsheets bring its homebrew to a new site."""

from io import StringIO

import pytest
from django.core.management import call_command

from rpgsite.tests.releases.database import dump
from rpgsite.tests.releases.stored import children_of, holds


def homebrew_rows(stored, tables):
    """A child row's key is random, and a spreadsheet does not carry it."""
    rules = stored.homebrew()
    for label, key in sorted(rules):
        yield label, tables[label]["rows"].get(key)
    for label, _, row in children_of(rules, tables):
        yield label, {column: value for column, value in row.items() if column != "key"}


@pytest.mark.django_db
@pytest.mark.parametrize("kind", ["csv", "xlsx"])
@pytest.mark.slow
def test_old_spreadsheets_import(stored, kind, tmp_path, expect_no):
    for name in sorted(name for name in stored.files if name.endswith(kind)):
        path = tmp_path / name.partition(" ")[2]
        path.write_bytes(stored.files[name])
        call_command("rules", "import", path.stem, str(path), stdout=StringIO())
    found = list(homebrew_rows(stored, dump()))
    expect_no(
        f"{label} {row}"
        for label, row in homebrew_rows(stored, stored.tables)
        if not any(label == new_label and holds(new_row, row) for new_label, new_row in found)
    )
