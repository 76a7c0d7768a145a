"""The pack and purse on a character's sheet."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.tests.factories import CharacterFactory
from inventory.services.whole import loadout_of


@pytest.fixture
def character(transactional_db, owner):
    return CharacterFactory(owner=owner)


@pytest.fixture
def sheet(page, sign_in, character):
    """The open sheet, which must never load again."""
    sign_in(page, character.owner)
    page.goto(character.get_absolute_url())
    page.evaluate("window.neverReloaded = true")
    yield page
    assert page.evaluate("window.neverReloaded")


def said(page):
    return expect(page.locator("#messages"))


def row(page, name):
    return page.locator("#pack-items li, #equipped li").filter(
        has=page.get_by_role("link", name=name, exact=True)
    )


def create(page, kind, name, value):
    form = page.locator("#create-item")
    form.get_by_label("Kind").select_option(label=kind)
    form.get_by_label("Name").fill(name)
    form.get_by_label("Attack or defense value").fill(str(value))
    form.get_by_role("button", name="Create").click()


@pytest.mark.slow
def test_two_helmets_are_created_swapped_broken_and_repaired_in_place(sheet):
    sheet.locator("#create-item > summary").click()
    for name, defense in (("Cap", 1), ("Casque", 3)):
        create(sheet, "Helmet", name, defense)
        expect(row(sheet, name)).to_contain_text(f"Defense {defense}")
        expect(sheet.locator("#create-name")).to_be_empty()
    row(sheet, "Cap").get_by_role("button", name="Equip", exact=True).click()
    said(sheet).to_contain_text("AC 16 → 17")
    row(sheet, "Casque").get_by_role("button", name="Equip", exact=True).click()
    said(sheet).to_contain_text("Cap went to the pack. AC 17 → 19")
    expect(row(sheet, "Casque").get_by_role("button", name="Unequip", exact=True)).to_be_focused()

    sheet.locator("#equipped").get_by_role("link", name="Scale mail").click()
    sheet.get_by_label("Hp lost").fill("20")
    sheet.locator("#item-details").get_by_role("button", name="Damage").click()
    said(sheet).to_contain_text("AC 19 → 15")
    sheet.locator("#pack #item-details").get_by_role("button", name="Repair for 12 gp 5 sp").click()
    expect(sheet.locator("#purse")).to_contain_text("87 gp 5 sp")


def test_a_refusal_keeps_what_was_typed_and_its_remedy_takes_one_click(sheet):
    sheet.locator("#create-item > summary").click()
    create(sheet, "Weapon", "longsword", 2)
    said(sheet).to_contain_text("already has an item called Longsword")
    expect(sheet.locator("#create-name")).to_have_value("longsword")
    sheet.get_by_role("button", name="Use the name longsword 2").click()
    expect(row(sheet, "longsword 2")).to_contain_text("Attack value 2")


def test_a_double_click_acts_once_and_a_later_click_acts_again(sheet):
    sheet.locator("#add-loot > summary").click()
    sheet.get_by_label("Search the catalogue").fill("potion cure light")
    add = sheet.locator("#loot-results").get_by_role("button", name="Add").first
    add.click()
    said(sheet).to_contain_text("Added Potion of cure light wounds.")
    # The second half of a double click, arriving after the reply.
    add.hover()
    sheet.mouse.down(click_count=2)
    sheet.mouse.up(click_count=2)
    add.click()
    said(sheet).to_contain_text("×2")
    sheet.get_by_role("button", name="Undo").click()
    said(sheet).to_contain_text("Undone")
    expect(row(sheet, "Potion of cure light wounds")).not_to_contain_text("×")


def test_a_search_narrows_the_pack_as_it_is_typed_and_outlasts_an_action(sheet):
    sheet.get_by_label("Find by name").press_sequentially("SCALE")
    expect(sheet.locator("#pack-items")).to_contain_text("Equipped: Scale mail.")
    row(sheet, "Scale mail").get_by_role("button", name="Unequip").click()
    expect(sheet.locator("#pack-items .item-name")).to_have_text(["Scale mail"])


def test_it_all_works_without_javascript(new_context, sign_in, character):
    page = new_context(java_script_enabled=False).new_page()
    sign_in(page, character.owner)
    page.goto(character.get_absolute_url())
    row(page, "Breastplate").get_by_role("button", name="Equip").click()
    said(page).to_contain_text("Equipped Breastplate")
    page.locator("#pack").get_by_role("link", name="Scale mail").click()
    page.get_by_role("button", name="Remove").click()
    page.get_by_role("button", name="Yes, remove it").click()
    said(page).to_contain_text("Removed Scale mail.")
    assert [item.name for item in loadout_of(character.inventory).items] == ["Longsword", "Breastplate"]


@pytest.mark.slow
@pytest.mark.accessibility
def test_the_inventorys_own_pages_pass_axe(page, sign_in, character):
    sign_in(page, character.owner)
    item = character.inventory.items.first()
    for path in ("list/", "history/", "loot/?q=sword", "loot/?type=longsword", f"items/{item.pk}/"):
        page.goto(character.inventory.get_absolute_url() + path)
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
