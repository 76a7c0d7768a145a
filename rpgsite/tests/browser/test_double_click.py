"""A double click on a button that makes something makes one."""

from playwright.sync_api import expect

from characters.tests.factories import CharacterFactory


def test_a_double_click_makes_one_copy(page, sign_in, owner):
    CharacterFactory(owner=owner)
    sign_in(page, owner)
    page.goto("/characters/")
    page.get_by_role("button", name="Duplicate").dblclick()
    expect(page.locator("#messages")).to_contain_text("Made a copy")
    page.wait_for_load_state("networkidle")
    assert owner.characters.count() == 2
