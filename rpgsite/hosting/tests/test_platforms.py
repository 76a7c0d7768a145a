"""What a load balancer, macOS and Windows each do differently."""

import sqlite3
from contextlib import closing

import pytest

from rpgsite.hosting import backups
from rpgsite.hosting.management.commands import serve


@pytest.mark.django_db
@pytest.mark.parametrize("host", ["10.0.3.7:8001", "[fd00::7]:8001", "web_1", ""])
def test_only_healthz_answers_under_the_instances_own_address(client, settings, host):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/healthz", headers={"Host": host}).status_code == 200
    assert client.get("/accounts/", headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    ("soft", "hard", "files", "connections"),
    [
        (256, 256, 256, 160),
        (256, None, 596, 500),
        (256, 400, 400, 304),
        (4096, 4096, 4096, 500),
        (64, 64, 64, 16),
    ],
)
def test_the_connections_fit_the_limit_on_open_files(monkeypatch, soft, hard, files, connections):
    resource = pytest.importorskip("resource")
    limits = [(soft, hard or resource.RLIM_INFINITY)]
    monkeypatch.setattr(resource, "getrlimit", lambda _: limits[-1])
    monkeypatch.setattr(resource, "setrlimit", lambda _, new: limits.append(new))
    assert serve._connection_limit() == connections
    assert limits[-1] == (files, limits[0][1])


def test_a_backup_reaches_sqlite_by_its_path(tmp_path, monkeypatch):
    live, share = tmp_path / "live.sqlite3", tmp_path / "share" / "50% done?.sqlite3"
    with closing(sqlite3.connect(live)) as database:
        database.execute("CREATE TABLE kept AS SELECT 7")
    monkeypatch.setattr(backups, "_live_path", lambda: live)
    # What Windows makes of \\nas\games, and SQLite refuses.
    monkeypatch.setattr(type(share), "as_uri", lambda path: f"file://nas/games/{path.name}")
    backups.back_up(share)
    with closing(sqlite3.connect(share)) as database:
        assert database.execute("SELECT * FROM kept").fetchall() == [(7,)]
