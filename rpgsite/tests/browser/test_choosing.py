"""What was chosen, cleared or typed on a page is what the site acts on."""

import pytest
from playwright.sync_api import expect

from characters.editing.tests.pages import saved
from characters.parties.tests.table import names_in, offer_to_buy, seat_in
from characters.rules.build import Prepared, SpellPicks
from characters.storage import database
from characters.tests.factories import CharacterFactory
from inventory.tests.traders import make_merchant
from rpgsite.tests.browser.test_shopping import PHONE, follow, press, says

CLEVER = {"str": 10, "dex": 10, "con": 10, "int": 12, "wis": 12, "cha": 10}
# The words of an element that lie on more than one line.
BROKEN_WORDS = """root => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), broken = [];
    while (walker.nextNode()) {
        const text = walker.currentNode;
        if (text.parentElement.closest(".visually-hidden")) continue;
        for (const word of text.data.matchAll(/[\\w+]+/g)) {
            const range = new Range();
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            if (range.getClientRects().length > 1) broken.push(word[0]);
        }
    }
    return broken;
}"""


def test_a_cleared_pick_and_an_emptied_list_stay_so(page, sign_in, owner):
    spells = {"cleric": SpellPicks(prepared=[Prepared("light")] * 7)}
    cleric = CharacterFactory(owner=owner, classes=["cleric"], scores=CLEVER, spells=spells)
    database.change(cleric, lambda data: data.build.levels[0].choices.update(languages=["elven"]))
    sign_in(page, owner)
    page.goto(f"{cleric.get_absolute_url()}edit/level/1/")
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        page.locator('[name="pick-languages"]').select_option("")
    expect(page.locator('[name="pick-languages"] [selected]')).to_have_count(0)
    press(page, "Save")
    says(page, "Saved.")
    assert saved(cleric).build.levels[0].choices == {}

    page.goto(f"{cleric.get_absolute_url()}edit/prepare/")
    press(page, "Empty every slot")
    page.get_by_label("Level 0 slot 1").select_option("guidance")
    press(page, "Save")
    says(page, "Saved.")
    assert saved(cleric).build.spells["cleric"].prepared == [Prepared("guidance")]


def test_a_created_items_form_is_emptied_after_a_free_name_is_taken(page, sign_in, owner):
    sign_in(page, owner)
    page.goto(CharacterFactory(owner=owner).get_absolute_url())
    page.locator("#create-item > summary").click()
    page.locator("#create-type").select_option("custom")
    page.locator("#create-name").fill("longsword")
    press(page.locator("#create-item"), "Create")
    says(page, "already has an item called Longsword.")
    expect(page.locator("#create-name")).to_have_value("longsword")
    press(page, "Use the name longsword 2")
    says(page, "Created")
    expect(page.locator("#create-name")).to_have_value("")


@pytest.mark.slow
def test_a_second_character_answers_an_offer_and_shops(page, sign_in, party, ann, bo):
    pip = seat_in(party, CharacterFactory(name="Pip", owner=ann.owner, race="halfling"))
    party.merchants.add(make_merchant(party.game_master, "chain-shirt", "dagger").merchant)
    page.set_viewport_size(PHONE)
    sign_in(page, ann.owner)
    page.goto(party.get_absolute_url())
    offer_to_buy(bo, pip, "Breastplate", 50)
    follow(page, "See the offer")
    press(page, "Accept")
    expect(page.locator("#market-status")).to_contain_text("Pip has 150 gp")

    page.locator("#merchants summary").click()
    follow(page, "Shop at The Anvil as Pip")
    expect(page.locator("#market-body")).to_contain_text("Shopping and trading as Pip")
    wares = page.locator("#market-results li")
    expect(wares.filter(has_text="Chain shirt")).to_contain_text("Does not fit")
    press(wares.filter(has_text="Dagger"), "Buy")
    expect(page.locator("#market-status")).to_contain_text("Ann has 100 gp in coin. Pip has 148 gp")
    assert "Dagger" in names_in(pip.inventory_id) - names_in(ann.inventory_id)

    follow(page, "Members")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.locator("#overview").evaluate(BROKEN_WORDS) == []
    assert page.locator("#overview").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
