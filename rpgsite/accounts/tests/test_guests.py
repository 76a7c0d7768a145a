import pytest
from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpResponse
from django.test import Client
from django.urls import path

from inventory.web.visitors import saving_user
from rpgsite import urls
from rpgsite.accounts.models import User

urlpatterns = [*urls.urlpatterns, path("save/", lambda request: HttpResponse(saving_user(request).pk))]
pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


def test_the_first_save_makes_one_guest_and_forms_already_open_still_work():
    client = Client(enforce_csrf_checks=True)
    form = {"csrfmiddlewaretoken": str(client.get("/accounts/sign-up/").context["csrf_token"])}
    assert [client.post("/save/", form).status_code for _ in range(2)] == [200, 200]
    guest = User.objects.get()
    assert guest == get_user(client) and guest.is_guest and not guest.has_usable_password()
    assert client.cookies[settings.SESSION_COOKIE_NAME]["max-age"] == 365 * 24 * 3600


def test_a_get_never_makes_a_guest(client):
    with pytest.raises(ValueError, match="POST"):
        client.get("/save/")
    assert not User.objects.exists()
