import re
import socket

import pytest

from rpgsite.tests.processes import finish, query, refusal, run, serving, start


@pytest.mark.slow
def test_a_first_start_sets_everything_up_even_after_one_that_was_killed(tmp_path):
    folder = tmp_path / "new"
    with start(folder, "serve", "--port", 0) as killed:
        assert killed.stderr.readline() == "Setting up the database.\n"
        killed.kill()
    with serving(folder) as server:
        link = re.search(r"/accounts/first-admin/\S+", server.process.stdout.readline())[0]
        assert server.get("/healthz")[0] == 200
        assert "Create the admin account" in server.get(link)[1]
    assert len((folder / "secret-key").read_text()) >= 50
    assert query(folder, "SELECT count(*) FROM characters_race") == [(7,)]


@pytest.mark.slow
def test_of_two_processes_that_start_together_one_does_the_setting_up(tmp_path):
    both = [start(tmp_path, "sync_rules") for _ in range(2)]
    results = [finish(process) for process in both]
    assert [result.returncode for result in results] == [0, 0]
    assert sorted(result.stderr for result in results) == ["", "Setting up the database.\n"]
    assert sum(": 0 rows added" in result.stdout for result in results) == 1


@pytest.mark.slow
def test_a_restart_keeps_the_key_and_an_edit(site_folder):
    key = (site_folder / "secret-key").read_text()
    query(site_folder, "UPDATE characters_race SET speed = 35 WHERE key = 'elf'")
    query(site_folder, "UPDATE inventory_shippeddigest SET digest = 'of an older release'")
    with serving(site_folder) as server:
        assert server.get("/accounts/", Host="192.168.1.20:8000")[0] == 400
    assert query(site_folder, "SELECT speed FROM characters_race WHERE key = 'elf'") == [(35,)]
    assert (site_folder / "secret-key").read_text() == key


def test_serving_on_every_address_answers_to_the_host_that_a_phone_sends(site_folder):
    with serving(site_folder, "--host", "0.0.0.0") as server:
        assert server.get("/accounts/", Host=f"192.168.1.20:{server.port}")[0] == 200


def test_a_port_in_use_gets_one_line(site_folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(run(site_folder, "serve", "--port", port))


@pytest.mark.parametrize(
    ("arguments", "variables", "cause"),
    [
        (["genrate"], {}, "no command 'genrate'"),
        (["serve", "--port", "many"], {}, "--port"),
        (["serve", "--port", "70000"], {}, "65535"),
        (["serve"], {"DATABASE_URL": "mysql://localhost/rpg"}, "DATABASE_URL"),
        (["serve"], {"RPGSITE_MOST_OWNED": "lots"}, "RPGSITE_MOST_OWNED"),
        (["serve", "--host", "0.0.0.0"], {"RPGSITE_SMTP_HOST": "localhost"}, "RPGSITE_HOSTS"),
    ],
)
def test_bad_input_gets_one_line(site_folder, arguments, variables, cause):
    assert cause in refusal(run(site_folder, *arguments, **variables))


def test_a_data_folder_that_is_a_file_gets_one_line(tmp_path):
    (tmp_path / "file").touch()
    assert "RPGSITE_DATA_DIR" in refusal(run(tmp_path / "file", "serve"))


def test_the_https_settings_pass_the_deployment_check(site_folder):
    variables = {"RPGSITE_HTTPS": "1", "RPGSITE_HOSTS": "rpg.example.com"}
    result = run(site_folder, "check", "--deploy", "--fail-level", "WARNING", **variables)
    assert result.returncode == 0, result.stderr


def test_the_migrations_match_the_models(site_folder):
    result = run(site_folder, "makemigrations", "--check", "--dry-run")
    assert result.returncode == 0, result.stdout
