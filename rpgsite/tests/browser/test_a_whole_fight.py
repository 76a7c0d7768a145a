"""A cleric's fight on a phone, with the taps of each step counted."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from characters.rules.spell_items import spell_item
from characters.sheet.tests.casters import do, saved, seat
from characters.sheet.tests.test_play_pages import play_of
from inventory.goods.gear import Gear
from rpgsite.tests.browser.test_acting_once import button, says
from rpgsite.tests.browser.test_tabs import PHONE, tab

MOST_TAPS = 3
# Ticking a target and typing a number are free. A list takes two taps: one opens it, and one picks.
COUNT_TAPS = """
    window.taps = 0;
    const free = "label:has([name=to]), [type=number]";
    addEventListener("click", ({ target }) => target.closest(free) || taps++, true);
    addEventListener("change", ({ target }) => target.matches("select") && (taps += 2), true);
"""


@contextmanager
def step(page):
    page.evaluate("taps = 0")
    yield
    assert 0 < page.evaluate("taps") <= MOST_TAPS


@pytest.mark.slow
def test_no_step_of_a_clerics_fight_takes_more_than_three_taps(page, sign_in, owner, book, django_user_model):
    items = [
        Gear(type="mace-heavy", name="Mace", slot="main-hand"),
        Gear(type="ring-of-energy-resistance-minor-fire", name="Ring", slot="ring-1"),
        spell_item(book, "potion", "cure-light-wounds"),
    ]
    picks = {"prepared": ["bless", "divine-power"], "choices": {"energy": ["positive"]}}
    cleric = saved(owner, "cleric 9", wis=18, items=items, **picks)
    game_master, *players = (django_user_model.objects.create(username=name) for name in ("gm", "Ann", "Bo"))
    friends = [saved(player, "fighter 1", name=player.username) for player in players]
    seat(game_master, cleric, *friends)
    for friend in friends:
        do(friend, "always-accept", key="yes")
    page.set_viewport_size(PHONE)
    page.add_init_script(COUNT_TAPS)
    sign_in(page, owner)
    page.goto(f"{cleric.get_absolute_url()}?tab=fight")
    message, bar = page.locator("#messages"), page.locator("#panel-bar")

    with step(page):
        tab(page, "Spells").click()
        button(page, "Cast Bless").click()
        message.get_by_label("Ann").check()
        message.get_by_label("Bo").check()
        button(message, "Apply").click()
        says(page, "reaches")
    assert ["bless" in play_of(friend).active for friend in friends] == [True, True]

    with step(page):
        button(page, "Cast Divine power").click()
        expect(bar).to_contain_text("Divine power 9 rounds left")
    assert play_of(cleric).temporary_hp == 9

    with step(page):
        tab(page, "Fight").click()
        page.get_by_role("button", name="Roll Mace").click()
        # Base attack +9/+4 as a fighter of her level, and +3 for Strength 16.
        says(page, "+ 12 =")
        says(page, "+ 7 =")

    with step(page):
        page.locator("#hp-amount").fill("35")
        page.locator("#hp-type").select_option("fire")
        page.locator("#hp-damage").click()
        says(page, "35 fire, less fire resistance 10.")
    assert (play_of(cleric).temporary_hp, play_of(cleric).damage) == (0, 35 - 10 - 9)

    with step(page):
        tab(page, "Gear").click()
        button(page, "Use").click()
        says(page, "Healed")
    assert 2 <= 16 - play_of(cleric).damage <= 9  # 1d8+1

    for left in range(9, 0, -1):
        expect(bar).to_contain_text(f"Divine power {left} round")
        with step(page):
            if left == 9:
                tab(page, "Fight").click()
            button(page, "Next round").click()
    says(page, "Divine power has ended.")
    expect(bar).not_to_contain_text("Divine power")
