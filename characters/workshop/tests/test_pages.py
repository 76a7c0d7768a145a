"""Every tab, for characters of every kind, and with what people really type."""

import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.formats.character_file import read_character
from characters.parties import membership
from characters.rules.personal.tests.samples import lamplighter
from characters.storage import database
from characters.workshop.actions import TABS
from characters.workshop.tests.shop import Shop
from inventory.tests.holders import gear
from rpgsite.tests.factories import UserFactory

pytestmark = pytest.mark.django_db
ODD = ["", "<b>", "\0", "-1", "9" * 30]


def test_a_character_with_personal_rules_opens_every_tab_and_helps_another(book, owner, owner_client):
    character, shop = (
        database.save_new(owner, read_character(book, json.dumps(lamplighter()).encode())),
        Shop(),
    )
    party = membership.start(UserFactory(), "The Lanterns")
    for member in (character, shop.character):
        membership.join(member.owner, party, member)
    url = f"{character.get_absolute_url()}workshop/"
    pages = [*TABS, "magic/?group=scribe-scroll"]
    pages += [f"upgrade/?item={item.pk}&enhancement=1" for item in character.inventory.items.all()]
    assert {owner_client.get(url + path).status_code for path in pages} == {200}
    assert "Scribe Scroll" in shop.read("magic/")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "action", "good"),
    [
        ("upgrade/", "upgrade/pay/", {"item": "", "enhancement": "1", "abilities": "keen"}),
        ("upgrade/", "upgrade/enchant/", {"item": "", "enhancement": "1"}),
        (
            "magic/item/",
            "magic/make/",
            {"type": "scroll", "spell": "fly", "caster_level": "5", "quantity": "1"},
        ),
        (
            "craft/item/",
            "craft/make/",
            {"type": "full-plate", "quantity": "1", "size": "small", "bonus": "1"},
        ),
        ("spellbook/", "spellbook/copy/", {"item": "", "spell": "fly"}),
        ("services/", "services/pay/", {"spell": "wish", "caster_level": "17"}),
    ],
)
def test_odd_input_gets_a_message_and_changes_nothing(path, action, good):
    shop = Shop("longsword", gp=0)
    before, good = shop.data, good | ({"item": shop["Longsword"].id} if "item" in good else {})
    for asked in (good | {name: odd} for name in good for odd in ODD):
        assert "Workshop" in shop.read(path, **asked)
        assert shop.post(action, **asked)
    assert shop.data == before


def test_queries_do_not_grow_with_the_pack_or_the_party():
    def queries(count):
        shop = Shop(*(gear("dagger", name=f"Dagger {n}", hp=1) for n in range(count)))
        party = membership.start(UserFactory(), "The Lanterns")
        for member in (shop, *(Shop(of="cleric") for _ in range(count))):
            membership.join(member.character.owner, party, member.character)
        with CaptureQueriesContext(connection) as seen:
            for tab in TABS:
                shop.read(tab, q="cure")
        return len(seen)

    queries(1)  # loads the rules
    assert queries(4) == queries(1)
