"""An upgrade is one transaction, whatever its migrations do."""

import sys

import pytest
from django.db import IntegrityError, connection

from rpgsite.hosting.startup import migrate_at_once

pytestmark = pytest.mark.django_db(transaction=True)

TABLES = """
    migrations.CreateModel("Shelf", [("id", models.AutoField(primary_key=True))]),
    migrations.CreateModel("Jar", [
        ("id", models.AutoField(primary_key=True)), ("shelf", models.ForeignKey("Shelf", models.CASCADE))
    ]),
"""
# The jar comes before its shelf, which only a deferred check allows.
ROWS = """
    migrations.RunSQL("INSERT INTO hosting_jar VALUES (1, 1)"),
    migrations.RunSQL("INSERT INTO hosting_shelf VALUES (1)"),
"""
THE_SAME_JAR_AGAIN = 'migrations.RunSQL("INSERT INTO hosting_jar VALUES (1, 1)"),'
FIELD = 'migrations.AddField("Jar", "pints", models.IntegerField(default=3, db_index=True)),'


@pytest.fixture
def release(settings, tmp_path, monkeypatch):
    """`release(a, b)` gives the hosting app, which has no tables, a migration for each list of operations."""
    package = tmp_path / "pantry"
    package.mkdir()
    (package / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"hosting": "pantry"}

    def write(*steps):
        for number, operations in enumerate(steps):
            (package / f"step{number}.py").write_text(
                "from django.db import migrations, models\n"
                "class Migration(migrations.Migration):\n"
                f"    dependencies = {[('hosting', f'step{number - 1}')] if number else []}\n"
                f"    operations = [{operations}]\n"
            )

    yield write
    for name in [name for name in sys.modules if name.split(".")[0] == "pantry"]:
        del sys.modules[name]
    with connection.cursor() as cursor:
        cursor.execute("DROP TABLE IF EXISTS hosting_jar")
        cursor.execute("DROP TABLE IF EXISTS hosting_shelf")
        cursor.execute("DELETE FROM django_migrations WHERE app = 'hosting'")


@pytest.mark.parametrize("steps", [(TABLES, ROWS, FIELD), (TABLES, ROWS + FIELD)], ids=["apart", "together"])
def test_a_table_takes_a_new_field_after_its_rows_have_changed(release, steps):
    release(*steps)
    migrate_at_once()
    with connection.cursor() as cursor:
        cursor.execute("SELECT id, shelf_id, pints FROM hosting_jar")
        assert cursor.fetchall() == [(1, 1, 3)]


def test_an_upgrade_that_fails_changes_nothing(release):
    release(TABLES, ROWS, THE_SAME_JAR_AGAIN, FIELD)
    with pytest.raises(IntegrityError):
        migrate_at_once()
    assert "hosting_jar" not in connection.introspection.table_names()
