"""A member's click brings the sheet's stamp up to date, unless that would hide someone else's change."""

import re

import pytest

from characters.parties.tests.table import seat_in
from characters.storage import database
from characters.tests.factories import CharacterFactory
from inventory.services.action import act


class Page:
    def __init__(self, client, character):
        self.client, self.character, self.digests = client, character, {}
        self.show(client.get(character.get_absolute_url()))

    def show(self, reply):
        self.digests |= re.findall(r'id="([\w-]+)"[^>]* data-digest="(\w+)"', reply.text)
        if live := re.search(r'data-poll="(.+?)" data-seen="(.+?)"', reply.text):
            self.address, self.seen = live.groups()

    def click(self, address, **fields):
        headers = {"HX-Request": "true", "X-Panels": " ".join(self.digests.values())}
        reply = self.client.post(address, fields, headers=headers)
        assert reply.status_code == 200
        self.show(reply)

    def poll(self):
        headers = {"X-Panels": " ".join(self.digests.values())}
        return self.client.get(self.address, {"seen": self.seen}, headers=headers)


def damage(page):
    page.click(f"{page.character.get_absolute_url()}play/health/", change="damage", amount=1)


def unequip(page):
    pack = page.character.inventory
    page.click(f"{pack.get_absolute_url()}items/{pack.items.exclude(slot='').first().pk}/unequip/")


@pytest.fixture
def page(party, client_for):
    character = CharacterFactory()
    seat_in(party, character)
    return Page(client_for(character.owner), character)


def test_own_clicks_leave_nothing_to_poll_for(page):
    for click in (damage, unequip, damage):
        seen = page.seen
        click(page)
        assert page.seen != seen
        assert page.poll().status_code == 204


@pytest.mark.parametrize("click", [damage, unequip])
def test_a_gift_just_before_a_click_is_still_announced(page, owner, click):
    act(owner, [(page.character.inventory_id, "award")], lambda pack: pack.say("Found a pearl."))
    click(page)
    reply = page.poll().text
    assert 'data-news="Found a pearl."' in reply and 'id="pack-items"' in reply


@pytest.mark.parametrize("click", [damage, unequip])
def test_a_change_just_after_a_click_reaches_the_poll(page, click):
    click(page)
    database.change(page.character, lambda data: setattr(data.play, "nonlethal", 2))
    reply = page.poll().text
    assert "2 nonlethal" in reply and 'id="pack-items"' not in reply
