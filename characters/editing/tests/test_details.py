"""Name, looks, notes and scores, and what every editing page does about two tabs and bad input."""

import pytest

from characters.editing.tests.pages import generated, page_of, saved, sheet_now
from characters.formats.character_file import read_character
from characters.models import Character
from characters.storage import database
from characters.tests.factories import CharacterFactory

FORMS = ("edit/details/", "edit/scores/", "edit/level/1/", "edit/level/5/", "edit/spells/", "edit/prepare/")


@pytest.fixture
def fighter(owner):
    return CharacterFactory(owner=owner)


def test_details_are_saved_and_the_name_is_cleaned(owner_client, fighter):
    page = page_of(owner_client, fighter, "edit/details/")
    sheet = page.send(
        name="Rand  Al’Thor", gender="male", alignment="cg", age="31", notes="<b>Owes</b>\r\n5 gp"
    )
    build = saved(fighter).build
    assert (build.name, build.gender, build.alignment) == ("Rand Al'Thor", "male", "cg")
    assert (build.appearance.age, build.notes) == (31, "<b>Owes</b>\n5 gp")
    assert "&lt;b&gt;Owes" in sheet.text


def test_a_bad_name_is_refused_and_what_was_typed_is_kept(owner_client, fighter):
    page = page_of(owner_client, fighter, "edit/details/").send(name="The 133t 0n3", notes="Keep me")
    assert page.status == 422
    assert "only letters" in page.text
    assert (page.values["name"], page.values["notes"]) == (["The 133t 0n3"], ["Keep me"])
    assert saved(fighter).build.notes == ""


def test_an_imported_name_outside_the_rule_does_not_stop_other_edits(owner_client, owner):
    guard = CharacterFactory(owner=owner, name="Guard #3")
    page_of(owner_client, guard, "edit/details/").send(notes="Asleep")
    assert (saved(guard).build.name, saved(guard).build.notes) == ("Guard #3", "Asleep")


def test_a_barred_alignment_is_offered_last_and_saved_as_a_problem(owner_client, owner, book):
    monk = CharacterFactory(owner=owner, classes=["monk"])
    page = page_of(owner_client, monk, "edit/details/")
    assert page.options["alignment"][0][1:4] == ["Lawful good", "Lawful neutral", "Lawful evil"]
    assert page.options["alignment"][0][-1] == "Chaotic evil: not for the monk class"
    assert "Monk cannot be chaotic evil" in page.send(alignment="ce").text
    assert saved(monk).build.alignment == "ce"


def test_typed_scores_come_before_the_race(owner_client, owner, book):
    dwarf = CharacterFactory(owner=owner, race="dwarf")
    page_of(owner_client, dwarf, "edit/scores/").send(con="17")
    assert sheet_now(book, dwarf).scores["con"].total == 19


def test_a_stale_edit_is_kept_shown_and_saved_only_when_sent_again(owner_client, fighter):
    first, second = (page_of(owner_client, fighter, "edit/details/") for _ in range(2))
    first.send(notes="From the first tab")
    refused = second.send(notes="From the second tab")
    assert refused.status == 409
    assert "From the first tab" in refused.text
    assert refused.values["notes"] == ["From the second tab"]
    assert saved(fighter).build.notes == "From the first tab"
    refused.send()
    assert saved(fighter).build.notes == "From the second tab"


def test_checking_a_draft_saves_nothing_and_does_not_freshen_a_stale_page(owner_client, fighter):
    first, second = (page_of(owner_client, fighter, "edit/scores/") for _ in range(2))
    first.send(dex="8")
    checked = second.send(str="3", check="1")
    assert saved(fighter).build.base_scores["str"] == 18
    assert checked.send().status == 409


def test_damage_taken_in_another_tab_neither_refuses_an_edit_nor_is_lost(owner_client, fighter):
    page = page_of(owner_client, fighter, "edit/details/")
    owner_client.post(f"{fighter.get_absolute_url()}play/health/", {"change": "damage", "amount": 3})
    page.send(notes="Ouch")
    assert (saved(fighter).play.damage, saved(fighter).build.notes) == (3, "Ouch")


@pytest.mark.parametrize("class_key", ["wizard", "cleric", "bard", "ranger", "monk"])
def test_saving_a_page_untouched_changes_nothing(owner_client, owner, book, class_key):
    character = generated(book, owner, class_key, 6)
    database.change(character, lambda data: setattr(data.build, "notes", "\n Two\nlines "))
    before = saved(character)
    for place in FORMS:
        assert page_of(owner_client, character, place).send().status == 200
        assert saved(character) == before, place


@pytest.mark.parametrize("junk", ["<i>\x00", "%00", "9" * 30_000, "²"], ids=range(4))
def test_junk_in_any_field_never_crashes_and_what_is_saved_imports_again(owner_client, owner, book, junk):
    wizard = generated(book, owner, "wizard", 1)
    for place in (
        "edit/details/",
        "edit/scores/",
        "edit/level/1/",
        "edit/spells/",
        "edit/prepare/",
        "level-up/",
    ):
        page = page_of(owner_client, wizard, place)
        names = {name.partition("skill-")[0]: name for name in page.values if "csrf" not in name}
        for name in names.values():
            now = {"revision": Character.objects.get().revision}
            status = owner_client.post(page.url, page.values | now | {name: junk}).status_code
            assert status in (302, 409, 422), (place, name)
    file = owner_client.get(f"{wizard.get_absolute_url()}export.json").content
    assert read_character(book, file).build == saved(wizard).build


@pytest.mark.parametrize("place", [*FORMS, "edit/", "level-up/", "take-back/", "reroll/gear/"])
def test_a_stranger_finds_no_editing_page(stranger_client, fighter, place):
    assert stranger_client.get(fighter.get_absolute_url() + place).status_code == 404
