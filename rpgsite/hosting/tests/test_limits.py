import io

import pytest
from django.test import Client

from inventory.web import limits
from inventory.web.limits import LimitReached, allow_new
from rpgsite.tests.factories import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def clock(monkeypatch):
    """Stopped at a quarter past an hour, so that no test runs over into the next."""

    class Clock:
        now = 500_000 * 3600 + 15 * 60

        def time(self):
            return self.now

    monkeypatch.setattr(limits, "time", Clock())
    return limits.time


def sign_up(name, **options):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return Client().post("/accounts/sign-up/", form, **options)


def test_new_visitors_are_limited_by_address_and_hour(settings, clock):
    settings.MOST_GUESTS_AN_HOUR = 2
    assert [sign_up(name).status_code for name in "ab"] == [302, 302]
    refused = sign_up("c")
    assert refused.status_code == 429
    assert "2 new guests and accounts an hour" in refused.text and "45 min" in refused.text
    assert sign_up("c", REMOTE_ADDR="192.0.2.7").status_code == 302
    clock.now += 3600
    assert sign_up("d").status_code == 302


@pytest.mark.parametrize(("proxies", "other_visitor"), [(0, 429), (1, 302)])
def test_only_the_address_that_our_proxy_saw_is_believed(settings, clock, proxies, other_visitor):
    settings.MOST_GUESTS_AN_HOUR, settings.PROXIES = 1, proxies
    assert sign_up("a", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 302
    assert sign_up("b", headers={"X-Forwarded-For": "192.0.2.99, 192.0.2.1"}).status_code == 429
    assert sign_up("c", headers={"X-Forwarded-For": "192.0.2.2"}).status_code == other_visitor


def test_an_ipv6_household_shares_one_allowance(settings, clock, rf):
    settings.MOST_NEW_AN_HOUR = 1
    allow_new(rf.post("/", REMOTE_ADDR="2001:db8::1"), "characters", owned=0)
    allow_new(rf.post("/", REMOTE_ADDR="2001:db8:0:1::1"), "characters", owned=0)
    with pytest.raises(LimitReached, match="new characters an hour"):
        allow_new(rf.post("/", REMOTE_ADDR="2001:db8::2"), "characters", owned=0)


def test_an_owner_keeps_only_so_many_unless_the_limit_is_off(settings, rf):
    allow_new(rf.post("/"), "characters", owned=1999)
    with pytest.raises(LimitReached, match="2,000 characters"):
        allow_new(rf.post("/"), "characters", owned=2000)
    settings.MOST_OWNED = 0
    allow_new(rf.post("/"), "characters", owned=2000)


@pytest.mark.parametrize(
    "form",
    [
        lambda: {"file": io.BytesIO(bytes(13 * 2**20))},
        lambda: {"username": "x" * 4 * 2**20},
        lambda: {"username": ["x"] * 10_001},
    ],
    ids=["file", "text", "fields"],
)
def test_a_request_that_is_too_large_is_told_the_limits(client, form):
    response = client.post("/accounts/sign-in/", form())
    assert response.status_code == 413 and "12 MB" in response.text


def test_guessing_a_password_locks_out_only_that_name_from_that_address(client, owner, stranger):
    def sign_in(user, password, **options):
        return Client().post(
            "/accounts/sign-in/", {"username": user.username, "password": password}, **options
        )

    assert [sign_in(owner, "wrong").status_code for _ in range(10)] == [200] * 9 + [429]
    assert "Too many sign-in attempts" in sign_in(owner, PASSWORD).text
    assert sign_in(stranger, PASSWORD).status_code == 302
    assert sign_in(owner, PASSWORD, REMOTE_ADDR="192.0.2.7").status_code == 302
