"""After a fight: the loot is identified, sold and shared out in a few taps."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.parties.tests.table import stock
from inventory.goods.unidentified import conceal
from inventory.tests.holders import gear
from rpgsite.tests.browser.test_party import row, shows
from rpgsite.tests.browser.test_shopping import PHONE, follow, press, says


def fits_and_passes_axe(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.slow
def test_a_player_on_a_phone_wants_takes_and_wields_a_sword_that_the_game_master_reveals(
    page, new_context, sign_in, party, ann, bo, book
):
    sword = conceal(gear("longsword", enhancement=1, abilities=["flaming"]), book.catalogue)
    stock(party, sword, gear("greataxe", quantity=6), gear("backpack"), gear("scale-mail"), gp=40)
    master, player = page, new_context(viewport=PHONE).new_page()
    master.set_viewport_size(PHONE)
    for browser, user in ((master, party.game_master), (player, ann.owner)):
        sign_in(browser, user)
        browser.goto(f"{party.get_absolute_url()}?tab=loot")
    press(row(player, "#pack-items", "Greataxe"), "Want")
    shows(master, "#pack-items", "Wanted by Ann")
    fits_and_passes_axe(player)

    follow(master, "Tick many")
    master.get_by_label("Tick all").check()
    shows(master, "#many-total", "3 ticked: worth 52 gp, sells for 26 gp.")
    press(master, "Sell and split")
    shows(master, "#many-question", "Not sold: Fine longsword (unidentified).")
    fits_and_passes_axe(master)
    master.get_by_role("checkbox", name="Backpack").uncheck()
    expect(master.get_by_role("button", name="Yes, sell")).to_be_hidden()

    press(row(player, "#pack-items", "Fine longsword"), "Take")
    says(player, "Ann took Fine longsword.")
    player.goto(f"{ann.get_absolute_url()}#pack")
    press(row(player, "#pack-items", "Fine longsword"), "Equip")
    shows(player, "#equipped", "Attack +6, 1d8+5")
    press(player, "Identify")
    says(player, "or the game master")
    master.goto(f"{party.get_absolute_url()}takings/")
    shows(master, "table", "8,315 gp")
    fits_and_passes_axe(master)
    master.goto(f"{ann.get_absolute_url()}#pack")
    press(master, "Reveal")
    shows(player, "#equipped", "+1 flaming longsword")
