"""Two people at one table, on the server that `rpgsite serve` runs."""

import pytest
from playwright.sync_api import expect

from characters.fights.tests.table import Table, foe
from characters.parties import membership
from characters.parties.tests.table import npc_in, post, stock
from rpgsite.tests.browser.test_shopping import PHONE, says
from rpgsite.tests.in_thread import serving_here, wait_until

HIDE = """hidden => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def open_as(new_context, sign_in):
    def opened(server, user, address, **options):
        page = new_context(**options).new_page()
        sign_in(page, user)
        page.goto(f"http://localhost:{server.port}{address}")
        listens(page)
        return page

    return opened


def listens(page):
    expect(page.locator("#live-state")).to_have_attribute("data-listening", "")


@pytest.mark.slow
def test_each_sees_the_others_change_without_waiting_for_a_poll(open_as, party, ann, owner_client):
    """While a stream is open the next poll is a minute away, which is longer than `expect` waits."""
    table = Table(owner_client, party)
    table.add(foe())
    table.start(Grask=20, Ann=10)
    with serving_here() as server:
        master = open_as(server, party.game_master, table.url)
        player = open_as(server, ann.owner, ann.get_absolute_url(), viewport=PHONE)
        player.wait_for_timeout(2200)  # past the poll that a page without a stream would make
        expect(player.locator("[data-my-turn]")).to_have_count(0)
        master.get_by_role("button", name="Next turn").first.click()
        expect(player.locator("#in-fight")).to_contain_text("Your turn")
        expect(player.locator("[data-my-turn]")).to_have_text("Fight")
        player.locator("[name=amount]").first.fill("3")
        player.get_by_role("button", name="Damage").first.click()
        hp = table.rows["Ann"].summary.hp
        expect(master.locator(f"#row-{table.rows['Ann'].id}")).to_contain_text(f"{hp - 3} / {hp}")
        for page in (master, player):
            page.close()


@pytest.mark.slow
def test_an_npcs_row_follows_a_change_and_its_undo(open_as, party, owner_client):
    npc, other = npc_in(party), npc_in(party, "Mog")
    with serving_here() as server:
        page = open_as(server, party.game_master, f"{party.get_absolute_url()}?tab=npcs")
        post(owner_client, party, f"npcs/{npc.pk}/loot/")
        expect(page.locator(f"#npc-{npc.pk}")).to_contain_text("Looted")
        deed = party.stash.ledger.latest("pk").deed_id
        owner_client.post(f"{party.stash.get_absolute_url()}undo/{deed}/")
        expect(page.locator(f"#npc-{npc.pk}")).not_to_contain_text("Looted")
        membership.leave(party.game_master, other)
        expect(page.locator("#npcs li")).to_have_count(1)
        page.close()


@pytest.mark.slow
def test_a_page_catches_up_after_sleep_a_lost_network_and_a_restart(open_as, party, ann, browser_errors):
    def catches_up(gp):
        expect(page.locator("#purse")).to_contain_text(f"{gp} gp in all")
        expect(page.locator("#live-state")).to_be_empty()
        listens(page)

    with serving_here() as server:
        page = open_as(server, ann.owner, f"{party.get_absolute_url()}?tab=loot", viewport=PHONE)
        page.evaluate(HIDE, True)
        wait_until(lambda: not server.streams.open)
        stock(party, gp=1)
        page.evaluate(HIDE, False)
        catches_up(1)
        assert not browser_errors

        page.context.set_offline(True)
        expect(page.locator("#live-state")).to_contain_text("Not connected")
        assert page.locator("#live-state").bounding_box()["y"] > PHONE["height"] / 2  # clear of the bar
        stock(party, gp=1)
        page.context.set_offline(False)
        catches_up(2)
    expect(page.locator("#live-state")).to_contain_text("Not connected")
    stock(party, gp=1)
    with serving_here(port=server.port):
        catches_up(3)
        membership.leave(party.game_master, ann)
        says(page, "no longer open to you")
    assert all("Failed to load resource" in error for error in browser_errors)
    browser_errors.clear()


@pytest.mark.slow
def test_many_tabs_leave_a_browser_connections_to_spare(open_as, party, ann):
    with serving_here() as server:
        tabs = [first := open_as(server, ann.owner, f"{party.get_absolute_url()}?tab=loot")]
        for _ in range(6):
            tabs.append(first.context.new_page())
            tabs[-1].goto(first.url)
        stock(party, gp=7)
        for tab in tabs:
            expect(tab.locator("#purse")).to_contain_text("7 gp in all")
        assert len(server.streams.open) == 4
        for tab in tabs:
            tab.close()
