"""After a fight: the loot is identified, sold and shared out in a few taps."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.fights.tests.table import Table, foe
from characters.parties.tests.table import names_in, purse_of, stock
from inventory.goods.unidentified import conceal
from inventory.models import Inventory
from inventory.tests.holders import gear
from rpgsite.tests.browser.test_party import row, shows
from rpgsite.tests.browser.test_shopping import PHONE, follow, press, says


def fits_and_passes_axe(page):
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


@pytest.mark.slow
def test_six_foes_are_looted_a_sword_identified_and_the_rest_sold_and_split_in_twelve_taps(
    page, sign_in, owner_client, party, ann, bo
):
    arms = [[gear("greataxe"), gear("scale-mail")] for _ in range(6)]
    arms[0].append(gear("longsword", enhancement=1))
    table = Table(owner_client, party)
    table.add(*(foe("Raider", hp=6, items=items) for items in arms))
    table.start()
    table.tick(",".join(name for name, row in table.rows.items() if row.is_foe), do="damage", points=30)
    sign_in(page, party.game_master)
    page.set_viewport_size(PHONE)
    page.add_init_script(
        "addEventListener('pointerdown', () => sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1)"
    )
    page.goto(table.url)

    follow(page, "End the fight")
    page.get_by_label("Magic arrives unidentified").check()
    press(page, "End the fight")
    follow(page, "Party: Grey Company")
    follow(page, "Loot")
    press(row(page, "#pack-items", "Fine longsword"), "Reveal")
    says(page, "Fine longsword turns out to be +1 longsword.")
    press(row(page, "#pack-items", "+1 longsword"), "Give")
    says(page, "Gave +1 longsword to Ann.")
    follow(page, "Sell the loot")
    press(page, "Sell and split")
    # Six greataxes at 20 gp and six suits of scale mail at 50 gp fetch half, and each foe had 7 gp.
    shows(page, "#many-question", "Sell 2 items for 210 gp and split that, with the stash’s 42 gp,")
    press(page, "Yes, sell")
    says(page, "126 gp each to Ann and Bo")
    assert 0 < int(page.evaluate("sessionStorage.taps")) <= 12
    assert not names_in(party.stash) and purse_of(bo.inventory_id).total_cp == 226_00

    Inventory.objects.filter(pk=ann.inventory_id).update(pp=600)
    sign_in(page, ann.owner)
    page.goto(f"{ann.get_absolute_url()}#pack")
    follow(page.locator("#pack-items"), "+1 longsword")
    follow(page, "Upgrade")
    page.get_by_label("Enhancement").select_option("2")
    press(page, "Upgrade for 6,000 gp")  # from 2,000 gp of magic to 8,000 gp
    says(page, "+2 longsword")
    assert purse_of(ann.inventory_id).total_cp == 226_00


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
