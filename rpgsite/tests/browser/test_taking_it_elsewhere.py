import re

import pytest
from playwright.sync_api import expect

from characters.generator.generate import generate
from characters.generator.request import Request
from characters.storage import database
from characters.tests.factories import CharacterFactory


def page_count(pdf):
    return len(re.findall(rb"/Type /Page\b", pdf))


def test_one_click_copies_the_stat_block_and_an_export_imports(page, sign_in, owner):
    character = CharacterFactory(owner=owner)
    sign_in(page, owner)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{character.get_absolute_url()}stat-block/")
    for button, start in (
        ("Copy as plain text", "Brunna\nFemale human"),
        ("Copy as Markdown", "### Brunna\n"),
    ):
        page.get_by_role("button", name=button).click()
        expect(page.locator("#messages")).to_contain_text("Copied")
        assert page.evaluate("navigator.clipboard.readText()").startswith(start)

    exported = page.request.get(f"{character.get_absolute_url()}export.json").body()
    page.goto("/characters/")
    page.get_by_role("link", name="Import").click()
    file = {"name": "brunna.json", "mimeType": "application/json", "buffer": exported}
    page.get_by_label("Character file").set_input_files(file)
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#messages")).to_contain_text("Imported Brunna.")


@pytest.mark.parametrize(("character_class", "pages"), [("fighter", 1), ("sorcerer", 2)])
def test_a_new_character_prints_on_one_page_and_its_spells_on_another(
    page, sign_in, owner, book, character_class, pages
):
    data = generate(book, Request(race="half-orc", character_class=character_class, level=1, seed=1))
    sign_in(page, owner)
    address = database.save_new(owner, data).get_absolute_url()
    page.goto(f"{address}print/")
    assert [page_count(page.pdf(format=size)) for size in ("A4", "Letter")] == [pages, pages]


def test_the_sheet_itself_prints_its_spells_and_no_buttons(page, sign_in, owner, book):
    data = generate(book, Request(character_class="wizard", level=1, seed=1))
    sign_in(page, owner)
    page.goto(database.save_new(owner, data).get_absolute_url())
    page.emulate_media(media="print")
    spell = book.spells[data.build.spells["wizard"].prepared[0].spell]
    expect(page.locator("#panel-spells").get_by_text(spell.name).first).to_be_visible()
    expect(page.locator("#tab-spells")).to_have_css("break-before", "page")
    expect(page.locator("button:not(.stat):visible")).to_have_count(0)


def test_the_reference_narrows_as_you_type(page):
    page.goto("/reference/spells/")
    page.get_by_label("Search spells").press_sequentially("fireball")
    expect(page.locator(".found a").first).to_have_text("Fireball")
    expect(page.get_by_label("Search spells")).to_be_focused()
