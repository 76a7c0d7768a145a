"""A tap made before the last one is answered, as on a slow network, still shows its result."""

import pytest
from playwright.sync_api import expect

from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from rpgsite.tests.browser.test_shopping import says

# In one go, so that no reply can come between them.
TAP_ALL = "buttons => buttons.forEach(button => button.click())"


def tap_together(page, *buttons):
    page.evaluate(TAP_ALL, [button.element_handle() for button in buttons])


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


@pytest.fixture
def sheet(page, sign_in, owner):
    items = [Gear(type="dagger", name="Kris"), Gear(type="buckler", name="Targe")]
    sign_in(page, owner)
    page.goto(CharacterFactory(owner=owner, items=items).get_absolute_url())
    return page


def test_the_second_reply_shows_though_the_first_replaced_its_button(sheet):
    rows = [sheet.locator("#pack-items li", has_text=name) for name in ("Kris", "Targe")]
    tap_together(sheet, *(button(row, "Equip") for row in rows))
    says(sheet, "Targe")
    for name in ("Kris", "Targe"):
        expect(sheet.locator("#equipped")).to_contain_text(name)
    expect(sheet.locator("body > [hidden]")).to_have_count(0)


def test_a_second_tap_that_puts_a_number_back_shows_it(sheet):
    health = sheet.locator("#panel-health")
    whole = health.get_attribute("data-digest")
    sheet.locator("#hp-amount").fill("1")
    tap_together(sheet, button(health, "Damage"), button(health, "Rest"))
    says(sheet, "Rested")
    expect(health).to_have_attribute("data-digest", whole)


def test_two_characters_deleted_together_both_leave_the_list(page, sign_in, owner):
    for name in ("Ann", "Bo", "Cy"):
        CharacterFactory(owner=owner, name=name)
    sign_in(page, owner)
    page.goto("/characters/")
    cards = page.locator("#roster .cards > li")
    tap_together(
        page, *(cards.filter(has_text=name).locator('[action*="/delete/"] button') for name in ("Ann", "Bo"))
    )
    expect(page.locator("#just-deleted")).to_have_text("Deleted Bo.")
    expect(cards).to_have_count(1)


def test_a_search_typed_while_a_tap_is_answered_finds_what_was_typed_last(sheet):
    sheet.evaluate(
        """() => {
            const search = document.querySelector('[hx-target="#found"]');
            document.getElementById("rest").click();
            for (const typed of ["swim", "climb"]) {
                search.querySelector("[name=q]").value = typed;
                search.requestSubmit();
            }
        }"""
    )
    says(sheet, "Rested")
    expect(sheet.locator("#found")).to_contain_text("Climb")
    expect(sheet.locator(".masthead")).to_have_count(1)
