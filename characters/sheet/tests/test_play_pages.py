import re

import pytest
from django.utils.html import escape

from characters.models import Character
from characters.rules.build import CustomModifier, PlayState, SpellPicks, Timer
from characters.rules.spell_items import spell_item
from characters.sheet.steps import STEPS
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from characters.tests.factories import CharacterFactory

HTMX = {"HX-Request": "true"}


@pytest.fixture
def hero(owner):
    return CharacterFactory(owner=owner, classes=["barbarian"])


def send(client, character, step, **values):
    return client.post(f"{character.get_absolute_url()}play/{step}/", values, headers=HTMX)


def play_of(character):
    return database.data_of(Character.objects.get(pk=character.pk)).play


def test_a_switch_says_what_it_changed(owner_client, hero):
    reply = send(owner_client, hero, "switch-on", key="rage").text
    assert "Rage is on. Rage: 0 left. It lasts 7 rounds. AC 16 → 14. Strength 18 → 22." in reply
    assert play_of(hero).active == {"rage": 0}


def test_damage_from_two_tabs_adds_up(client_for, owner, hero):
    for _ in range(2):
        reply = send(client_for(owner), hero, "health", change="damage", amount="4")
    assert "Now at -2 of 6. Dying!" in reply.text


def test_without_javascript_a_step_returns_to_its_panel(owner_client, hero):
    reply = owner_client.post(f"{hero.get_absolute_url()}play/xp/", {"amount": "1000"}, follow=True)
    assert reply.redirect_chain == [(f"{hero.get_absolute_url()}#about", 302)]
    assert "XP 0 → 1,000. That is enough for the next level." in reply.text


def test_a_custom_modifier_is_text_and_can_be_removed(owner_client, hero):
    values = {"name": "<b>Oath</b>", "target": "saves", "bonus_type": "sacred", "value": "2"}
    assert "<b>Oath</b>" not in send(owner_client, hero, "add-modifier", **values).text
    assert play_of(hero).modifiers == [CustomModifier("<b>Oath</b>", "saves", "sacred", 2)]
    send(owner_client, hero, "remove-modifier", key="saves <b>Oath</b>")
    assert play_of(hero).modifiers == []


@pytest.mark.parametrize("step", sorted(STEPS.keys() - {"rest", "next-round"} | {"undo"}))
@pytest.mark.parametrize("junk", ["", "-1e9", "9" * 5000, "\x00", "1.5", "cast wizard 99 x"], ids=range(6))
def test_bad_values_change_nothing(owner_client, hero, step, junk):
    fields = ("amount", "key", "ability", "target", "bonus_type", "value")
    reply = send(owner_client, hero, step, change="damage", **dict.fromkeys(fields, junk))
    assert reply.status_code == 422
    assert play_of(hero) == PlayState()


def test_a_rest_is_undone_at_its_released_address(owner_client, hero):
    send(owner_client, hero, "switch-on", key="rage")
    send(owner_client, hero, "health", change="damage", amount="3")
    in_the_fight = play_of(hero)
    rested = send(owner_client, hero, "rest")
    send(owner_client, hero, "undo-rest", key=re.search(r'name="key" value="([^"]+)">Undo', rested.text)[1])
    assert play_of(hero) == in_the_fight


def test_using_a_power_that_has_a_switch_switches_it_on(owner_client, hero):
    page = owner_client.get(hero.get_absolute_url()).text
    form = next(form for form in page.split("<form") if 'aria-label="Use Rage"' in form)
    key = re.search(r'name="key" value="([^"]+)"', form)[1]
    owner_client.post(re.search(r'action="([^"]+)"', form)[1], {"key": key})
    assert play_of(hero) == PlayState(
        active={"rage": 0}, uses_spent={"rage": 1}, timers={"rage": Timer(rounds=7)}
    )


def test_a_spell_keeps_its_numeral_in_a_sentence(owner_client, owner):
    spells = {"sorcerer": SpellPicks(known=["summon-monster-i"])}
    scores = {"str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 16}
    caster = CharacterFactory(owner=owner, classes=["sorcerer"], scores=scores, spells=spells)
    cast = send(owner_client, caster, "spells", key="known sorcerer 1 summon-monster-i")
    assert "Cast summon monster I." in cast.text
    loot = owner_client.get(f"{caster.inventory.get_absolute_url()}loot/", {"q": "scroll monster iv"})
    assert "Scroll of summon monster IV" in loot.text


def test_a_potion_says_what_its_spell_does(owner_client, owner):
    book = current_rulebook()
    drinker = CharacterFactory(owner=owner, items=[spell_item(book, "potion", "cure-light-wounds")])
    pack = drinker.inventory
    details = owner_client.get(f"{pack.get_absolute_url()}items/{pack.items.get().pk}/").text
    assert escape(book.spells["cure-light-wounds"].summary) in details
