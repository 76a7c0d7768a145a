"""Playing, editing and levelling a character on a phone."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.editing.tests.pages import generated, saved
from characters.rules.build import FeatPick
from characters.tests.factories import CharacterFactory
from rpgsite.tests.factories import PASSWORD

PHONE = {"width": 390, "height": 800}


@pytest.fixture
def phone(new_context):
    return new_context(viewport=PHONE).new_page()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def score(page, ability):
    return page.locator(f'#abilities .stat[aria-label="{ability}"] > b')


@pytest.mark.slow
def test_a_guest_rages_is_hurt_rests_levels_up_signs_up_and_goes_on_in_a_second_browser(phone, new_context):
    phone.goto("/")
    phone.get_by_label("Name", exact=True).fill("Brunna")
    for choice in ("female", "dwarf", "barbarian"):
        phone.locator(f'input[value="{choice}"]').check()
    phone.get_by_label("Level", exact=True).fill("3")
    press(phone, "Create character")
    hit_points = phone.locator("#current-hp")
    full, strength = int(hit_points.inner_text()), int(score(phone, "Strength").inner_text())

    press(phone, "Rage")
    expect(score(phone, "Strength")).to_have_text(str(strength + 4))
    phone.get_by_label("Hit points to take or heal").fill("5")
    press(phone, "Damage")
    expect(hit_points).to_have_text(str(full + 6 - 5))
    press(phone, "Rest")
    expect(score(phone, "Strength")).to_have_text(str(strength))
    expect(hit_points).to_have_text(str(full - 5 + 3))

    phone.get_by_role("button", name="Level up").dblclick()
    expect(phone.locator("#messages")).to_contain_text("Level 4: Barbarian 4.")
    levelled = hit_points.inner_text()
    assert int(levelled) > full - 2

    phone.goto("/accounts/sign-up/")
    phone.get_by_label("Username").fill("player")
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.get_by_label("Password confirmation").fill(PASSWORD)
    press(phone, "Sign up")
    expect(phone).not_to_have_url(re.compile("sign-up"))

    other = new_context(viewport=PHONE).new_page()
    other.goto("/accounts/sign-in/?next=/characters/")
    other.get_by_label("Username").fill("player")
    other.get_by_label("Password").fill(PASSWORD)
    press(other, "Sign in")
    other.get_by_role("link", name="Brunna").first.click()
    expect(other.locator(".calling")).to_contain_text("Barbarian 4")
    expect(other.locator("#current-hp")).to_have_text(levelled)


@pytest.mark.slow
def test_a_level_is_judged_as_it_is_edited_and_saved_only_by_the_button(phone, sign_in, owner):
    fighter = CharacterFactory(owner=owner)
    sign_in(phone, owner)
    phone.goto(fighter.get_absolute_url())
    phone.get_by_text("things to check").click()
    phone.get_by_role("link", name="Fix").first.click()
    phone.get_by_label("Level 1 feat").select_option("weapon-focus")
    phone.get_by_label("Weapon Focus with").select_option("longsword")
    phone.get_by_label("Human bonus feat").select_option("cleave")
    expect(phone.locator("#picks")).to_contain_text("Cleave needs Power Attack.")
    phone.get_by_label("Climb", exact=True).fill("3")
    press(phone, "One point more in Climb")
    expect(phone.locator("#tally")).to_have_text("8 of 12 left")
    assert not saved(fighter).build.levels[0].feats
    phone.get_by_label("Climb", exact=True).press("Enter")
    expect(phone.locator("#messages")).to_contain_text("Saved.")
    level = saved(fighter).build.levels[0]
    assert level.feats == [FeatPick("weapon-focus", "longsword"), FeatPick("cleave", None, "race")]
    assert level.skill_points == {"climb": 4}


def test_the_roll_on_the_screen_is_the_one_that_is_kept(phone, sign_in, owner):
    fighter = CharacterFactory(owner=owner)
    sign_in(phone, owner)
    phone.goto(f"{fighter.get_absolute_url()}reroll/looks/")
    seed = phone.locator('[name="seed"]')
    first = seed.input_value()
    phone.get_by_role("link", name="Roll again").click()
    expect(seed).not_to_have_value(first)
    weight = phone.locator("tr", has_text="Weight").locator("td").last.inner_text()
    press(phone, "Use these")
    expect(phone.locator("#about")).to_contain_text(weight)


@pytest.mark.slow
@pytest.mark.accessibility
def test_the_editing_pages_fit_a_phone_and_pass_axe(phone, sign_in, owner, book):
    wizard = generated(book, owner, "wizard", 2)
    sign_in(phone, owner)
    places = ("", "details/", "scores/", "level/1/", "spells/", "prepare/")
    for place in (*(f"edit/{each}" for each in places), "level-up/", "take-back/"):
        phone.goto(wizard.get_absolute_url() + place)
        assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], place
        assert [each["id"] for each in Axe().run(phone).response["violations"]] == [], place
