"""Follows docs/homebrew.md in the admin, then plays what it made."""

import pytest
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from rpgsite.tests.factories import UserFactory

CLOAK = "Cloak of the mountain"
# The druid's spells a day at 12th level, before bonus spells.
DRUID_SLOTS = [6, 5, 4, 4, 3, 3, 2]


@pytest.fixture
def admin_page(page, sign_in):
    editor = UserFactory(is_staff=True)
    editor.groups.add(Group.objects.get(name="Rule editors"))
    sign_in(page, editor)
    return page


def begin(page, table, name):
    page.goto("/admin/")
    page.get_by_role("link", name=f"Add to {table}", exact=True).click()
    page.get_by_label("Name:", exact=True).press_sequentially(name)


def choose(scope, options):
    for label, option in options.items():
        scope.get_by_label(f"{label}:", exact=True).select_option(label=option)


def pick(page, field, name):
    """From a select box that searches."""
    page.locator(f'select[name="{field}"] + .select2').click()
    page.keyboard.type(name)
    page.locator(".select2-results").get_by_role("option", name=name, exact=True).click()


def add_effect(page, target, amount, bonus_type):
    page.get_by_text("Add another Effect").click()
    row = page.locator(".dynamic-effects").last
    choose(row, {"Target": target, "Bonus type": bonus_type})
    row.get_by_label("Amount:").fill(str(amount))
    return row


def save(page):
    page.get_by_role("button", name="Save and continue editing").click()
    expect(page.locator(".messagelist")).to_contain_text("was added successfully")


def add_race(page):
    begin(page, "races", "Stoneborn")
    expect(page.get_by_label("Key:")).to_have_value("stoneborn")
    choose(page, {"Size": "Large"})
    page.get_by_label("Strength:").fill("4")
    page.get_by_label("Dexterity:").fill("-2")
    pick(page, "traits", "Darkvision")
    add_effect(page, "Armor Class", 2, "Natural")
    save(page)


def add_class(page):
    begin(page, "classes", "Runecaster")
    choose(page, {"Hit die": "d8", "Attack progression": "Average", "Fortitude": "Good", "Will": "Good"})
    page.get_by_label("Skill points:").fill("4")
    pick(page, "class_skills", "Concentration")
    for tick in ("Knowledge", "Simple", "Light armor"):
        page.get_by_label(tick, exact=True).check()
    pick(page, "spell_list", "Druid")
    page.get_by_text("Add another Class feature").click()
    page.locator("#id_features-0-level").fill("9")
    pick(page, "features-0-feature", "Evasion")
    save(page)
    expect(page.locator("#id_levels-19-base_attack")).to_have_value("15")


def add_item(page):
    begin(page, "items", CLOAK)
    choose(page, {"Kind": "Wondrous", "Worn at": "Shoulders"})
    page.get_by_label("Price:", exact=True).fill("1,500 gp")
    for tick in ("Magic", "House rule"):
        page.get_by_label(tick, exact=True).check()
    add_effect(page, "Fortitude", 3, "Luck")
    add_effect(page, "A skill, or a family of skills", 5, "Competence").get_by_label("Which one").fill(
        "climb"
    )
    pick(page, "effects-1-when", "not wearing heavy armor")
    save(page)


def parts(stat):
    return [(part["origin"], part["type"], part["value"]) for part in stat["parts"] if part["applies"]]


def copper(file):
    purse = file["purse"]
    return purse["pp"] * 1000 + purse["gp"] * 100 + purse["sp"] * 10 + purse["cp"]


