"""Buying, wearing out and trading on the sheet, with and without JavaScript."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from rpgsite.tests.browser.test_sheet import button, page_loads, total

PHONE = {"width": 390, "height": 800}


@pytest.fixture
def brunna(owner):
    CharacterFactory(
        owner=owner, name="Osk", items=[Gear(type="dagger", name="Dagger"), Gear(type="flail", name="Flail")]
    )
    return CharacterFactory(owner=owner)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).click()


def says(page, text):
    expect(page.locator("#messages")).to_contain_text(text)


def create_helmet(page, name, defense):
    form = page.locator("#create-item")
    form.locator("#create-type").select_option("custom-helmet")
    form.get_by_label("Name").fill(name)
    form.locator('[name="value"]').fill(defense)
    press(form, "Create")
    says(page, f"Created {name}.")


@pytest.mark.slow
def test_two_helmets_then_an_item_bought_broken_repaired_and_traded_without_a_page_load(
    page, sign_in, brunna
):
    sign_in(page, brunna.owner)
    page.goto(brunna.get_absolute_url())
    loads, pack, market = page_loads(page), page.locator("#pack-items"), page.locator("#market")

    page.locator("#create-item > summary").click()
    create_helmet(page, "Iron pot", "1")
    create_helmet(page, "Horned helm", "3")
    button(page, "Equip", "Iron pot").click()
    expect(total(page, "Total defense")).to_have_text("5")
    button(page, "Equip", "Horned helm").click()
    says(page, "Iron pot went to the pack")
    expect(total(page, "Total defense")).to_have_text("7")
    expect(pack).to_contain_text("Iron pot")
    expect(pack).not_to_contain_text("Horned helm")

    follow(page.locator("#pack"), "Store")
    market.get_by_label("Search the store").fill("battleaxe")
    expect(market.locator("#ware-1")).to_have_text("Battleaxe")
    press(market.locator(".wares li").first, "Buy")
    says(page, "Bought Battleaxe for 10 gp.")
    expect(market).to_contain_text("Brunna has 90 gp in coin")

    follow(pack, "Battleaxe")
    pack.locator("#item-damage").fill("99")
    press(pack, "Damage")
    says(page, "Battleaxe took 99 damage and broke.")
    press(pack, "Repair for 2 gp 5 sp")
    says(page, "Repaired Battleaxe for 2 gp 5 sp.")

    follow(pack, "Trade or hand over")
    follow(market, "Osk")
    press(market, "Ask for the closest match")
    expect(market.locator("#market-status")).to_contain_text("Brunna would be 2 gp behind")
    press(market, "Accept")
    says(page, "Traded Battleaxe to Osk for Flail.")
    expect(pack).to_contain_text("Flail")
    expect(pack).not_to_contain_text("Battleaxe")
    assert not loads and page.url.endswith(brunna.get_absolute_url())


@pytest.mark.slow
def test_an_order_is_priced_and_tried_on_as_it_is_chosen(page, sign_in, owner):
    sign_in(page, owner)
    page.set_viewport_size(PHONE)
    page.goto(CharacterFactory(owner=owner, gp=1500).get_absolute_url())
    market = page.locator("#market")
    follow(market, "Store")
    market.get_by_label("Search the store").fill("chain shirt")
    expect(market.locator("#ware-1")).to_have_text("Chain shirt")
    follow(market, "Chain shirt")
    market.get_by_label("Enhancement").select_option("1")
    expect(market.get_by_role("row", name="AC 16 17", exact=True)).to_be_visible()
    assert not Axe().run(page, context="#market").response["violations"]
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    press(market, "Buy for 1,250 gp")
    says(page, "Bought +1 chain shirt for 1,250 gp.")


def test_a_merchant_is_rolled_and_sold_to_in_place(page, sign_in, brunna):
    sign_in(page, brunna.owner)
    page.goto(brunna.get_absolute_url())
    loads, market = page_loads(page), page.locator("#market")
    follow(market, "Merchants")
    market.get_by_label("Settlement").select_option("town")
    press(market, "Roll a merchant")
    expect(market).to_contain_text("in stock")
    assert not Axe().run(page, context="#market").response["violations"]
    follow(market, "Sell here")
    press(market.locator(".wares li", has_text="Breastplate"), "Sell")
    expect(market).to_contain_text("Brunna has 200 gp in coin")
    expect(market.locator(".wares")).not_to_contain_text("Breastplate")
    assert not loads


@pytest.mark.parametrize("java_script", [False, True])
def test_each_screen_is_a_page_of_its_own(new_context, sign_in, brunna, java_script):
    page = new_context(viewport=PHONE, java_script_enabled=java_script).new_page()
    sign_in(page, brunna.owner)
    page.goto(f"{brunna.inventory.get_absolute_url()}store/")
    page.get_by_label("Search the store").fill("torch")
    page.keyboard.press("Enter")
    expect(page.locator("#ware-1")).to_have_text("Torch")
    page.locator("#buy-1").click()
    says(page, "Bought Torch for 1 cp.")
    expect(page.get_by_label("Search the store")).to_have_value("torch")

    follow(page, "Trade")
    follow(page, "Osk")
    page.get_by_label("Coins from Brunna").fill("5 gp")
    page.keyboard.press("Enter")
    press(page, "Hand over")
    says(page, "Handed 5 gp to Osk.")
    expect(page.get_by_label("Coins from Brunna")).to_have_value("")


def test_a_double_click_buys_once_and_the_store_keeps_its_page(page, sign_in, brunna):
    sign_in(page, brunna.owner)
    page.goto(brunna.get_absolute_url())
    market = page.locator("#market")
    follow(market, "Store")
    market.get_by_label("Kind").select_option("food")
    expect(market).to_contain_text("Page 1 of 2")
    follow(market, "Next")
    expect(market).to_contain_text("Page 2 of 2")
    with page.expect_response(lambda response: "/store/?" in response.url) as refreshed:
        page.locator("#buy-1").dblclick()
    assert "Page 2 of 2" in refreshed.value.text()
    assert brunna.inventory.ledger.filter(text__startswith="Bought").count() == 1
    expect(page.locator("#buy-1")).to_be_focused()
