"""From a sentence to loot in the stash."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.parties import membership


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
@pytest.mark.slow
def test_a_game_master_rerolls_keeps_and_loots(new_context, sign_in, owner, scheme, width):
    def check_page():
        assert page.evaluate("document.documentElement.scrollWidth") == width
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()

    page = new_context(color_scheme=scheme, viewport={"width": width, "height": 800}).new_page()
    sign_in(page, owner)
    page.goto(membership.start(owner, "Grey Company").get_absolute_url())
    page.get_by_role("link", name="NPCs", exact=True).click()
    page.get_by_role("link", name="Generate NPCs").click()
    page.get_by_label("Who do you need?").fill("3 dwarf fighters, level 2")
    check_page()
    page.keyboard.press("Enter")

    names = page.locator(".npc-cards h3 bdi")
    page.locator("#npc-1 input").check()
    before = names.all_inner_texts()
    for place in (2, 3):
        page.locator(f"#reroll-{place}").click()
        expect(names.nth(place - 1)).not_to_have_text(before[place - 1])
    expect(page.locator("#reroll-3")).to_be_focused()
    after = names.all_inner_texts()
    check_page()
    page.reload()
    expect(names).to_have_text([before[0], *after[1:]])

    page.locator("#npc-3 input").check()
    page.get_by_role("button", name="Keep ticked").click()
    expect(page.locator("#npcs h3")).to_have_text([after[0], after[2]])
    page.get_by_role("button", name=f"Loot {after[2]}").click()
    expect(page.locator("#npcs li").last).to_contain_text("Looted")
    expect(page.locator("#pack")).to_contain_text("Backpack")
    check_page()
