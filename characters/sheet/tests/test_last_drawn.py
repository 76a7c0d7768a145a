import re

import pytest

from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import Condition
from characters.rules.build import CustomModifier
from characters.sheet import last_drawn, panels
from characters.storage import database
from characters.tests.factories import CharacterFactory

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


def click(client, character, held):
    headers = {"HX-Request": "true", "X-Panels": " ".join(held.values())}
    return client.post(f"{character.get_absolute_url()}share/", headers=headers)


@pytest.mark.parametrize("class_key", ["wizard", "druid", "barbarian"])
def test_a_page_kept_up_by_clicks_is_the_page_drawn_in_full(
    book, owner, owner_client, monkeypatch, class_key
):
    data = generate(book, Request(race="elf", character_class=class_key, level=6, seed=1))
    character = database.save_new(owner, data)
    held = digests_in(owner_client.get(character.get_absolute_url()).text)
    for change in CHANGES:
        database.change(character, change)
        held |= digests_in(click(owner_client, character, held).text)
        with monkeypatch.context() as patch:
            patch.setattr(panels, "OF_THE_SHEET_ALONE", ())
            assert held == digests_in(owner_client.get(character.get_absolute_url()).text)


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


def test_only_so_many_readers_are_remembered(book):
    first = last_drawn.last_drawn(book, "first")
    assert last_drawn.last_drawn(book, "first") is first
    for reader in range(last_drawn.MOST_KEPT):
        last_drawn.last_drawn(book, reader)
    assert last_drawn.last_drawn(book, "first") is not first
