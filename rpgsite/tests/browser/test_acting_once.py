"""Double taps, lost replies and swaps neither double an action nor lose what was typed."""

import pytest
from playwright.sync_api import expect

from characters.models import Character
from characters.parties import membership
from characters.parties.tests.table import names_in, purse_of, stock
from characters.rules.build import Prepared, SpellPicks
from characters.sheet.tests.test_play_pages import play_of
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from rpgsite.tests.browser.test_sheet import fill_in

# Taps the same spot as soon as the first tap's reply is on the page, however slow the machine is.
TAP_AGAIN = """document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const { x, y, width, height } = requestConfig.triggeringEvent.submitter.getBoundingClientRect();
    xhr.addEventListener("loadend", () => {
        const under = document.elementFromPoint(x + width / 2, y + height / 2);
        under.click();
        const sent = Boolean(document.querySelector(".htmx-request"));
        document.body.dataset.secondTap = `${under.textContent}, ${sent}`;
    });
}, { once: true })"""


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def says(page, text):
    expect(page.locator("#messages")).to_contain_text(text)


@pytest.fixture
def visit(page, sign_in):
    def open_as(user, thing, tab=None):
        sign_in(page, user)
        page.goto(thing.get_absolute_url() + (f"?tab={tab}" if tab else ""))

    return open_as


def test_a_second_tap_does_not_press_what_the_first_put_under_the_finger(page, visit, owner):
    spells = {"wizard": SpellPicks(known=["sleep"], prepared=[Prepared("sleep")])}
    scores = {"str": 10, "dex": 10, "con": 10, "int": 16, "wis": 10, "cha": 10}
    wizard = CharacterFactory(owner=owner, classes=["wizard"], scores=scores, spells=spells)
    visit(owner, wizard)
    for name, under in (
        ("Cast Sleep", "Cast"),
        ("Turn coin weight off", "Turn coin weight on"),
        ("Rest", "Rest"),
    ):
        page.evaluate(TAP_AGAIN)
        button(page, name).click()
        expect(page.locator("body")).to_have_attribute("data-second-tap", f"{under}, false")
    button(page.locator("#messages"), "Undo").click()
    expect(page.locator("#log s")).to_contain_text("Rested")
    assert play_of(wizard).prepared_cast == {"wizard": [0]}


def test_coins_put_in_again_after_a_lost_reply_and_a_poll_count_once(page, visit, party, ann, browser_errors):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    visit(ann.owner, party, "loot")
    page.route("**/coins/", lose_the_reply, times=1)
    page.get_by_label("Coins to put in or take").fill("7 gp")
    button(page, "Put coins in").click()
    says(page, "could not be reached")
    expect(page.locator("#purse")).to_contain_text("7 gp in all")
    button(page, "Put coins in").click()
    says(page, "That was already done")
    assert purse_of(party.stash_id).gp == 7
    browser_errors.clear()


@pytest.mark.slow
def test_a_stalled_request_says_so_while_polls_go_on(page, visit, party, ann, browser_errors):
    visit(ann.owner, party, "loot")
    page.evaluate("htmx.config.timeout = 9000")
    page.route("**/coins/", lambda route: None, times=1)
    page.get_by_label("Coins to put in or take").fill("7 gp")
    button(page, "Put coins in").click()
    stock(party, gp=2)
    expect(page.locator("#purse")).to_contain_text("2 gp in all")
    says(page, "took too long")
    button(page, "Put coins in").click()
    expect(page.locator("#purse")).to_contain_text("9 gp in all")
    browser_errors.clear()


def test_choosers_in_the_stash_survive_each_others_replies(page, visit, party, bo):
    stock(party, Gear(type="dagger", name="Kris"), Gear(type="flail", name="Flail"))
    visit(party.game_master, party, "loot")
    rows = [page.locator("#pack-items li", has_text=name) for name in ("Kris", "Flail")]
    for row in rows:
        row.get_by_label("Who gets it").select_option(label="Bo")
    for row in rows:
        button(row, "Give").click()
        expect(row).to_have_count(0)
    assert {"Kris", "Flail"} <= names_in(bo.inventory_id)


def test_typing_survives_other_actions_and_stays_with_its_own_item(page, visit, owner):
    visit(
        owner,
        CharacterFactory(owner=owner, items=[Gear(type="dagger", name=name) for name in ("Kris", "Dirk")]),
    )
    page.locator("#hp-amount").fill("2")
    button(page, "Rest").click()
    says(page, "Rested")
    page.locator("#pack-items").get_by_role("link", name="Kris").click()
    page.locator("#item-notes").fill("From the tomb")
    page.locator("#item-name").fill("Fang")
    button(page, "Rename").click()
    says(page, "Fang")
    expect(page.locator("#item-notes")).to_have_value("From the tomb")
    page.locator("#pack-items").get_by_role("link", name="Dirk").click()
    expect(page.locator("#item-name")).to_have_value("Dirk")
    expect(page.locator("#item-notes")).to_have_value("")
    page.locator("#hp-damage").click()
    says(page, "Took 2 damage")
    expect(page.locator("#hp-amount")).to_have_value("")


@pytest.mark.parametrize("javascript", [True, False])
def test_an_attack_that_a_state_forbids_is_rolled_anyway(new_context, sign_in, owner, javascript):
    page = new_context(java_script_enabled=javascript).new_page()
    sign_in(page, owner)
    page.goto(CharacterFactory(owner=owner).get_absolute_url())
    page.locator("#hp-amount").fill("8")
    page.locator("#hp-damage").click()
    expect(page.locator("#states")).to_contain_text("No actions while")
    page.locator("#attacks td .roll").first.click()
    button(page, "Do it anyway").click()
    expect(page.locator("#log li").first).to_contain_text("d20 (")


def test_back_then_create_makes_another_even_with_the_same_values(page):
    fill_in(page, "1")
    button(page, "Create character").click()
    page.wait_for_url("**/characters/*/")
    page.go_back()
    page.get_by_label("Name", exact=True).fill("Brunna")
    button(page, "Create character").click()
    page.wait_for_url("**/characters/*/")
    assert Character.objects.count() == 2


@pytest.mark.slow
def test_a_party_page_follows_a_handover_and_a_lost_session(page, visit, party, ann, browser_errors):
    visit(ann.owner, party)
    membership.leave_all(party.game_master)
    expect(page.locator("#awards")).to_be_visible()
    ann.owner.set_password("changed elsewhere")
    ann.owner.save()
    says(page, "You are signed out")
    page.get_by_role("link", name="Sign in").click()
    expect(page.locator('[name="next"]')).to_have_value(party.get_absolute_url())
    page.goto(party.get_absolute_url())
    expect(page.get_by_role("heading", level=1)).to_have_text("You are signed out")
    browser_errors.clear()


def test_a_link_off_an_unsaved_page_asks_without_beforeunload(page, sign_in, owner):
    page.add_init_script("addEventListener('beforeunload', event => event.stopImmediatePropagation())")
    sign_in(page, owner)
    page.goto(f"{CharacterFactory(owner=owner).get_absolute_url()}edit/details/")
    page.get_by_label("Name", exact=True).fill("Osk")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("link", name="Back to the sheet").click()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Osk")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("link", name="Back to the sheet").click()
    expect(page.locator("#health")).to_be_visible()
