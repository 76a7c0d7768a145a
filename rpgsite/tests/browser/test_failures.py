"""An HTMX action that fails says so, and changes nothing."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from characters.tests.factories import CharacterFactory
from inventory.services import equipping


def break_the_server(page, monkeypatch):
    monkeypatch.setattr(equipping, "equip", lambda *_: 1 / 0)


def answer_as_a_proxy(page, monkeypatch):
    page.route(
        "**/equip/", lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>Down</h1>")
    )


@pytest.mark.parametrize(
    ("fail", "message"),
    [
        pytest.param(lambda *_: Session.objects.all().delete(), "session may have expired", id="session"),
        pytest.param(lambda page, _: page.context.clear_cookies(), "session has expired", id="cookies"),
        pytest.param(lambda page, _: page.context.set_offline(True), "could not be reached", id="connection"),
        (break_the_server, "Something went wrong"),
        (answer_as_a_proxy, "error 502"),
    ],
)
def test_a_failed_action_shows_a_message(page, sign_in, owner, browser_errors, monkeypatch, fail, message):
    character = CharacterFactory(owner=owner)
    sign_in(page, owner)
    page.goto(character.get_absolute_url())
    fail(page, monkeypatch)
    page.get_by_role("button", name="Equip", exact=True).click()
    expect(page.locator("#messages .error")).to_contain_text(message)
    assert character.inventory.items.get(slot="chestpiece").name == "Scale mail"
    assert not [error for error in browser_errors if "CSP" in error]
    browser_errors.clear()
