import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import Group

from inventory.models import Deed, Inventory
from rpgsite.accounts import sessions
from rpgsite.accounts.first_admin import first_admin_path
from rpgsite.accounts.models import User
from rpgsite.tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
NEW_ACCOUNT = {"username": "brunna", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def guest(client):
    """The user of `client`, with a stash."""
    guest = UserFactory(guest=True)
    Inventory.objects.create(name="Stash", owner=guest)
    client.force_login(guest)
    return guest


def test_looking_around_makes_no_user_and_no_session(client):
    for path in ("/accounts/", "/accounts/sign-up/", "/accounts/sign-in/", "/accounts/reset/"):
        assert client.get(path).status_code == 200
    assert not User.objects.exists() and settings.SESSION_COOKIE_NAME not in client.cookies


def test_a_visitor_signs_up_out_and_in(client):
    client.post("/accounts/sign-up/", NEW_ACCOUNT)
    assert get_user(client).username == "brunna" and not get_user(client).is_staff
    client.post("/accounts/sign-out/")
    assert get_user(client).is_anonymous
    client.post("/accounts/sign-in/", {"username": "brunna", "password": PASSWORD})
    assert get_user(client).username == "brunna"


def test_signing_up_keeps_the_guests_things(client, guest):
    assert guest.username not in client.get("/accounts/sign-up/").text
    client.post("/accounts/sign-up/", NEW_ACCOUNT)
    user = get_user(client)
    assert (user.username, user.is_guest) == ("brunna", False)
    assert Inventory.objects.get().owner == user


@pytest.mark.parametrize(
    "change", [{"username": "BRUNNA"}, {"password2": "other"}, {"username": "a\0b"}, {"username": "x" * 9999}]
)
def test_a_refused_sign_up_leaves_the_guest_as_they_were(client, guest, change):
    UserFactory(username="Brunna")
    response = client.post("/accounts/sign-up/", NEW_ACCOUNT | {"username": "free"} | change)
    assert "errorlist" in response.text and get_user(client).is_guest


@pytest.mark.parametrize("path", ["/accounts/sign-in/", "/admin/login/"])
def test_signing_in_moves_the_guests_things_to_the_account(client, guest, path):
    user = UserFactory(admin=True)
    deed = Deed.objects.create(user=guest)
    client.post(path, {"username": user.username, "password": PASSWORD})
    assert get_user(client) == Inventory.objects.get().owner == Deed.objects.get(pk=deed.pk).user == user
    assert not User.objects.filter(pk=guest.pk).exists()


def test_a_row_that_the_account_already_has_does_not_stop_the_others_or_get_lost(client, guest, owner):
    shared, only_guests = Group.objects.create(name="Shared"), Group.objects.create(name="Guest's")
    guest.groups.set([shared, only_guests])
    owner.groups.set([shared])
    client.post("/accounts/sign-in/", {"username": owner.username, "password": PASSWORD})
    assert set(owner.groups.all()) == {shared, only_guests} and Inventory.objects.get().owner == owner
    assert list(guest.groups.all()) == [shared]


def test_a_wrong_password_moves_nothing(client, guest, owner):
    client.post("/accounts/sign-in/", {"username": owner.username, "password": "wrong"})
    assert get_user(client) == Inventory.objects.get().owner == guest


def test_switching_between_two_accounts_moves_nothing(owner_client, owner, stranger):
    Inventory.objects.create(name="Stash", owner=owner)
    owner_client.post("/accounts/sign-in/", {"username": stranger.username, "password": PASSWORD})
    assert get_user(owner_client) == stranger and Inventory.objects.get().owner == owner


def test_a_guest_cannot_sign_out_and_lose_everything(client, guest):
    client.post("/accounts/sign-out/")
    assert get_user(client) == guest


def test_the_cookie_lasts_a_year_and_is_renewed_once_a_day(client, guest):
    assert settings.SESSION_COOKIE_NAME not in client.get("/accounts/").cookies
    session = client.session
    session["renewed"] -= sessions.RENEW_AFTER_SECONDS + 1
    session.save()
    assert client.get("/accounts/").cookies[settings.SESSION_COOKIE_NAME]["max-age"] == 365 * 24 * 3600
    assert settings.SESSION_COOKIE_NAME not in client.get("/accounts/").cookies


def test_changing_the_email_takes_the_password(owner_client):
    owner_client.post("/accounts/email/", {"email": "new@example.com", "password": "wrong"})
    assert get_user(owner_client).email != "new@example.com"
    owner_client.post("/accounts/email/", {"email": "new@example.com", "password": PASSWORD})
    assert get_user(owner_client).email == "new@example.com"


def test_changing_the_password_keeps_this_browser_signed_in(owner_client):
    form = {
        "old_password": PASSWORD,
        "new_password1": "a-gelatinous-cube",
        "new_password2": "a-gelatinous-cube",
    }
    owner_client.post("/accounts/password/", form)
    assert get_user(owner_client).check_password("a-gelatinous-cube")


def test_the_first_admin_link_works_once(client, guest):
    link = first_admin_path()
    assert client.post(link[:-2] + "/", NEW_ACCOUNT).status_code == 404
    assert client.post(link, NEW_ACCOUNT, follow=True).redirect_chain == [("/admin/", 302)]
    assert Inventory.objects.get().owner.is_superuser
    assert client.post(link, NEW_ACCOUNT | {"username": "second"}).status_code == 404
    assert first_admin_path() == ""


@pytest.mark.parametrize(
    "junk", ["%00", "9" * 5000, "%3Cb%3E%E2%80%AE", "OTk5OTk5OTk5OTk5OTk5OTk5OTk5OTk5"], ids=range(4)
)
def test_a_mangled_link_is_turned_away(client, junk):
    assert client.get(f"/accounts/first-admin/{junk}/").status_code == 404
    assert "used or has expired" in client.get(f"/accounts/reset/{junk}/{junk}/").text


def test_a_username_signs_in_in_any_case_and_its_wrong_passwords_count_together(client):
    def sign_in(username, password):
        return client.post("/accounts/sign-in/", {"username": username, "password": password}).status_code

    UserFactory(username="Brunna")
    assert sign_in("brunna", PASSWORD) == 302
    assert [sign_in(name, "wrong") for name in ("brunna", "BRUNNA") * 5] == [200] * 9 + [429]