@pytest.mark.slow
def test_a_race_a_caster_and_an_item_from_the_admin_give_the_numbers_that_they_imply(admin_page):
    page = admin_page
    add_race(page)
    add_class(page)
    add_item(page)

    page.goto("/")
    page.get_by_label("Name", exact=True).fill("Korra")
    for choice in ("female", "stoneborn", "runecaster"):
        page.locator(f'input[value="{choice}"]').check()
    page.get_by_label("Level", exact=True).fill("12")
    page.get_by_role("button", name="Create character").click()
    page.get_by_label("Amount", exact=True).last.fill("1,500 gp")
    with page.expect_response("**/coins/"):
        page.get_by_role("button", name="Add gold").click()
    sheet_url = page.url
    before = page.request.get(f"{sheet_url}export.json").json()

    page.get_by_role("link", name="Store", exact=True).first.click()
    page.locator("#store-search").fill(CLOAK)
    expect(page.locator(".wares > li")).to_have_count(1)
    with page.expect_response("**/store/buy/**"):
        page.locator(".wares").get_by_role("button", name="Buy").click()
    page.goto(sheet_url)
    cloak = page.locator("#gear li", has_text=CLOAK)
    cloak.get_by_role("button", name="Equip", exact=True).click()
    expect(cloak.get_by_role("button", name="Unequip")).to_be_visible()

    file = page.request.get(f"{sheet_url}export.json").json()
    sheet = file["sheet"]
    assert sheet["problems"] == [] and copper(before) - copper(file) == 150_000
    assert (sheet["level"], sheet["size"], sheet["base_attack"]) == (12, "large", 9)
    assert ("race", "racial", 4) in parts(sheet["scores"]["str"])
    assert {("race", "natural-armor", 2), ("race", "size", -1)} <= set(parts(sheet["ac"]))
    assert {"Darkvision", "Evasion"} <= set(sheet["features"])
    assert ("item", "competence", 5) in parts(sheet["skills"]["climb"])

    modifiers = {ability: (stat["total"] - 10) // 2 for ability, stat in sheet["scores"].items()}
    bonus_spells = [max(0, (modifiers["wis"] - level) // 4 + 1) if level else 0 for level in range(7)]
    (casting,) = sheet["casting"]
    assert casting["slots"] == [*map(sum, zip(DRUID_SLOTS, bonus_spells, strict=True)), 0, 0, 0]
    assert len(file["spells"]["runecaster"]["prepared"]) == sum(casting["slots"])

    # The generator may have added a feat or another item.
    others = [
        part for part in sheet["fort"]["parts"] if part["origin"] in ("feat", "item") and part["applies"]
    ]
    fortitude = 8 + modifiers["con"] + 3 + sum(part["value"] for part in others if part["source"] != CLOAK)
    expect(page.locator('.stat[aria-label="Fortitude"] > b')).to_have_text(f"+{fortitude}")


@pytest.mark.slow
def test_an_effects_target_narrows_its_operations_and_offers_its_own_list(admin_page):
    begin(admin_page, "feats", "Gifted")
    row = add_effect(admin_page, "Armor Class", 1, "Dodge")
    which = row.get_by_label("Which one")
    expect(which).to_be_hidden()
    choose(row, {"Target": "A language"})
    expect(row.get_by_label("Operation:")).to_have_value("grant")
    assert "draconic" in which.evaluate("box => [...box.list.options].map(option => option.value)")
    admin_page.get_by_text("Add another Prerequisite").click()
    admin_page.locator("#id_prerequisites-0-kind").select_option("ability")
    assert admin_page.locator("#id_prerequisites-0-subject").evaluate("box => box.list.options.length") == 6


@pytest.mark.slow
def test_a_prestige_class_that_advances_casting_is_added_and_entered(admin_page):
    page = admin_page
    begin(page, "classes", "Star reader")
    page.locator("#id_kind").select_option("prestige")
    page.locator("#id_last_level").fill("5")
    page.locator("#id_advances").select_option("arcane")
    page.get_by_text("Add another entry requirement").click()
    page.locator("#id_prerequisites-0-kind").select_option("skill-ranks")
    page.locator("#id_prerequisites-0-subject").fill("knowledge-the-planes")
    page.locator("#id_prerequisites-0-minimum").fill("8")
    save(page)

    page.goto("/")
    page.get_by_label("Name", exact=True).fill("Orrin")
    page.locator("#options > summary").click()
    for field, value in (("gender", "male"), ("race", "human"), ("character_class", "star-reader")):
        page.locator(f'input[name="{field}"][value="{value}"]').check()
    page.get_by_role("button", name="Create character").click()
    expect(page.get_by_role("alert")).to_have_text("A star reader is at least level 6.")
    page.get_by_label("Level", exact=True).fill("9")
    page.get_by_role("button", name="Create character").click()
    expect(page.locator("main")).to_contain_text("Star reader 4")
    sheet = page.request.get(f"{page.url}export.json").json()["sheet"]
    assert sheet["problems"] == []
    assert [casting["caster_level"] for casting in sheet["casting"]] == [9]
