"""A cleric's turn on a phone."""

import re

import pytest
from playwright.sync_api import expect

from characters.rules.build import PlayState
from characters.rules.spell_items import spell_item
from characters.sheet.tests.casters import do, saved, seat
from characters.sheet.tests.test_play_pages import play_of
from rpgsite.tests.browser.test_acting_once import button, says


def open_tab(page, name):
    page.get_by_role("link", name=re.compile(f"^({name})$")).first.click()


@pytest.mark.slow
def test_a_cleric_blesses_two_friends_and_outlasts_divine_power(
    page, sign_in, owner, book, django_user_model
):
    potion = spell_item(book, "potion", "cure-light-wounds")
    prepared = ["bless", "divine-power"]
    cleric = saved(
        owner,
        "cleric 9",
        wis=18,
        prepared=prepared,
        items=[potion],
        play=PlayState(damage=20),
        choices={"energy": ["positive"]},
    )
    players = [django_user_model.objects.create(username=name) for name in ("gm", "Ann", "Bo")]
    ann, bo = (
        saved(each, "cleric 1", name=each.username, wis=12, prepared=["bless"]) for each in players[1:]
    )
    seat(players[0], cleric, ann, bo)
    do(bo, "always-accept", key="yes")
    page.set_viewport_size({"width": 390, "height": 800})
    sign_in(page, owner)
    page.goto(cleric.get_absolute_url())
    message = page.locator("#messages")

    open_tab(page, "Spells")
    button(page, "Cast Bless").click()
    message.get_by_label("Ann").check()
    message.get_by_label("Bo").check()
    button(message, "Apply").click()
    says(page, "Bless waits for Ann to accept. Bless reaches Bo.")
    button(page, "Cast Divine power").click()
    says(page, "Divine power is on for 9 rounds.")

    do(ann, "apply", key=do(ann, "spells", key="cast cleric 0 bless").pk, to=cleric.pk)
    expect(button(page, "Accept Bless")).to_be_in_viewport()
    button(page, "Accept Bless").click()
    says(page, "Bless, cast by Ann")

    open_tab(page, "Gear")
    button(page, "Use").click()
    says(page, "Healed")
    expect(button(page, "Use")).to_have_count(0)

    open_tab(page, "Fight|Combat")
    for left in range(9, 0, -1):
        expect(page.locator("#effect-divine-power")).to_contain_text(f"{left} round")
        button(page, "Next round").click()
    says(page, "Divine power has ended.")
    assert (play_of(cleric).active, play_of(cleric).temporary_hp) == ({"bless": 0}, 0)


def test_a_list_to_summon_from_fits_a_phone(page, sign_in, owner):
    cleric = saved(owner, "cleric 5", wis=16, prepared=["summon-monster-iii"])
    page.set_viewport_size({"width": 390, "height": 800})
    sign_in(page, owner)
    page.goto(f"{cleric.get_absolute_url()}?tab=spells")
    button(page, "Cast Summon monster III").click()
    expect(page.locator("#messages select")).to_be_in_viewport(ratio=1)
    expect(page.locator("#messages .dismiss")).to_be_in_viewport(ratio=1)
