"""A game master prepares fights, in a browser."""

import pytest
from playwright.sync_api import expect

from characters.models import Character, Party
from rpgsite.tests.browser.test_sheet import page_loads
from rpgsite.tests.browser.test_shopping import PHONE, follow, press, says


def test_a_fight_with_six_orcs_is_three_taps_and_a_sentence_from_the_home_page(page):
    page.set_viewport_size(PHONE)
    taps = []
    page.expose_function("tapped", lambda: taps.append(1))
    page.add_init_script("addEventListener('pointerdown', () => tapped(), true)")
    page.goto("/")

    follow(page, "Start a fight")
    expect(page.get_by_label("Who are the foes?")).to_be_focused()
    page.keyboard.type("six orcs")
    press(page, "Fight now")
    press(page, "Roll and start")

    expect(page.locator("#acting")).to_contain_text("Orc")
    expect(page.locator(".combatants > .foe")).to_have_count(6)
    assert len(taps) == 3
    assert Party.objects.get().name == "My table"
    assert not Character.objects.kept().exists()


@pytest.mark.slow
def test_an_encounter_is_built_in_place_and_keeps_what_was_typed(page, sign_in, owner, party, ann, bo):
    sign_in(page, owner)
    page.goto("/encounters/")
    press(page, "Save for later")
    loads, odds = page_loads(page), page.locator(".odds")

    page.get_by_label("Notes").fill("They wait at the ford.")
    page.get_by_label("From the bestiary").fill("wolf")
    page.get_by_label("How many: Wolf", exact=True).fill("2")
    press(page, "Add Wolf")
    expect(odds).to_contain_text("Encounter Level 2")
    press(page, "Add Wolf")
    expect(page.get_by_label("Number of Wolf", exact=True)).to_have_value("3")

    page.get_by_label("In a sentence").fill("an ogre and 2 zzyzx")
    press(page, "Add")
    says(page, "zzyzx")
    expect(page.get_by_label("In a sentence")).to_have_value("an ogre and 2 zzyzx")
    page.get_by_label("In a sentence").fill("an ogre")
    press(page, "Add")
    expect(odds).to_contain_text("Encounter Level 5")
    expect(page.get_by_label("In a sentence")).to_have_value("")

    page.get_by_label("Name", exact=True).fill("The ford")
    press(page, "Save")
    expect(page.get_by_role("heading", level=1)).to_have_text("The ford")
    assert not loads
    page.reload()
    expect(page.get_by_label("Notes")).to_have_value("They wait at the ford.")

    page.goto(f"{party.get_absolute_url()}fight/")
    page.get_by_text("Saved encounters").click()
    press(page, "The ford")
    expect(page.locator(".combatants > .foe")).to_have_count(4)
    follow(page, "Surprise me")
    press(page, "Surprise me")
    expect(odds).to_contain_text("Challenging")
