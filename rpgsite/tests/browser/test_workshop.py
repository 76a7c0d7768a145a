"""A wizard's time between adventures, on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.rules.spell_items import spell_item
from characters.workshop.tests.shop import make_character
from inventory.tests.holders import gear
from rpgsite.tests.browser.test_shopping import PHONE, follow, press, says


def check_page(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert page.locator(".workshop .tabs").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")
    found = Axe().run(page)
    assert not found.violations_count, found.generate_report()


@pytest.mark.slow
def test_a_wizard_upgrades_makes_copies_crafts_and_pays(page, sign_in, owner, book):
    ilse = make_character(
        gear("longsword", enhancement=1, slot="main-hand", hp=9),
        "spellbook-wizards",
        spell_item(book, "scroll", "web"),
        owner=owner,
        level=6,
        feats=["craft-wondrous-item", "craft-magic-arms-and-armor"],
        known=["resistance", "sleep", "fireball"],
        skills={"spellcraft": 8},
    )
    page.set_viewport_size(PHONE)
    sign_in(page, owner)
    page.goto(f"{ilse.get_absolute_url()}#pack")
    follow(page, "Workshop")
    follow(page, "+1 longsword")
    page.get_by_label("Enhancement").select_option("2")
    expect(page.locator("#results")).to_contain_text("3,000 gp, 240 XP and 6 days")
    check_page(page)
    page.get_by_role("button", name="Upgrade for 6,000 gp").dblclick()
    says(page, "Paid 6,000 gp to upgrade +1 longsword to +2 longsword.")

    follow(page, "Magic")
    check_page(page)
    page.get_by_role("searchbox").fill("resistance cloak")
    expect(page.locator("#results")).to_contain_text("2 of 5 possible")
    follow(page, "Cloak of resistance +2")
    check_page(page)
    press(page, "Add 160 XP and make it")
    says(page, "Made Cloak of resistance +2")
    expect(page.get_by_role("searchbox")).to_have_value("resistance cloak")
    press(page, "Undo")
    expect(page.locator(".means")).to_contain_text("14,000 gp")

    follow(page, "Spellbook")
    check_page(page)
    press(page, "Take 10")
    says(page, "Copied web")

    follow(page, "Craft")
    check_page(page)
    page.get_by_role("searchbox").fill("dagger")
    follow(page, "Dagger")
    page.get_by_label("Quantity").fill("3")
    expect(page.locator("#results")).to_contain_text("Dagger ×3")
    check_page(page)
    press(page, "Take 10: 4 days")
    says(page, "Crafted Dagger ×3 for 2 gp")

    follow(page, "Services")
    page.get_by_label("Spell", exact=True).fill("remove curse")
    press(page, "Show the price")
    check_page(page)
    press(page, "Pay 150 gp")
    expect(page.locator(".means")).to_contain_text("13,648 gp")
