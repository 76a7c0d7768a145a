import pytest

from rpgsite.hosting.start_warnings import warn_of_a_lost_key
from rpgsite.tests.factories import UserFactory
from rpgsite.tests.processes import query, run

pytestmark = pytest.mark.django_db


def test_a_new_key_is_news_only_where_there_are_users(settings, capsys):
    settings.KEY_IS_NEW = True
    warn_of_a_lost_key()
    assert capsys.readouterr().err == ""
    UserFactory()
    warn_of_a_lost_key()
    assert "secret-key was missing" in capsys.readouterr().err


def test_every_start_with_another_key_says_so(owner_client, settings, capsys):
    settings.KEY_IS_NEW = False
    warn_of_a_lost_key()
    assert capsys.readouterr().err == ""
    settings.SECRET_KEY = "another " * 8
    warn_of_a_lost_key()
    assert "WARNING: The secret key is not the one" in capsys.readouterr().err


@pytest.mark.slow
def test_a_command_says_that_the_key_file_is_missing(site_folder):
    assert run(site_folder, "createsuperuser", "--noinput", "--username", "gm", "--email", "").returncode == 0
    (site_folder / "secret-key").unlink()
    result = run(site_folder, "prune_guests")
    assert result.stderr.startswith("WARNING: The database has users, but")
    assert query(site_folder, "SELECT username FROM accounts_user") == [("gm",)]
