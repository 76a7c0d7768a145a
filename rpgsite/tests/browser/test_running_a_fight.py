"""A game master runs a fight, in a browser."""

import re

import pytest
from playwright.sync_api import expect

from characters.fights.tests.table import Table, foe
from characters.parties.tests.table import names_in, seat_in
from characters.rules.build import Prepared, SpellPicks
from characters.tests.factories import CharacterFactory
from inventory.goods.dice import Dice
from rpgsite.tests.browser.test_sheet import page_loads
from rpgsite.tests.browser.test_shopping import PHONE, follow, press, says

MOST_TAPS = 30


@pytest.fixture
def table(owner_client, party):
    return Table(owner_client, party)


@pytest.fixture
def good_dice(monkeypatch):
    """Every d20 shows 17, and any other die 1."""
    monkeypatch.setattr(Dice, "roll", lambda die, rng: die.count * (17 if die.sides == 20 else 1) + die.plus)


class Finger:
    """Counts taps. Going into a field is one, and choosing from a list is two."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def press(self, name):
        self.taps += 1
        with self.page.expect_response(lambda reply: reply.request.method == "POST") as answered:
            self.page.get_by_role("button", name=name).first.click()
        assert answered.value.status == 200
        expect(self.page.locator(".htmx-request")).to_have_count(0)

    def tick(self, name):
        self.taps += 1
        self.page.get_by_label(name).check()

    def type(self, name, text):
        self.taps += 1
        self.page.get_by_label(name).first.fill(text)

    def choose(self, name, option):
        self.taps += 2
        self.page.get_by_label(name).select_option(label=option)


@pytest.mark.slow
def test_a_round_against_six_foes_takes_few_taps_on_one_page(page, sign_in, owner, party, table, good_dice):
    seat_in(
        party,
        CharacterFactory(name="Ann", classes=["fighter"] * 10, scores=CharacterFactory.scores | {"dex": 8}),
    )
    table.add(*(foe("Orc", ["barbarian"]) for _ in range(6)))
    sign_in(page, owner)
    page.goto(table.url)
    loads, finger = page_loads(page), Finger(page)

    finger.press("Roll and start")
    finger.tick("All foes")
    finger.type("Amount or dice", "6d6 fire")
    finger.type("DC, or empty", "15")
    finger.press("Damage")
    for turn in range(5):
        if turn < 3:
            finger.press("Use Rage")
        finger.press("Attack Ann")
        finger.press("then next")
    finger.tick("Tick Orc 1")
    finger.tick("Tick Orc 2")
    finger.choose("Rage, spell or condition", "Shaken")
    finger.type("How long it lasts", "3")
    finger.press("Switch on")

    orcs = [f"Orc {number}" for number in range(1, 7)]
    assert [table.lost(name) for name in orcs] == [3] * 6
    assert table.rows["Ann"].character.log.filter(text__startswith="An attack").count() == 5
    assert sum("rage" in table.effects(name) for name in orcs) == 3
    assert [table.effects(name).get("shaken") for name in orcs] == [3, 3, None, None, None, None]
    assert not loads
    assert finger.taps == 24 <= MOST_TAPS


def test_a_turn_by_keyboard(page, sign_in, owner, ann, table, good_dice):
    table.add(foe("Grask"), foe("Mog"))
    table.start(Grask=20, Mog=15, Ann=10)
    sign_in(page, owner)
    page.goto(table.url)
    for keys, said in (
        (["1"], "At Ann"),
        (["s"], "Grask hits Ann"),
        (["f", "d", "4", "Enter"], "4 damage"),
        (["Escape", "n"], "Ann is next"),
        (["u"], "Undid"),
    ):
        for key in keys:
            page.keyboard.press(key)
        says(page, said)
    assert (table.acting, table.lost("Mog"), table.lost("Ann")) == ("Mog", 4, 5)
    expect(page.get_by_label("All foes")).not_to_be_checked()
    expect(page.get_by_label("Amount or dice")).to_have_value("")


def test_real_dice_serve_one_attack(page, sign_in, owner, ann, table, good_dice):
    table.add(foe("Grask"))
    table.start(Grask=20, Ann=10)
    sign_in(page, owner)
    page.goto(table.url)
    page.locator("#attack-dice summary").click()
    page.get_by_label("Your d20").fill("2")
    page.keyboard.press("Enter")
    page.keyboard.press("1")
    expect(page.locator("#blows li")).to_have_text(re.compile("7 misses"))
    expect(page.get_by_label("Your d20")).to_have_value("")


def test_a_fight_without_javascript(new_context, sign_in, owner, ann, table, good_dice):
    page = new_context(java_script_enabled=False, viewport=PHONE).new_page()
    table.add(foe("Grask"))
    sign_in(page, owner)
    page.goto(table.url)
    page.get_by_label("Initiative of Ann").fill("1")
    press(page, "Roll and start")
    press(page, "Attack Ann")
    press(page, "Apply 5, then next")
    page.get_by_label("Tick Grask").check()
    page.get_by_label("Amount or dice").fill("60")
    press(page, "Damage")
    assert (table.acting, table.lost("Ann"), table.lost("Grask")) == ("Ann", 5, 60)


@pytest.mark.slow
def test_three_browsers_from_a_sentence_to_xp_and_loot(
    page, new_context, sign_in, owner, party, ann, table, good_dice
):
    spells, scores = (
        {"wizard": SpellPicks(["haste"], [Prepared("haste")])},
        CharacterFactory.scores | {"int": 16},
    )
    wizard = seat_in(
        party, CharacterFactory(name="Mira", classes=["wizard"] * 5, spells=spells, scores=scores, items=[])
    )
    master, fighter, mira = page, new_context(viewport=PHONE).new_page(), new_context().new_page()
    for browser, character in ((fighter, ann), (mira, wizard)):
        sign_in(browser, character.owner)
        browser.goto(character.get_absolute_url())
    sign_in(master, owner)
    master.goto(party.get_absolute_url())
    follow(master, "Fight")
    master.get_by_label("Who joins").fill("2 dwarf fighters")
    press(master, "Add")
    loads = [page_loads(fighter), page_loads(mira)]

    for browser, total in ((mira, "40"), (fighter, "30")):
        browser.get_by_label("Your initiative total").fill(total)
        press(browser, "Roll or set initiative")
        says(browser, f"initiative {total}")
    press(master, "Roll and start")
    expect(mira.locator("#in-fight")).to_contain_text("Your turn")
    follow(mira, "All")
    press(mira, "Cast Haste")
    mira.locator("#messages").get_by_label("Me", exact=True).check()
    press(mira.locator("#messages"), "Apply")
    says(mira, "Haste is on for 5 rounds")

    finger = Finger(master)
    finger.press("Next turn")
    expect(fighter.locator("#in-fight")).to_contain_text("Your turn")
    fighter.get_by_label("Dwarf 1").check()
    press(fighter, "Roll Longsword")
    finger.press("Apply 5, then next")
    expect(fighter.locator("#in-fight li", has_text="Dwarf 1")).to_contain_text(" hurt")

    while (table.fight.round, table.acting) != (5, list(table.rows)[-1]):
        table.next()
    expect(mira.locator("#effects")).to_contain_text("1 round left")
    expect(master.locator("#acting")).to_have_text(table.acting)
    finger.press("Next turn")
    expect(mira.locator("#effect-haste")).to_have_count(0)
    expect(mira.locator("#in-fight")).to_contain_text("Your turn")

    finger.tick("All foes")
    finger.type("Amount or dice", "40")
    finger.press("Damage")
    follow(master, "End the fight")
    press(master, "End the fight")
    says(master, "Awarded 300 XP each to Ann and Mira")
    expect(fighter.locator("#in-fight")).to_have_count(0)
    assert [each.log.filter(step="xp").count() for each in (ann, wizard)] == [1, 1]
    assert names_in(party.stash_id)
    assert loads == [[], []]


def test_a_fight_that_begins_is_seen_at_the_top_of_a_phone(new_context, sign_in, ann, table):
    phone = new_context(viewport=PHONE).new_page()
    sign_in(phone, ann.owner)
    phone.goto(f"{ann.get_absolute_url()}?tab=fight")
    table.add(foe())
    expect(phone.locator("#own-initiative")).to_be_visible()
    assert phone.evaluate("scrollY") == 0
