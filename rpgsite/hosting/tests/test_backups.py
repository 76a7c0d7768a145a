import sqlite3
from contextlib import closing

import pytest

from rpgsite.tests.processes import query, refusal, run, serving

ELF = "SELECT name FROM characters_race WHERE key = 'elf'"


def rename_elf(folder, name):
    query(folder, f"UPDATE characters_race SET name = '{name}' WHERE key = 'elf'")
    query(folder, f"UPDATE inventory_rulestoken SET token = '{name}'")


def read(path, sql):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(sql).fetchall()


@pytest.mark.slow
def test_a_running_site_is_backed_up_and_restored(site_folder, tmp_path):
    backup = tmp_path / "Tuesday’s game #1?.sqlite3"
    with serving(site_folder) as server:
        rename_elf(site_folder, "Backedup")
        assert run(site_folder, "backup", backup).returncode == 0
        rename_elf(site_folder, "Afterwards")
        assert "Afterwards" in server.get("/reference/races/")[1]
        assert run(site_folder, "restore", backup).returncode == 0
        assert "Backedup" in server.get("/reference/races/")[1]
    (replaced,) = (site_folder / "backups").iterdir()
    assert read(replaced, ELF) == [("Afterwards",)]
    assert "already exists" in refusal(run(site_folder, "backup", backup))


def test_a_backup_carries_the_secret_key_to_a_site_whose_database_is_ruined(site_folder, tmp_path):
    backup = run(site_folder, "backup").stdout.strip()
    other = tmp_path / "other"
    other.mkdir()
    (other / "rpgsite.sqlite3").write_bytes(b"ruined" * 1000)
    assert run(other, "restore", backup).returncode == 0
    assert query(other, ELF) == [("Elf",)]
    assert (other / "secret-key").read_text() == (site_folder / "secret-key").read_text()
    assert [path.read_bytes() for path in (other / "backups").iterdir()] == [b"ruined" * 1000]


@pytest.mark.parametrize(
    ("kind", "cause"),
    [("missing", "no file"), ("empty", "not a backup"), ("cut", "malformed"), ("newer", "newer release")],
)
def test_a_bad_backup_is_refused_and_the_site_is_untouched(site_folder, tmp_path, kind, cause):
    whole = (site_folder / "rpgsite.sqlite3").read_bytes()
    backup = tmp_path / "rpgsite.sqlite3"
    if kind != "missing":
        backup.write_bytes({"empty": b"", "cut": whole[: len(whole) // 2], "newer": whole}[kind])
    if kind == "newer":
        query(tmp_path, "UPDATE django_migrations SET name = '9999_future' WHERE app = 'characters'")
    assert cause in refusal(run(site_folder, "restore", backup))
    assert (site_folder / "rpgsite.sqlite3").read_bytes() == whole


@pytest.mark.slow
def test_an_upgrade_backs_up_before_it_migrates(site_folder):
    assert run(site_folder, "migrate", "sessions", "zero").returncode == 0
    result = run(site_folder, "sync_rules")
    (backup,) = (site_folder / "backups").iterdir()
    assert str(backup) in result.stderr
    sessions = "SELECT count(*) FROM sqlite_master WHERE name = 'django_session'"
    assert (read(backup, sessions), query(site_folder, sessions)) == ([(0,)], [(1,)])
