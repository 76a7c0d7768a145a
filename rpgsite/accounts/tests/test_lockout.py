import pytest
from axes.models import AccessAttempt
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from rpgsite.accounts.models import User
from rpgsite.tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
NEW = "a-gelatinous-cube"


def sign_in(user, password):
    return Client().post("/accounts/sign-in/", {"username": user.username, "password": password}).status_code


def lock_out(user):
    assert [sign_in(user, "wrong") for _ in range(10)][-1] == 429


def test_a_reset_ends_only_that_accounts_lockout(client, owner, stranger):
    lock_out(owner)
    lock_out(stranger)
    uid, token = urlsafe_base64_encode(str(owner.pk).encode()), default_token_generator.make_token(owner)
    client.post(
        client.get(f"/accounts/reset/{uid}/{token}/").url, {"new_password1": NEW, "new_password2": NEW}
    )
    assert (sign_in(owner, NEW), sign_in(stranger, PASSWORD)) == (302, 429)


def test_a_password_that_the_admin_sets_ends_the_lockout(client_for, owner):
    lock_out(owner)
    form = {"password1": NEW, "password2": NEW, "usable_password": "true"}
    client_for(UserFactory(admin=True)).post(f"/admin/accounts/user/{owner.pk}/password/", form)
    assert sign_in(owner, NEW) == 302


@pytest.mark.parametrize(
    "path", ["/accounts/email/", "/accounts/password/", "/accounts/delete/", "/admin/password_change/"]
)
def test_every_form_that_asks_for_the_password_allows_ten_wrong_ones(client_for, path):
    user = UserFactory(is_staff=True)
    client = client_for(user)

    def send(password):
        form = {"password": password, "old_password": password, "new_password1": NEW, "new_password2": NEW}
        return client.post(path, form | {"email": "new@example.com"}).status_code

    assert [send("nearly-right") for _ in range(10)] == [200] * 9 + [429]
    assert (send(PASSWORD), sign_in(user, PASSWORD)) == (429, 429)
    assert User.objects.values_list("email", "password").get() == (user.email, user.password)
    stored = AccessAttempt.objects.get().post_data
    assert "nearly-right" not in stored and NEW not in stored
