"""Bringing one's own character, on a phone. A step is a tap or a filled field."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.editing.tests.pages import sheet_now
from characters.models import Character


class Player:
    """Does everything through `tap`, `fill` and `choose`, which count."""

    def __init__(self, page):
        self.page, self.steps = page, 0
        page.goto("/")
        self.tap("Build it step by step", "link")

    def tap(self, name, role="button"):
        self.steps += 1
        self.page.get_by_role(role, name=name).first.click()

    def fill(self, label, text):
        self.steps += 1
        self.page.get_by_label(label, exact=True).fill(text)

    def choose(self, label, option):
        self.steps += 1
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def sees(self, name, value):
        expect(self.page.locator(f'#running div:has([title="{name}"]) dd')).to_have_text(value)

    def looks(self):
        assert self.page.evaluate("document.documentElement.scrollWidth") <= 390
        assert not Axe().run(self.page).response["violations"]


@pytest.fixture
def player(new_context):
    return Player(new_context(viewport={"width": 390, "height": 800}).new_page())


@pytest.mark.slow
def test_ones_own_first_level_character_takes_at_most_25_steps(book, player):
    """Every choice is the player's own: nothing is picked for them."""
    player.looks()
    player.tap("Dwarf")
    player.tap("Fighter")
    player.looks()
    player.tap("Next")
    player.fill("Strength", "16")
    player.fill("Dexterity", "13")
    player.fill("Constitution", "14")
    player.fill("Charisma", "8")
    player.page.keyboard.press("Tab")
    expect(player.page.locator("#tally")).to_have_text("25 of 25 points spent")
    player.sees("Hit points", "13")
    player.looks()
    player.tap("Next")
    player.fill("Climb at level 1", "4")
    player.fill("Intimidate at level 1", "4")
    player.looks()
    player.tap("Next")
    player.tap("Search")
    player.fill("Words to find", "iron")
    expect(player.page.locator("#found .card").first).to_contain_text("Will +0 → +2")
    player.looks()
    player.tap("Iron Will")
    player.sees("Will", "+2")
    player.choose("Bonus feat", "Power Attack")
    player.tap("Next")
    player.fill("Find or list items", "dwarven waraxe, scale mail, heavy wooden shield, backpack, 3 torches")
    player.tap("Next")
    player.sees("Armor Class", "17")
    player.fill("Name", "Brunna")
    player.choose("Gender", "Female")
    player.choose("Alignment", "Lawful good")
    player.tap("Create character")

    expect(player.page.locator("#current-hp")).to_have_text("13")
    sheet = sheet_now(book, Character.objects.get())
    assert (sheet.ac.total, sheet.fort.total, sheet.problems) == (17, 5, [])
    assert player.steps == 23


@pytest.mark.slow
def test_a_draft_survives_a_closed_tab(player):
    player.tap("Elf")
    player.tap("Sorcerer")
    player.tap("Spells")
    player.fill("Search the spells", "magic miss")
    expect(player.page.locator('[value="sleep"]')).to_be_hidden()
    with player.page.expect_response(lambda response: response.request.method == "POST"):
        player.page.locator('[value="magic-missile"]').check()
    again = player.page.context.new_page()
    player.page.close()
    again.goto("/build/")
    again.get_by_role("link", name="Elf Sorcerer 1").click()
    expect(again.locator('[value="magic-missile"]')).to_be_checked()


# Int 17 at 1st level, 18 at 4th and 19 at 8th: 20 + 2 × 5 + 6 × 6 = 66 skill points, 3 bonus languages, and
# 6 + 2 × 8 = 22 spells. Feats at 1st, 3rd, 6th and 9th, and a wizard's at 5th.
WIZARD = {
    "Name": "Ilvane",
    "Race": "elf",
    "Classes and levels": "Wiz 9",
    "Strength": "8",
    "Dexterity": "16",
    "Constitution": "12",
    "Intelligence": "21",
    "Wisdom": "12",
    "Charisma": "10",
    "Total hit points": "33",
    "Skill ranks": "Concentration 12, Spellcraft 12, Know (arcana) 12, Knowledge: planes 12\n"
    "Decipher Script 8, Craft (alchemy) 4, Spot 3",
    "Feats": "Scribe Scroll, Spell Focus (evoc), Imp. Init, Empower Spell, Craft Wondrous, "
    "Gr. Spell Focus (evocation)",
    "Languages": "Common, Elven, Draconic, Sylvan and Orc",
    "Other choices": "Familiar: owl",
    "Spells known, or the spellbook": "0: all\n"
    "1st: magic missle, shield, mage armor, sleep, grease, identify, feather fall, charm person\n"
    "2nd: web, invisibility, scorching ray, mirror image\n3rd: fireball, fly, haste, dispel magic\n"
    "4th: dimension door, ice storm, Invisibility, Greater, stoneskin\n5th: cone of cold, teleport",
    "Gear": "headband of intellect +2, +1 ring of protection, quarterstaff, spellbook, component pouch, "
    "2 potions of cure light wounds, wand of magic missile (CL 5, 31 charges)",
    "Money": "212 gp",
}


@pytest.mark.slow
def test_a_ninth_level_wizard_from_paper_takes_at_most_30_steps(book, player):
    player.tap("Copy one from paper")
    for label, text in WIZARD.items():
        player.fill(label, text)
    player.choose("Gender", "Female")
    player.choose("Alignment", "Neutral good")
    player.tap("With the magic items worn", "radio")
    expect(player.page.locator("#picks")).to_contain_text(
        "Intelligence is 19 without items, and 21 with them."
    )
    expect(player.page.locator("#picks")).to_contain_text("no problem left")
    player.looks()
    player.tap("Create character")

    expect(player.page.locator("#current-hp")).to_have_text("33")
    sheet = sheet_now(book, Character.objects.get())
    assert (sheet.ac.total, sheet.initiative.total, sheet.will.total, sheet.problems) == (14, 7, 7, [])
    assert (sheet.casting[0].slots[:6], sheet.build.personal) == ([4, 6, 5, 4, 3, 2], ())
    assert player.steps == 23


def test_a_stepper_counts_every_tap_however_quick(book, player):
    player.tap("Dwarf")
    player.tap("Scores")
    player.page.get_by_role("button", name="Raise str").click(click_count=3)
    player.sees("Strength", "13")
