"""The sheet laid out for a turn: tabs on a phone, and columns on a wide screen."""

import pytest
from playwright.sync_api import expect

from characters.tests.factories import CharacterFactory
from characters.tests.pictures import picture

PHONE = {"width": 390, "height": 844}


def tab(page, name):
    return page.get_by_role("navigation", name="Parts of the sheet").get_by_role("link", name=name)


@pytest.fixture
def phone(page, sign_in, owner):
    sign_in(page, owner)
    page.set_viewport_size(PHONE)
    page.goto(CharacterFactory(owner=owner).get_absolute_url())
    return page


def test_a_tab_has_an_address_that_back_and_reload_keep(phone):
    for panel in ("#health", "#skills", "#pack", "#about"):
        expect(phone.locator(panel)).to_be_visible()
    tab(phone, "Skills").click()
    tab(phone, "Gear").click()
    expect(phone.locator("#skills")).to_be_hidden()
    phone.reload()
    expect(tab(phone, "Gear")).to_have_attribute("aria-current", "page")
    expect(phone.locator("#health")).to_be_hidden()
    phone.go_back()
    expect(phone.locator("#skills")).to_be_visible()
    expect(phone.locator("#pack")).to_be_hidden()
    phone.emulate_media(media="print")
    expect(phone.locator("#pack")).to_be_visible()


def test_the_bar_stays_in_view_keeps_up_and_leads_to_other_tabs(phone):
    tab(phone, "Gear").click()
    phone.locator("#gear li", has_text="Scale mail").get_by_role("button", name="Unequip").click()
    expect(phone.locator("#panel-bar")).to_contain_text("AC 12")
    phone.locator("#purse").scroll_into_view_if_needed()
    expect(phone.locator("#panel-bar")).to_be_in_viewport(ratio=1)
    phone.locator(".bar-hp").click()
    expect(phone.locator("#hp-damage")).to_be_in_viewport()
    assert phone.url.endswith("?tab=fight")


def test_without_javascript_every_address_holds_the_whole_sheet(new_context, sign_in, owner):
    page = new_context(java_script_enabled=False, viewport=PHONE).new_page()
    sign_in(page, owner)
    page.goto(CharacterFactory(owner=owner).get_absolute_url())
    tab(page, "Gear").click()
    expect(page.locator("#equipped")).to_be_in_viewport()
    expect(page.locator("#health")).to_be_visible()


def test_a_level_20_wizard_has_a_turn_on_the_first_screen(page):
    page.goto("/")
    page.get_by_label("Name", exact=True).fill("Ilsabet")
    for choice in ("female", "elf", "wizard"):
        page.locator(f'input[value="{choice}"]').check()
    page.get_by_label("Level", exact=True).fill("20")
    page.locator('input[value="pc"]').check()
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Seed").fill("1")
    page.get_by_role("button", name="Create character").click()
    turn = [page.locator("#hp-damage"), page.locator("#attacks .stat:visible").nth(2), tab(page, "Spells")]
    page.set_viewport_size(PHONE)
    for needed in turn:
        expect(needed).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 800})
    for needed in (*turn, *map(page.locator, ("#next-round", "#armor", "#saves", ".tier h3 >> nth=0"))):
        expect(needed).to_be_in_viewport(ratio=1)


def test_a_search_leads_to_a_skill_pins_it_and_switches_a_condition_on(phone):
    box, found = phone.get_by_label("Search the sheet"), phone.locator("#found")
    tab(phone, "Fight").click()
    box.fill("clim")
    found.get_by_role("button", name="Pin Climb to Fight").click()
    expect(found.get_by_role("button", name="Unpin Climb")).to_be_visible()
    found.get_by_role("link", name="Climb Skill").click()
    expect(phone.locator("#skill-climb")).to_be_in_viewport()
    expect(found).to_be_hidden()
    phone.go_back()
    phone.locator("#pins").get_by_role("button", name="Roll Climb").click()
    expect(phone.locator("#log li").first).to_contain_text("d20")
    box.fill("shaken")
    found.get_by_role("button", name="Switch on Shaken").click()
    expect(phone.locator("#panel-bar")).to_contain_text("Shaken")
    expect(found).to_be_hidden()


def test_a_portrait_is_uploaded_and_removed_in_place(phone):
    tab(phone, "About").click()
    file = {"name": "me.png", "mimeType": "image/png", "buffer": picture()}
    phone.get_by_label("Picture to upload").set_input_files(file)
    phone.get_by_role("button", name="Upload", exact=True).click()
    expect(phone.get_by_alt_text("Portrait of Brunna")).to_have_js_property("naturalWidth", 60)
    phone.get_by_role("button", name="Remove portrait").click()
    expect(phone.locator(".sheet img")).to_have_count(0)
