import re

import pytest

from characters.formats.character_file import read_character
from characters.models import Character
from characters.rules.playing.play import PlayRefused
from characters.rules.spell_items import spell_item
from characters.sheet.steps.pins import MOST_PINS
from characters.sheet.tests.casters import cast, do, saved


@pytest.fixture
def cleric(db, owner, book):
    potion = spell_item(book, "potion", "cure-light-wounds")
    return saved(owner, "cleric 3", wis=16, prepared=["bless"], feats=["iron-will"], items=[potion])


def search(client, hero, query):
    return client.get(f"{hero.get_absolute_url()}search/", {"q": query}).text


def pins(client, hero):
    return client.get(hero.get_absolute_url()).text.split('id="panel-pins"')[1].split('id="panel-')[0]


def test_every_kind_is_found_ready_to_use_and_leads_to_its_place(cleric, owner_client):
    page = owner_client.get(cleric.get_absolute_url()).text
    for query, offered in {
        "BLESS": "Cast Bless",
        " listen ": "Roll Listen",
        "will iron": "Pin Iron Will to Fight",
        "potion light": "Use Potion of cure light wounds",
        "shaken": "Switch on Shaken",
    }.items():
        found = search(owner_client, cleric, query)
        assert f'aria-label="{offered}"' in found
        for place in re.findall(r'href="#([^"]+)"', found):
            assert f'id="{place}"' in page


def test_without_javascript_the_sheet_itself_answers_and_a_query_stays_text(cleric, owner_client):
    page = owner_client.get(cleric.get_absolute_url(), {"q": "<b>zz"}).text
    assert "Nothing on this sheet is called “&lt;b&gt;zz”." in page


def test_a_reader_finds_without_buttons_or_the_owners_address(cleric, stranger_client):
    Character.objects.update(share_token="a-link")
    found = stranger_client.get("/shared/a-link/search/", {"q": "light"}).text
    assert "Potion of cure light wounds" in found and "<form" not in found and str(cleric.pk) not in found


def test_a_pin_follows_what_it_names_and_outlasts_a_rest_and_an_export(cleric, owner_client, book):
    keys = ["spell:bless", "item:Potion of cure light wounds"]
    for key in keys:
        do(cleric, "pin", key=key)
    assert re.findall(r'aria-label="(Cast|Use) ', pins(owner_client, cleric)) == ["Cast", "Use"]
    cast(cleric, "bless")
    do(cleric, "rest")
    file = owner_client.get(f"{cleric.get_absolute_url()}export.json")
    assert file.json()["version"] == 2 and read_character(book, file.content).play.pins == keys
    cleric.inventory.items.all().delete()
    assert "Not on the sheet just now" in pins(owner_client, cleric)
    assert do(cleric, "unpin", key=keys[1]).text == "Unpinned Potion of cure light wounds."


def test_a_pin_is_refused_if_unknown_repeated_or_past_the_limit(cleric):
    with pytest.raises(PlayRefused, match="not on the sheet"):
        do(cleric, "pin", key="spell:wish")
    Character.objects.update(play={"pins": ["spell:bless", *(f"item:{n}" for n in range(MOST_PINS - 1))]})
    with pytest.raises(PlayRefused, match="already pinned"):
        do(cleric, "pin", key="spell:bless")
    with pytest.raises(PlayRefused, match="can have 30 pins"):
        do(cleric, "pin", key="skill:listen")
