"""Being told that one is signed out, and coming back to the same page."""

import re
from html import unescape

import pytest

from characters.tests.factories import CharacterFactory
from rpgsite.tests.factories import PASSWORD

pytestmark = pytest.mark.django_db
NEW_ACCOUNT = {"username": "wanda", "password1": PASSWORD, "password2": PASSWORD}


def link(page, text):
    return unescape(re.search(rf'href="([^"]+)">{text}<', page.text)[1])


def submit(client, page, form):
    back = unescape(re.search(r'name="next" value="([^"]*)"', page.text)[1])
    return client.post(page.request["PATH_INFO"], form | {"next": back}).url


@pytest.fixture
def signed_out(owner, owner_client):
    """The owner's browser, after the password was set again on another device."""
    owner.set_password(PASSWORD)
    owner.save()
    return owner_client


def test_the_list_says_so_even_after_a_poll_found_out_first(signed_out, owner, party):
    signed_out.get(party.get_absolute_url(), headers={"HX-Request": "true"})
    signed_out.get("/accounts/download/")
    for _ in range(2):
        page = signed_out.get("/characters/?sort=name")
        assert page.text.count("You are signed out") == 1
    form = signed_out.get(link(page, "Sign in"))
    back = submit(signed_out, form, {"username": owner.username, "password": PASSWORD})
    assert back == "/characters/?sort=name" and "signed out" not in signed_out.get(back).text


def test_a_sheet_says_so_and_leads_back(signed_out, owner):
    sheet = CharacterFactory(owner=owner).get_absolute_url()
    page = signed_out.get(sheet)
    assert page.status_code == 404 and "You are signed out" in page.text
    form = signed_out.get(link(page, "Sign in"))
    assert "You are signed out" not in form.text
    assert submit(signed_out, form, {"username": owner.username, "password": PASSWORD}) == sheet


def test_nobody_else_is_told(client, signed_out, stranger_client):
    stranger_client.post("/accounts/sign-out/", follow=True)
    for browser, path in ((client, "/characters/"), (stranger_client, "/characters/"), (signed_out, "/")):
        assert "signed out" not in browser.get(path).text


def test_signing_up_from_an_invitation_returns_to_it(client, party):
    invitation = f"/parties/join/{party.invitation}/"
    sign_in = client.get(link(client.get(invitation), "Sign in"))
    sign_up = client.get(link(sign_in, "Sign up"))
    assert link(sign_up, "I have an account") == f"/accounts/sign-in/?next={invitation}"
    refused = client.post("/accounts/sign-up/", {"next": invitation})
    assert submit(client, refused, NEW_ACCOUNT) == invitation


def test_the_account_link_of_any_page_returns_to_it(client):
    account = client.get("/accounts/", headers={"Referer": "http://testserver/reference/spells/?q=a&page=2"})
    assert (
        submit(client, client.get(link(account, "Sign up")), NEW_ACCOUNT) == "/reference/spells/?q=a&page=2"
    )


@pytest.mark.parametrize("address", ["https://example.com/", "//example.com/", "javascript:alert(1)"])
def test_no_other_site_is_returned_to(client, address):
    assert client.post("/accounts/sign-up/", NEW_ACCOUNT | {"next": address}).url == "/characters/"
    for referer in (address, "http://testserver//example.com/", "http://testserver/accounts/reset/"):
        assert client.get("/accounts/sign-up/", headers={"Referer": referer}).url == "/accounts/"
