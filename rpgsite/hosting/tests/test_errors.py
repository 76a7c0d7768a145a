import pytest
from django.db import OperationalError, connection
from django.test import Client

from rpgsite.tests.factories import PASSWORD


@pytest.fixture
def visitor(db):
    """Gets the error page where the usual client would raise the error."""
    return Client(raise_request_exception=False)


def failing_with(error):
    def fail(*args):
        raise error

    return connection.execute_wrapper(fail)


@pytest.mark.parametrize("path", ["/healthz", "/accounts/", "/admin/"])
def test_a_database_that_is_down_gives_a_clear_page_until_it_is_back(visitor, owner, path):
    visitor.force_login(owner)
    with failing_with(OperationalError("connection refused")):
        response = visitor.get(path)
    assert response.status_code == 503 and "The database is not answering" in response.text
    assert visitor.get(path, follow=True).status_code == 200


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can be told that its disk is full.")
@pytest.mark.django_db(transaction=True)
def test_a_full_disk_gives_a_clear_page_until_there_is_room(visitor):
    form = {"username": "brunna", "password1": PASSWORD, "password2": PASSWORD}
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMP TABLE filler (bytes)")
        cursor.execute("PRAGMA temp.max_page_count = 10")
        cursor.execute(
            "CREATE TEMP TRIGGER fill AFTER INSERT ON accounts_user "
            "BEGIN INSERT INTO filler VALUES (zeroblob(1000000)); END"
        )
        response = visitor.post("/accounts/sign-up/", form)
    # Which ends the temporary table and its trigger.
    connection.close()
    assert response.status_code == 503 and "disk is full" in response.text
    assert visitor.post("/accounts/sign-up/", form).status_code == 302


def test_a_bug_gives_a_page_that_tells_nothing_of_it(visitor):
    with failing_with(ValueError("a secret")):
        response = visitor.get("/healthz")
    assert response.status_code == 500
    assert "Something went wrong" in response.text and "secret" not in response.text


def test_htmx_gets_an_error_as_plain_text(visitor):
    response = visitor.get("/nowhere/", headers={"HX-Request": "true"})
    assert response.status_code == 404 and response["Content-Type"].startswith("text/plain")
    assert response.text.startswith("That is not here. ")


def test_a_form_without_its_cookie_says_that_the_session_expired(db):
    response = Client(enforce_csrf_checks=True).post("/accounts/sign-in/")
    assert response.status_code == 403 and "session has expired" in response.text


def test_an_unknown_host_names_the_setting(visitor):
    response = visitor.get("/accounts/", headers={"Host": "rpg.example.com"})
    assert response.status_code == 400 and "RPGSITE_HOSTS" in response.text
