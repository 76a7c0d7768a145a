import re

import pytest

from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Condition
from characters.rules.build import CustomModifier
from characters.rules.sheet import Note
from characters.sheet import panel_inputs
from characters.sheet.panel_inputs import READS, Listed
from characters.storage import database
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from inventory.web.digests import digest_of_values

pytestmark = pytest.mark.django_db

CHANGES = [
    lambda data: None,
    lambda data: setattr(data.play, "damage", 3),
    lambda data: data.play.active.update(shaken=0),
    lambda data: data.play.ability_damage.update(int=6, wis=6, str=2),
    lambda data: data.play.prepared_cast.update(wizard=[0], druid=[0]),
    lambda data: data.play.modifiers.append(
        CustomModifier(name="Omen", target="ac", value=1, bonus_type="luck")
    ),
    lambda data: data.build.levels.pop(),
]


def digests_in(html):
    return dict(re.findall(r'id="panel-(\w+)" data-digest="(\w+)"', html))


def panels_in(html):
    """Each panel's content, without its tokens."""
    html = re.sub(r'(name="(?:csrfmiddleware)?token" value=")[^"]*| hx-swap-oob="true"', r"\1", html)
    found = {}
    for start in re.finditer(r'<div id="panel-(\w+)" data-digest="\w+">', html):
        depth = 1
        for tag in re.compile("</?div").finditer(html, start.end()):
            depth += -1 if "/" in tag[0] else 1
            if not depth:
                found[start[1]] = html[start.end() : tag.start()]
                break
    return found


def click(client, character, held):
    headers = {"HX-Request": "true", "X-Panels": " ".join(held.values())}
    return client.post(f"{character.get_absolute_url()}share/", headers=headers)


@pytest.mark.parametrize("class_key", ["wizard", "druid", "barbarian"])
def test_a_page_kept_up_by_clicks_is_the_page_drawn_in_full(book, owner, owner_client, class_key):
    data = generate(book, Request(race="elf", character_class=class_key, level=6, seed=1))
    character = database.save_new(owner, data)
    page = owner_client.get(character.get_absolute_url()).text
    held, shown = digests_in(page), panels_in(page)
    for change in CHANGES:
        database.change(character, change)
        reply = click(owner_client, character, held).text
        held, shown = held | digests_in(reply), shown | panels_in(reply)
        assert shown == panels_in(owner_client.get(character.get_absolute_url()).text)


def test_a_click_does_not_draw_a_panel_whose_values_hold(owner, owner_client):
    character = CharacterFactory(owner=owner)
    held = digests_in(owner_client.get(character.get_absolute_url()).text)
    database.change(character, lambda data: setattr(data.play, "damage", 2))
    drawn = {each.name for each in click(owner_client, character, held).templates}
    assert "characters/panels/health.html" in drawn
    assert "characters/panels/skills.html" not in drawn


def test_a_second_tab_gets_what_the_first_already_has(owner, owner_client):
    character = CharacterFactory(owner=owner)
    held = digests_in(owner_client.get(character.get_absolute_url()).text)
    database.change(character, lambda data: setattr(data.play, "damage", 2))
    for _ in range(2):
        assert "health" in digests_in(click(owner_client, character, held).text)


def test_a_rule_edit_reaches_a_panel_whose_sheet_is_as_it_was(owner, owner_client):
    character = CharacterFactory(owner=owner)
    held = digests_in(owner_client.get(character.get_absolute_url()).text)
    Condition.objects.filter(pk="shaken").update(name="Rattled")
    assert "Rattled" in click(owner_client, character, held).text


def test_a_panel_that_reads_more_than_is_listed_is_still_kept_up(owner, owner_client, monkeypatch):
    monkeypatch.setitem(READS, "health", "hp")
    character = CharacterFactory(owner=owner)
    held = digests_in(owner_client.get(character.get_absolute_url()).text)
    assert "health" not in digests_in(click(owner_client, character, held).text)
    database.change(character, lambda data: setattr(data.play, "damage", 2))
    assert "health" in digests_in(click(owner_client, character, held).text)


@pytest.mark.parametrize(
    "wanted",
    [
        {"race": "elf", "character_class": "druid"},
        {"race": "dwarf", "character_class": "cleric"},
        {"race": "ogre", "character_class": "barbarian"},
    ],
)
def test_the_panels_read_only_what_is_listed(book, owner, owner_client, monkeypatch, wanted):
    unlisted = []
    monkeypatch.setattr(panel_inputs, "Listed", lambda sheet, paths, _: Listed(sheet, paths, unlisted))
    character = database.save_new(owner, generate(book, Request(**wanted, level=6, seed=1)))
    for change in [*CHANGES[:-1], lambda data: setattr(data.play, "damage", 500)]:
        database.change(character, change)
        assert owner_client.get(character.get_absolute_url()).status_code == 200
    assert set(unlisted) == set()


def test_a_digest_ignores_the_order_of_a_set_and_nothing_else():
    assert list({0, 8}) != list({8, 0})
    assert digest_of_values([{0, 8}]) == digest_of_values([{8, 0}])
    plain, ticked = Note("+2 against fear"), Note("+2 against fear")
    ticked.case = "against fear"
    different = [[0, 8], [8, 0], {1: "a"}, {1: "b"}, plain, ticked]
    assert len(set(map(digest_of_values, different))) == len(different)


def test_an_equip_click_without_digests_gets_the_panels_that_it_changed(owner, owner_client):
    ring = Gear(type="ring-of-protection-1", name="Ring")
    character = CharacterFactory(owner=owner, items=[ring])
    url, pack = character.get_absolute_url(), character.inventory
    page = panels_in(owner_client.get(url).text)
    address = f"{pack.get_absolute_url()}items/{pack.items.get().pk}/equip/"
    sent = panels_in(owner_client.post(address, headers={"HX-Request": "true"}).text)
    assert {"bar", "armor"} <= sent.keys() and "skills" not in sent
    assert page | sent == panels_in(owner_client.get(url).text)
