"""The manual's own commands, on a database and a user that are set up as it says."""

import os
import re
import subprocess
from uuid import uuid4

import psycopg
import pytest
from django.conf import settings
from django.db import connection

pytestmark = [
    pytest.mark.database,
    pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has `rpgsite restore`."),
]


def connect(**changes):
    site = connection.settings_dict
    given = {"host": site["HOST"], "port": site["PORT"], "user": site["USER"], "password": site["PASSWORD"]}
    return psycopg.connect(autocommit=True, **{key: value for key, value in given.items() if value} | changes)


@pytest.fixture
def site():
    """A connection to a database of one table, as its owner."""
    name = f"test_rollback_{uuid4().hex}"
    with connect(dbname="postgres") as admin:
        admin.execute(f"CREATE USER {name} PASSWORD '{name}'")
        admin.execute(f"CREATE DATABASE {name} OWNER {name}")
        try:
            with connect(dbname=name, user=name, password=name) as site:
                site.execute("CREATE TABLE party (id serial PRIMARY KEY, name text)")
                site.execute("INSERT INTO party (name) VALUES ('Zoë’s')")
                yield site
        finally:
            admin.execute(f"DROP DATABASE {name}")
            admin.execute(f"DROP USER {name}")


def follow_the_manual(program, site, folder):
    manual = (settings.BASE_DIR / "docs/hosting.md").read_text(encoding="utf-8")
    commands = re.search(rf"```sh\n({program} .*?)```", manual, re.DOTALL)[1]
    info = site.info
    url = f"postgres://{info.user}:{info.password}@{info.host}:{info.port}/{info.dbname}"
    env = os.environ | {"DATABASE_URL": url}
    return subprocess.run(["sh", "-c", commands], cwd=folder, env=env, capture_output=True, text=True)


def upgrade(site):
    site.execute("CREATE TABLE fight (party_id integer REFERENCES party)")
    site.execute("ALTER TABLE party ADD round integer DEFAULT 1")
    site.execute("INSERT INTO party (name) VALUES ('Later')")


def test_a_backup_is_restored_over_an_upgrade_that_added_a_table(site, tmp_path):
    assert follow_the_manual("pg_dump", site, tmp_path).returncode == 0
    upgrade(site)
    result = follow_the_manual("pg_restore", site, tmp_path)
    assert result.returncode == 0, result.stderr
    assert site.execute("SELECT * FROM party").fetchall() == [(1, "Zoë’s")]
    # Nothing of the first try is in the way of the next.
    upgrade(site)


def test_a_backup_that_is_cut_short_changes_nothing(site, tmp_path):
    follow_the_manual("pg_dump", site, tmp_path)
    upgrade(site)
    dump = tmp_path / "rpgsite.dump"
    dump.write_bytes(dump.read_bytes()[:-40])
    assert follow_the_manual("pg_restore", site, tmp_path).returncode != 0
    assert site.execute("SELECT * FROM party").fetchall() == [(1, "Zoë’s", 1), (2, "Later", 1)]
