"""A turn's taps on a phone."""

import pytest
from playwright.sync_api import expect

from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear


@pytest.mark.slow
def test_ticks_count_once_and_real_dice_replace_a_roll(page, sign_in, owner):
    items = [
        Gear(
            type="longsword",
            name="Sword",
            slot="main-hand",
            enhancement=1,
            abilities=("holy", "flaming-burst"),
        ),
        Gear(type="longbow", name="Bow"),
        Gear(type="arrows", name="Arrows", quantity=20),
        Gear(type="arrows", name="Silver arrows", quantity=5, material="alchemical-silver"),
    ]
    scores = {"str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 14}
    hero = CharacterFactory(owner=owner, race="dwarf", classes=["paladin"] * 6, scores=scores, items=items)
    sign_in(page, owner)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(hero.get_absolute_url())
    latest = page.locator("#log li").first

    page.get_by_text("Options for the next attack").click()
    page.get_by_label("Flanking", exact=True).and_(page.locator("[type=checkbox]")).check()
    page.locator("#attacks").get_by_label("Against evil creatures").check()
    page.get_by_role("button", name="Roll Sword").click()
    expect(latest).to_contain_text("Flanking. Against evil creatures.")
    expect(page.locator("#attacks [type=checkbox]:checked")).to_have_count(0)

    latest.get_by_text("Real dice").click()
    latest.get_by_label("Attack 1, 1d20").fill("20")
    latest.get_by_role("button", name="Use these").click()
    expect(latest).to_contain_text("d20 (typed 20) + 9 = 29, a natural 20.")

    page.locator("#ammunition").select_option("Silver arrows")
    for left in (4, 3):
        page.get_by_role("button", name="One attack with Bow").click()
        expect(latest).to_contain_text(f"; {left} left.")

    page.locator("#more-wounds > summary").click()
    page.locator("#hp-type").select_option("fire")
    page.locator("#hp-amount").fill("3")
    page.locator("#hp-damage").click()
    expect(latest).to_contain_text("3 fire. Took 3 damage.")
    expect(page.locator("#hp-type")).to_have_value("")
