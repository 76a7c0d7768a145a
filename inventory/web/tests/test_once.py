"""Making and ending things acts once, for a visitor with or without a session."""

import json
import re
from copy import deepcopy

import pytest
from django.contrib.auth import get_user_model
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from characters.models import Character, Party
from characters.tests.factories import CharacterFactory
from characters.tests.sample_files import minimal
from inventory.models import Receipt
from inventory.services.tests.test_crowd import all_at_once
from inventory.web import once

pytestmark = pytest.mark.django_db

TYPED = {"name": "Brunna", "gender": "female", "race": "dwarf", "character_class": "fighter", "level": "1"}


def file_of(name):
    return {"file": SimpleUploadedFile("hero.json", json.dumps(minimal() | {"name": name}).encode())}


MAKERS = [
    ("/", lambda name: TYPED | {"name": name}, Character),
    ("/characters/import/", file_of, Character),
    ("/parties/", lambda name: {"name": name}, Party),
]


def token_on(client, page):
    return {"token": re.search(r'name="token" value="([^"]+)"', client.get(page).text)[1]}


def same_browser(client):
    """As it is before any reply has come."""
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    return twin


@pytest.mark.parametrize(("page", "values", "model"), MAKERS)
def test_a_new_visitors_double_click_makes_one_that_is_theirs(client, page, values, model):
    token = token_on(client, page)
    second = same_browser(client)
    address = client.post(page, values("Ann") | token).url
    for browser in (second, client):
        reply = browser.post(page, values("Ann") | token, follow=True)
        assert (reply.redirect_chain, reply.status_code) == ([(address, 302)], 200)
        assert "That was already done: " in reply.text
    assert (model.objects.count(), get_user_model().objects.count()) == (1, 1)


@pytest.mark.parametrize(("page", "values", "model"), MAKERS)
def test_going_back_and_entering_something_else_makes_another(client, page, values, model):
    token = token_on(client, page)
    for name in ("Ann", "Bo"):
        client.post(page, values(name) | token)
    assert sorted(model.objects.values_list("name", flat=True)) == ["Ann", "Bo"]


def test_requests_that_arrive_together_make_one(transactional_db, client):
    sent = TYPED | token_on(client, "/")
    browsers = [same_browser(client) for _ in range(4)]
    replies = all_at_once(lambda browser: browser.post("/", sent, follow=True), browsers)
    assert {reply.status_code for reply in replies} == {200}
    assert {reply.redirect_chain[0][0] for reply in replies} == {Character.objects.get().get_absolute_url()}
    assert get_user_model().objects.count() == 1


def test_the_same_form_from_another_browser_is_another_visitors(client):
    sent, other = TYPED | token_on(client, "/"), Client()
    other.get("/")
    address = client.post("/", sent).url
    assert other.post("/", sent).url != address
    assert other.get(address).status_code == 404


def test_a_repeat_never_signs_in_to_an_account(owner_client):
    sent = TYPED | token_on(owner_client, "/")
    address = owner_client.post("/", sent).url
    owner_client.session.flush()
    assert owner_client.post("/", sent).url != address
    assert owner_client.get(address).status_code == 404


def test_a_refused_request_can_be_sent_again(owner_client, owner, settings):
    CharacterFactory(owner=owner)
    sent = TYPED | token_on(owner_client, "/")
    settings.MOST_OWNED = 1
    assert owner_client.post("/", sent).status_code == 429
    settings.MOST_OWNED = 2
    assert owner_client.post("/", sent).status_code == 302
    assert owner.characters.count() == 2


@pytest.mark.parametrize("left", [{"age": once.KEPT_FOR}, {"age": once.ABANDONED_AFTER, "address": ""}])
def test_an_old_or_abandoned_receipt_is_forgotten(client, left):
    sent = {"name": "Grey"} | token_on(client, "/parties/")
    client.post("/parties/", sent)
    Receipt.objects.update(at=timezone.now() - left["age"], address=left.get("address", "/"))
    client.post("/parties/", sent)
    assert (Party.objects.count(), Receipt.objects.count()) == (2, 1)


def twice(client, page, address, **values):
    """What the visitor reads after the second request."""
    sent = values | token_on(client, page)
    client.post(address, sent)
    reply = client.post(address, sent, follow=True)
    assert reply.status_code == 200
    return reply.text


def test_duplicate_and_erase_act_once(owner_client, owner):
    address = CharacterFactory(owner=owner).get_absolute_url()
    assert "already done: Made a copy" in twice(owner_client, "/characters/", f"{address}duplicate/")
    assert owner.characters.count() == 2
    owner_client.post(f"{address}delete/")
    assert "already done: Erased Brunna" in twice(owner_client, "/characters/?deleted=1", f"{address}erase/")
    assert owner.characters.count() == 1


def test_join_leave_close_and_deleting_the_stash_act_once(party, owner_client, stranger, stranger_client):
    page, invitation = party.get_absolute_url(), party.invitation_url
    pk = CharacterFactory(owner=stranger).pk
    assert "already done: Brunna is in" in twice(stranger_client, invitation, invitation, character=pk)
    assert "already done: Brunna left" in twice(stranger_client, page, f"{page}members/{pk}/leave/")
    assert "already done: Closed Grey Company." in twice(owner_client, page, f"{page}close/")
    discard = f"/parties/stashes/{party.stash_id}/delete/"
    assert "already done: Deleted Grey Company’s stash." in twice(owner_client, "/parties/", discard)
