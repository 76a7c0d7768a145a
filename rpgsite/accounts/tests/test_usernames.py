from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth import get_user
from django.test import Client

from rpgsite.accounts.models import User
from rpgsite.tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db
PASSWORDS = {"password1": PASSWORD, "password2": PASSWORD}


def signed_in_as(username):
    client = Client()
    client.post("/accounts/sign-in/", {"username": username, "password": PASSWORD})
    return get_user(client).username


@pytest.mark.parametrize(
    ("name", "typed"), [("Émile", "émile"), ("Émile", "E\u0301MILE"), ("Straße", "STRASSE"), ("Жук", "жук")]
)
def test_a_name_in_another_case_is_the_same_account(name, typed):
    Client().post("/accounts/sign-up/", PASSWORDS | {"username": name})
    assert signed_in_as(typed) == name
    assert (
        Client().post("/accounts/sign-up/", PASSWORDS | {"username": typed}).text.count("already exists") == 1
    )


def test_the_admin_cannot_add_the_name_in_another_case(client_for):
    client = client_for(UserFactory(admin=True, username="Émile"))
    assert (
        "already exists" in client.post("/admin/accounts/user/add/", PASSWORDS | {"username": "émile"}).text
    )


def test_accounts_from_before_the_key_sign_in_and_a_pair_stays_two():
    names = ["Émile", "émile", "Zoë"]
    for name in names:
        UserFactory(username=name, email="")
    User.objects.update(username_key="")
    import_module("rpgsite.accounts.migrations.0002_username_key_and_claim").fill_username_keys(apps, None)
    assert [signed_in_as(name) for name in ("Émile", "émile", "ZOË")] == names
    User.objects.get(username="émile").full_clean()
