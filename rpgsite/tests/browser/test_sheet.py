"""Creating a character and using its sheet: by mouse, by keyboard, and without JavaScript."""

import pytest
from playwright.sync_api import expect

from characters.rules.build import Prepared, SpellPicks
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear


def total(scope, label):
    return scope.locator(f'.stat[aria-label="{label}"] > b')


def button(page, action, item):
    return page.locator("#gear li", has_text=item).get_by_role("button", name=action, exact=True)


def fill_in(page, level):
    page.goto("/")
    page.get_by_label("Name", exact=True).fill("Brunna")
    for choice in ("female", "dwarf", "fighter"):
        page.locator(f'input[value="{choice}"]').check()
    page.get_by_label("Level", exact=True).fill(level)


def page_loads(page):
    """The loads after the present one, which has to finish first."""
    page.wait_for_load_state()
    loads = []
    page.on("domcontentloaded", lambda _: loads.append(page.url))
    return loads


@pytest.fixture
def fighter_page(page, sign_in, owner):
    sign_in(page, owner)
    page.goto(CharacterFactory(owner=owner).get_absolute_url())
    return page


def test_a_new_character_takes_off_its_armor_and_puts_it_on_again_without_a_page_load(page):
    fill_in(page, "3")
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Seed").fill("1")
    page.get_by_role("button", name="Create character").click()
    armored = total(page, "Armor Class").inner_text()
    items = page.request.get(f"{page.url}export.json").json()["items"]
    armor = next(item["name"] for item in items if item["slot"] == "chestpiece")
    loads = page_loads(page)
    button(page, "Unequip", armor).click()
    expect(total(page, "Armor Class")).not_to_have_text(armored)
    button(page, "Equip", armor).click()
    expect(total(page, "Armor Class")).to_have_text(armored)
    assert not loads


def test_taking_off_a_headband_of_intellect_lowers_slots_and_dcs_in_place(page, sign_in, owner):
    wizard = CharacterFactory(
        owner=owner,
        classes=["wizard"] * 3,
        scores={"str": 10, "dex": 10, "con": 10, "int": 16, "wis": 10, "cha": 10},
        items=[Gear(type="headband-of-intellect-4", name="Headband", slot="helmet")],
        spells={"wizard": SpellPicks(known=["sleep"], prepared=[Prepared("sleep")])},
    )
    sign_in(page, owner)
    page.goto(wizard.get_absolute_url())
    loads = page_loads(page)
    expect(total(page, "Spells a day")).to_have_text(["4", "4", "2"])
    expect(total(page, "Save DC")).to_have_text(["15", "16", "17"])
    page.locator("summary", has_text="Sleep").first.click()
    expect(page.get_by_text("Will negates")).to_be_visible()
    button(page, "Unequip", "Headband").click()
    expect(total(page, "Spells a day")).to_have_text(["4", "3", "2"])
    expect(total(page, "Save DC")).to_have_text(["13", "14", "15"])
    expect(page.get_by_text("Will negates")).to_be_visible()
    assert not loads


def test_equipping_by_keyboard_keeps_the_focus_and_says_what_happened(fighter_page):
    page = fighter_page
    button(page, "Equip", "Breastplate").press("Enter")
    expect(page.locator("#messages")).to_contain_text("AC 16 → 17.")
    expect(page.locator("#messages .message")).to_be_in_viewport()
    expect(button(page, "Unequip", "Breastplate")).to_be_focused()


def test_the_gear_stays_where_it_is_on_the_screen_when_panels_above_it_change(fighter_page):
    page = fighter_page
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_role("link", name="Gear", exact=True).click()
    top = page.locator("#gear").bounding_box()["y"]
    button(page, "Unequip", "Scale mail").click()
    expect(total(page, "Armor Class")).to_have_text("12")
    assert page.locator("#gear").bounding_box()["y"] == pytest.approx(top, abs=1)


def test_tabbing_to_a_number_shows_its_parts_and_escape_hides_them(fighter_page):
    page = fighter_page
    parts = page.locator('.stat[aria-label="Touch AC"] .parts')
    page.locator('.stat[aria-label="Armor Class"]').focus()
    expect(parts).to_be_hidden()
    page.keyboard.press("Tab")
    expect(parts).to_contain_text("Dexterity")
    expect(parts).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(parts).to_be_hidden()


def test_without_javascript_a_phone_creates_reads_parts_and_unequips(new_context):
    page = new_context(java_script_enabled=False, viewport={"width": 390, "height": 800}).new_page()
    fill_in(page, "5")
    page.locator('input[value="npc"]').check()
    page.get_by_label("Name", exact=True).press("Enter")
    total(page, "Will").click()
    expect(page.locator('.stat[aria-label="Will"] .parts')).to_be_in_viewport(ratio=1)
    assert page.request.get(f"{page.url}export.json").json()["budget_cp"] == 430_000
    page.get_by_role("button", name="Unequip").first.click()
    expect(page.locator("#messages")).to_contain_text("Unequipped")


def test_above_level_1_the_form_shows_about_how_much_each_wealth_gives(page):
    fill_in(page, "1")
    by_class = page.locator('[data-wealth="class"]')
    expect(by_class).to_be_hidden()
    page.get_by_label("Level", exact=True).fill("10")
    expect(by_class).to_be_visible()
    expect(page.locator("[data-wealth]")).to_have_text(["8,250 gp", "16,000 gp", "49,000 gp"])


def test_surprise_me_fills_in_the_form(page):
    page.goto("/")
    page.get_by_role("button", name="Surprise me").click()
    expect(page.get_by_label("Name", exact=True)).not_to_be_empty()
    page.get_by_role("button", name="Create character").click()
    expect(total(page, "Armor Class")).to_be_visible()


def test_a_lost_connection_or_an_expired_session_is_reported(fighter_page, browser_errors):
    page = fighter_page
    page.context.set_offline(True)
    button(page, "Equip", "Breastplate").click()
    expect(page.locator("#messages")).to_contain_text("could not be reached")
    page.context.set_offline(False)
    page.context.clear_cookies()
    button(page, "Equip", "Breastplate").click()
    expect(page.locator("#messages")).to_contain_text("expired")
    browser_errors.clear()


def test_the_list_searches_deletes_and_undoes_in_place(fighter_page, owner):
    page = fighter_page
    CharacterFactory(owner=owner, name="Zoë")
    page.get_by_role("link", name="Done").click()
    names = page.locator(".cards h2")
    expect(names).to_have_text(["Zoë", "Brunna"])
    loads = page_loads(page)
    page.get_by_role("searchbox").fill("brun")
    expect(names).to_have_text(["Brunna"])
    page.get_by_role("button", name="Delete").click()
    expect(names).to_have_count(0)
    page.get_by_role("button", name="Undo").click()
    expect(names).to_have_text(["Brunna"])
    expect(page.locator("#messages")).to_contain_text("Brunna is back.")
    assert not loads


@pytest.mark.parametrize("javascript", [True, False])
def test_a_weapon_in_the_pack_is_drawn_from_the_attack_table(new_context, sign_in, owner, javascript):
    page = new_context(java_script_enabled=javascript).new_page()
    sign_in(page, owner)
    weapons = [Gear(type="longsword", name="Longsword", slot="main-hand"), Gear(type="dagger", name="Dagger")]
    page.goto(CharacterFactory(owner=owner, items=weapons).get_absolute_url())
    for name in ("Dagger", "Longsword", "Dagger"):
        page.get_by_role("button", name=f"Draw {name}").click()
        expect(page.locator("#messages")).to_contain_text(f"Equipped {name};")
