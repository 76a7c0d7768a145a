"""A guest's claim to their characters outlives whatever happens to the session."""

from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.test import Client, override_settings
from django.utils import timezone

from characters.models import Character
from characters.tests.factories import CharacterFactory
from rpgsite.accounts.claims import CLAIM_COOKIE
from rpgsite.accounts.models import User
from rpgsite.tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
SESSION = settings.SESSION_COOKIE_NAME
NEW_ACCOUNT = {"username": "wanda", "password1": PASSWORD, "password2": PASSWORD}


def save_something(client):
    assert client.post("/parties/", {"name": "Grey Company"}).status_code == 302


def sees_brunna(client):
    return "Brunna" in client.get("/characters/").text


def copy_of(client, *names):
    other = Client()
    other.cookies.load({name: client.cookies[name].value for name in names})
    return other


@pytest.fixture
def guest(client):
    """The user of `client`, who owns Brunna."""
    save_something(client)
    return CharacterFactory(owner=User.objects.get(), name="Brunna").owner


def forget_the_claim(client):
    """As release 9304500 left a guest: with a session and nothing else."""
    del client.cookies[CLAIM_COOKIE]
    User.objects.update(claim=None)


@contextmanager
def another_database():
    """No `DATABASE_URL`, or an older backup: the same key, and someone else under the guest's id."""
    with transaction.atomic():
        pk = User.objects.get().pk
        User.objects.all().delete()
        Session.objects.all().delete()
        CharacterFactory(owner=UserFactory(guest=True, id=pk), name="Stranger")
        yield
        transaction.set_rollback(True)


def another_key():
    return override_settings(SECRET_KEY="another " * 8)


@contextmanager
def another_site():
    with another_database(), another_key():
        yield


@pytest.mark.parametrize("only_a_session", [False, True])
@pytest.mark.parametrize("wrong", [another_database, another_site])
@pytest.mark.parametrize("there", ["looks", "saves", "signs up"])
def test_the_claim_survives_a_site_that_does_not_know_it(client, guest, wrong, there, only_a_session):
    if only_a_session:
        forget_the_claim(client)
    with wrong():
        assert "Stranger" not in client.get("/characters/").text
        if there == "saves":
            save_something(client)
        elif there == "signs up":
            client.post("/accounts/sign-up/", NEW_ACCOUNT)
            client.post("/accounts/delete/", {"password": PASSWORD})
    assert sees_brunna(client)
    assert sees_brunna(copy_of(client, CLAIM_COOKIE))


@pytest.mark.parametrize("only_a_session", [False, True])
def test_the_claim_needs_no_secret_key(client, guest, only_a_session):
    if only_a_session:
        forget_the_claim(client)
    with another_key():
        assert sees_brunna(client)
        save_something(client)
    assert sees_brunna(client) and User.objects.get() == guest


def test_a_guest_with_only_a_session_gains_a_claim_for_a_year(client, guest):
    forget_the_claim(client)
    cookie = client.get("/characters/").cookies[CLAIM_COOKIE]
    assert (cookie["max-age"], cookie["httponly"]) == (365 * 24 * 3600, True)
    del client.cookies[SESSION]
    assert sees_brunna(client) and "signed out" not in client.get("/characters/").text


def test_one_browser_is_a_guest_of_two_sites(client, guest):
    with another_site():
        save_something(client)
        assert "Grey Company" in copy_of(client, CLAIM_COOKIE).get("/parties/").text
    assert sees_brunna(client)


def test_an_account_is_still_signed_in_after_a_wrong_start(owner, owner_client):
    CharacterFactory(owner=owner, name="Brunna")
    for wrong in (another_database, another_key):
        with wrong():
            assert not sees_brunna(owner_client)
        assert sees_brunna(owner_client)


def test_the_claim_is_renewed_once_a_day(client, guest):
    assert CLAIM_COOKIE not in client.get("/characters/").cookies
    User.objects.update(last_login=timezone.now() - timedelta(hours=25))
    assert CLAIM_COOKIE in client.get("/characters/").cookies
    assert CLAIM_COOKIE not in client.get("/characters/").cookies


@pytest.mark.parametrize("has_session", [True, False])
@pytest.mark.parametrize("way", ["sign-up", "sign-in"])
def test_an_account_takes_the_things_over_and_the_old_cookies_open_nothing(client, guest, way, has_session):
    before = copy_of(client, CLAIM_COOKIE, SESSION)
    if not has_session:
        del client.cookies[SESSION]
    if way == "sign-in":
        UserFactory(username="wanda")
    client.post(f"/accounts/{way}/", NEW_ACCOUNT | {"password": PASSWORD})
    assert sees_brunna(client) and Character.objects.get().owner.username == "wanda"
    client.post("/accounts/sign-out/")
    assert not sees_brunna(client) and not sees_brunna(before)
    save_something(client)
    assert not sees_brunna(client) and User.objects.filter(is_guest=True).count() == 1


def test_a_guest_without_a_session_deletes_everything(client, guest):
    Session.objects.all().delete()
    client.post("/accounts/delete/")
    assert not User.objects.exists() and not Character.objects.exists()
    assert client.cookies[SESSION].value == ""


def test_a_guest_whom_the_admin_has_switched_off_stays_out(client, guest):
    User.objects.update(is_active=False)
    assert not sees_brunna(client)
    save_something(client)
    assert not sees_brunna(client) and "Grey Company" in copy_of(client, CLAIM_COOKIE).get("/parties/").text


def test_two_guests_of_one_browser_become_one(client, guest):
    client.force_login(UserFactory(guest=True), backend="django.contrib.auth.backends.ModelBackend")
    client.get("/characters/")
    assert sees_brunna(client) and User.objects.count() == 1


@pytest.mark.parametrize("junk", ["", "x" * 32, "None", "é" * 32])
def test_a_mangled_cookie_claims_nothing(guest, junk):
    User.objects.update(claim=None)
    client = Client()
    client.cookies.load({CLAIM_COOKIE: junk, SESSION: junk})
    assert not sees_brunna(client)


def test_the_claim_adds_no_query_to_a_page(client, guest, django_assert_num_queries):
    for browser in (client, copy_of(client, CLAIM_COOKIE)):
        with django_assert_num_queries(2 if browser is client else 1):
            assert "Your things" in browser.get("/accounts/").text
