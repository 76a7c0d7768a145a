"""Rules that open on the sheet, and in the reference."""

import re

import pytest
from playwright.sync_api import expect

from characters import models
from characters.sheet.tests.test_play_pages import HTMX, play_of, send
from characters.tests.factories import CharacterFactory


@pytest.fixture
def hero(owner):
    """A barbarian with Strength 18."""
    return CharacterFactory(owner=owner, classes=["barbarian"])


def opened(client, hero, path):
    return client.get(f"{hero.get_absolute_url()}rules/{path}/", headers=HTMX)


def test_a_rule_is_a_page_too_and_only_for_those_who_may_read(owner_client, stranger_client, hero):
    url = f"{hero.get_absolute_url()}rules/actions/trip/"
    assert url in owner_client.get(hero.get_absolute_url()).text
    assert "<h1>Trip, for" in owner_client.get(url).text
    assert "<h1>" not in opened(owner_client, hero, "actions/trip").text
    assert stranger_client.get(url).status_code == 404


@pytest.mark.parametrize("path", ["spells", "actions/juggle", "skills/juggle", "conditions/juggle"])
def test_an_unknown_rule_is_not_found(owner_client, hero, path):
    assert opened(owner_client, hero, path).status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("section", ["actions", "skills", "conditions"])
def test_every_listed_rule_opens(owner_client, hero, section):
    paths = re.findall(r'rules/([a-z]+/[a-z-]+)/"', opened(owner_client, hero, section).text)
    assert len(paths) > 25
    for path in paths:
        assert "In the reference" in opened(owner_client, hero, path).text
        assert owner_client.get(f"/reference/{path}/").status_code == 200


def test_a_condition_says_what_it_would_change(owner_client, hero):
    assert "<dt>Strength</dt><dd>18 → 16</dd>" in opened(owner_client, hero, "conditions/fatigued").text
    assert play_of(hero).active == {}


def test_a_number_is_rolled_and_logged(owner_client, hero):
    send(owner_client, hero, "roll-rule", key="action:trip:1")
    (line,) = hero.log.get().dice
    assert re.match(r"Trip, Strength check: d20 \(\d+\) \+ 4 = ", line)


@pytest.mark.parametrize("key", ["", "action", "action:trip:9", "action:charge:1", "task:climb:x", "task:x"])
def test_a_number_that_is_not_there_is_refused(owner_client, hero, key):
    assert send(owner_client, hero, "roll-rule", key=key).status_code == 422


def test_the_stunned_may_resist_a_trip_but_not_make_one(owner_client, hero):
    send(owner_client, hero, "switch-on", key="stunned")
    assert "no actions while stunned" in send(owner_client, hero, "roll-rule", key="action:trip:1").text
    assert send(owner_client, hero, "roll-rule", key="action:trip:2").status_code == 200


def test_a_barred_skill_is_rolled_only_anyway(owner_client, hero):
    send(owner_client, hero, "switch-on", key="rage")
    reply = owner_client.post(f"{hero.get_absolute_url()}roll/", {"roll": "skill:hide"}, headers=HTMX)
    assert "Cannot do that: ruled out (Rage)." in reply.text


def test_homebrew_gets_its_numbers(owner_client, hero):
    action = models.CombatAction.objects.create(key="drag", name="Drag")
    action.numbers.create(label="Pull", basis="strength", dc=15, check_key="drag")
    models.Effect.objects.create(race_id="human", target="special-check:drag", amount=2)
    assert "DC 15 · needs 9" in opened(owner_client, hero, "actions/drag").text


@pytest.mark.parametrize(
    ("words", "path"),
    [
        ("manacles", "skills/escape-artist"),
        ("hardness haft", "actions/sunder"),
        ("incorporeal", "conditions/incorporeal"),
    ],
)
def test_the_reference_finds_words_in_tasks_and_steps(client, db, words, path):
    assert f"/reference/{path}/" in client.get("/reference/", {"q": words}).text


@pytest.mark.slow
def test_an_open_rule_keeps_up_with_the_sheet(page, sign_in, owner, hero):
    sign_in(page, owner)
    page.goto(hero.get_absolute_url())
    box = page.locator(".rule-opened")
    page.locator("#actions").get_by_role("link", name="Trip", exact=True).click()
    check = box.locator("li", has_text="Strength check").locator(".stat > b")
    expect(check).to_have_text("+4")
    box.get_by_role("button", name="Roll Strength check").click()
    expect(page.locator("#messages")).to_contain_text("Trip, Strength check: d20")
    page.get_by_role("button", name="Rage").first.click()
    expect(check).to_have_text("+6")
    box.get_by_role("button", name="Close").click()
    expect(box).to_have_count(0)
