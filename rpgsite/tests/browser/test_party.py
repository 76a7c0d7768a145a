"""A game master and two players, each in a browser of their own."""

from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import TreasureResult
from characters.parties import loot, membership
from characters.parties.panels import TABS
from characters.parties.tests.table import seat_in, stock
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from inventory.models import MerchantKind
from inventory.services.action import act
from inventory.services.moving import add
from rpgsite.tests.browser.test_sheet import page_loads
from rpgsite.tests.browser.test_shopping import PHONE, follow, press, says

SOON = 15_000


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=SOON)


def row(page, selector, text):
    return page.locator(f"{selector} li").filter(has_text=text)


def load_the_dice():
    """A level 1 hoard is 1,001 cp and a greatsword, and the armorer sells only food."""
    TreasureResult.objects.filter(table__level=1).delete()
    TreasureResult.objects.create(
        key="coins", name="Coins", table_id="level-01-coins", amount="1001", coin="cp"
    )
    TreasureResult.objects.create(key="sword", name="Sword", table_id="level-01-items", item_id="greatsword")
    MerchantKind.objects.filter(pk="armorer").update(sells=["food"])


@pytest.fixture
def party(owner):
    return membership.start(owner, "Grey Company")


@pytest.mark.slow
def test_three_browsers_from_invitation_to_trade_without_a_reload(page, new_context, sign_in):
    load_the_dice()
    master, ann, bo = page, new_context(viewport=PHONE).new_page(), new_context().new_page()
    master.goto("/parties/")
    master.get_by_label("Name").fill("Grey Company")
    press(master, "Start the party")
    invitation = master.locator("a[href*='/join/']").get_attribute("href")
    loads = [page_loads(master)]

    for player, name in ((ann, "Ann"), (bo, "Bo")):
        sign_in(player, CharacterFactory(name=name).owner)
        player.goto(invitation)
        press(player, "Join")
        shows(player, "#overview", name)
        player.wait_for_load_state()
        loads.append(page_loads(player))
    for watcher in (master, ann):
        shows(watcher, "#overview", "Bo")

    for each in (master, ann, bo):
        follow(each, "Loot")
    press(master, "Roll a hoard")
    shows(master, "#hoard-preview", "Greatsword")
    press(master, "Drop in the stash")
    for player in (ann, bo):
        shows(player, "#purse", "1,001 cp")
    press(row(ann, "#pack-items", "Greatsword"), "Take")
    shows(bo, "#ledger", "Ann took Greatsword.")
    expect(bo.locator("#pack-items")).not_to_contain_text("Greatsword")

    press(bo, "Split coins evenly")
    shows(ann, "#market-status", "105 gp")
    shows(master, "#purse", "1 cp in all")

    for each in (master, ann):
        follow(each, "Shops")
    master.locator("#open-kind").select_option("armorer")
    press(master, "Roll and open")
    ann.locator("#merchants").get_by_role("link", name="Shop at").click()
    before = row(master, "#overview", "Ann").locator(".member-means").text_content()
    ann.locator("#market").get_by_role("button", name="Buy", exact=True).first.click()
    says(ann, "Bought")
    expect(ann.locator("#market-status")).not_to_contain_text("105 gp")
    expect(ann.locator("#pack-title")).to_have_text("Grey Company’s stash")

    follow(bo, "Members")
    follow(ann, "Notes")
    follow(bo, "Trade with Ann")
    bo.get_by_label("Item 1 from Ann", exact=True).select_option(label="Greatsword · 50 gp")
    bo.get_by_label("Coins from Bo").fill("40")
    shows(bo, "#market-results", "10 gp")
    press(bo, "Make the offer")
    shows(ann, "#messages", "Bo offered 40 gp for Greatsword.")
    follow(ann, "See the offer")
    expect(ann.get_by_role("heading", name="Offer from Bo")).to_be_in_viewport()
    shows(ann, "#market-status .offer", "10 gp")
    press(ann, "Accept")
    shows(bo, "#messages", "Traded 40 gp to Ann for Greatsword.")
    shows(bo, "#market-status", "Bo has 65 gp")
    expect(row(master, "#overview", "Bo")).to_contain_text("380 gp", timeout=SOON)
    assert row(master, "#overview", "Ann").locator(".member-means").text_content() != before
    assert loads == [[], [], []]


@pytest.mark.slow
def test_a_change_by_others_leaves_forms_in_use_as_they_are(page, sign_in, party):
    ann, bo = (seat_in(party, CharacterFactory(name=name)) for name in ("Ann", "Bo"))
    stock(party, Gear(type="torch", name="Torch", quantity=9))
    sign_in(page, ann.owner)
    page.goto(party.get_absolute_url())
    follow(page, "Trade with Bo")
    page.get_by_label("Coins from Ann").fill("12")
    shows(page, "#market-results", "12 gp")
    follow(page, "Loot")
    page.get_by_label("Item to put in").select_option(index=1)
    page.get_by_label("Coins to put in or take").fill("3 gp")
    count = row(page, "#pack-items", "Torch").get_by_label("How many")
    count.press_sequentially("2")

    stock(party, Gear(type="dagger", name="Dagger"), Gear(type="torch", name="Torch"), gp=8)
    shows(page, "#pack-items", "×10")
    shows(page, "#share", "4 gp each")
    expect(count).to_be_focused()
    expect(page.get_by_label("Item to put in").locator("option:checked")).to_contain_text("Breastplate")
    expect(page.get_by_label("Coins to put in or take")).to_have_value("3 gp")
    page.keyboard.press("Enter")
    says(page, "Ann took Torch ×2.")

    follow(page, "Shops")
    page.get_by_label("Coins from Ann").focus()
    page.keyboard.press("End")
    act(
        bo.owner,
        [(bo.inventory_id, "manage")],
        lambda pack: pack.say(add(pack, Gear(type="flail", name="Flail")).name),
    )
    shows(page, "#get-1", "Flail")
    page.keyboard.type("3")
    expect(page.get_by_label("Coins from Ann")).to_have_value("123")


@pytest.mark.slow
def test_an_award_appears_on_the_sheet_and_a_removed_player_is_told(
    page, new_context, sign_in, party, browser_errors
):
    ann = seat_in(party, CharacterFactory(name="Ann"))
    master = new_context().new_page()
    sign_in(master, party.game_master)
    sign_in(page, ann.owner)
    master.goto(party.get_absolute_url())
    page.goto(ann.get_absolute_url())
    master.get_by_label("XP", exact=True).fill("750")
    press(master, "Award XP")
    shows(page, "#about", "750")

    follow(page, "Party: Grey Company")
    master.locator("#seats > summary").click()
    press(master, "Remove Ann")
    shows(page, "#messages", "you are out of the party")
    assert all("404" in error for error in browser_errors)
    browser_errors.clear()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.slow
@pytest.mark.accessibility
def test_the_party_pages_fit_a_phone_and_pass_axe(new_context, sign_in, party, scheme):
    ann = seat_in(party, CharacterFactory(name="Ann"))
    CharacterFactory(owner=ann.owner)
    stock(party, Gear(type="torch", name="Torch", quantity=9), gp=5)
    loot.new_hoard(party, 12, Random(5))
    page, address = new_context(viewport=PHONE, color_scheme=scheme).new_page(), party.get_absolute_url()
    for user, visited in [
        *((party.game_master, f"{address}?tab={tab}") for tab in TABS),
        *((ann.owner, each) for each in (address, party.invitation_url, "/parties/")),
    ]:
        sign_in(page, user)
        page.goto(visited)
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
