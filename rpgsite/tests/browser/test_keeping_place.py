"""An action leaves the page where it was, and its message leaves the control in sight."""

import pytest
from playwright.sync_api import expect

from characters.rules.build import Prepared, SpellPicks
from characters.tests.factories import CharacterFactory


@pytest.fixture
def phone(page, sign_in, owner):
    sign_in(page, owner)
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(CharacterFactory(owner=owner).get_absolute_url())
    return page


def test_a_control_in_a_replaced_panel_stays_where_it_is(phone):
    phone.locator("#equipped").get_by_role("link", name="Scale mail").click()
    phone.get_by_label("Hp lost").fill("1")
    damage = phone.locator("#item-damage-button")
    damage.evaluate("button => button.scrollIntoView({block: 'center'})")
    top = damage.bounding_box()["y"]
    damage.press("Enter")
    expect(phone.locator("#messages")).to_contain_text("took 1 damage")
    assert damage.bounding_box()["y"] == pytest.approx(top, abs=1)


def test_a_message_does_not_cover_the_control_that_caused_it_and_leaves_at_the_next(phone):
    die, message = phone.get_by_role("button", name="Roll Climb"), phone.locator(".message")
    die.evaluate("die => scrollBy(0, die.getBoundingClientRect().bottom - innerHeight + 20)")
    box = die.bounding_box()
    phone.mouse.click(box["x"] + 5, box["y"] + 5)
    expect(message).to_contain_text("Climb")
    said = message.bounding_box()
    assert said["y"] + said["height"] < box["y"]
    phone.get_by_text("More untrained skills").click()
    assert not message.count()


def test_the_focus_returns_from_a_message_s_button(phone):
    phone.get_by_text("Create an item").click()
    name = phone.locator("#create-name")
    phone.locator("#create-value").fill("1")
    name.fill("Breastplate")
    name.press("Enter")
    expect(phone.locator("#messages button.primary")).to_be_focused()
    phone.keyboard.press("Enter")
    expect(phone.locator("#messages .success")).to_contain_text("Breastplate 2")
    expect(name).to_be_focused()


def test_casting_a_spell_leaves_its_line_in_place_with_the_focus(page, sign_in, owner):
    wizard = CharacterFactory(
        owner=owner,
        classes=["wizard"],
        scores={"str": 10, "dex": 10, "con": 10, "int": 16, "wis": 10, "cha": 10},
        spells={"wizard": SpellPicks(known=["sleep"], prepared=[Prepared("sleep")])},
    )
    sign_in(page, owner)
    page.goto(wizard.get_absolute_url())
    page.get_by_role("link", name="Spells", exact=True).click()
    line = page.locator(".tier > .spell-list > li")
    top = line.bounding_box()["y"]
    page.get_by_role("button", name="Cast Sleep").press("Enter")
    expect(line).to_be_focused()
    assert line.bounding_box()["y"] == pytest.approx(top, abs=1)
