"""Levelling up into a prestige class, and out of it at its end."""

import re

import pytest

from characters.editing.tests.pages import generated, level_up, page_of, saved, sheet_now
from characters.storage import database
from characters.tests.careers import career


@pytest.fixture
def rogue(owner, book):
    points = {"disguise": 4, "hide": 8, "move-silently": 8}
    return database.save_new(owner, career(book, "rogue 5", alignment="ne", int=14, points=points))


def classes(character):
    return saved(character).build.class_levels()


def test_the_page_lists_the_open_classes_and_what_each_other_lacks(owner_client, rogue):
    is_open, closed = page_of(owner_client, rogue, "level-up/").text.split("Not open")
    assert "Assassin 1" in is_open and "Warrior 1" in is_open and 'class="against"' not in is_open
    blackguard = closed.split("Blackguard 1")[1].split("</label>")[0]
    assert re.findall("Needs (.*?)[.]", blackguard) == [
        "base attack +6", "Cleave", "Improved Sunder", "Power Attack", "2 ranks in Knowledge (religion)",
    ]  # fmt: skip


def test_a_story_requirement_is_ticked_once(owner_client, rogue):
    refused = page_of(owner_client, rogue, "level-up/").send(character_class="assassin")
    assert "To become an assassin, tick the box" in refused.text and classes(rogue) == {"rogue": 5}
    refused.send(story="assassin")  # the class is still chosen
    level_up(owner_client, rogue)
    assert classes(rogue) == {"rogue": 5, "assassin": 2}


def test_one_click_after_a_classs_last_level_goes_back_to_the_class_before(owner_client, owner, book):
    cleric = database.save_new(owner, career(book, "cleric 7/thaumaturgist 5", wis=18))
    assert page_of(owner_client, cleric, "level-up/").values["character_class"] == ["cleric"]
    level_up(owner_client, cleric)
    assert classes(cleric) == {"cleric": 8, "thaumaturgist": 5}


@pytest.mark.parametrize("caster", ["wizard", "sorcerer"])
def test_an_advancing_level_brings_spells_and_taking_it_back_removes_them(owner_client, owner, book, caster):
    character = generated(book, owner, caster, 7)
    before = saved(character).build.spells[caster].known
    level_up(owner_client, character, character_class="loremaster")
    assert len(saved(character).build.spells[caster].known) > len(before)
    assert [problem.code for problem in sheet_now(book, character).problems] == ["class"]
    page_of(owner_client, character, "take-back/").send()
    assert saved(character).build.spells[caster].known == before
    assert sheet_now(book, character).problems == []


def test_each_levels_page_offers_the_class_to_advance(owner_client, owner, book):
    both = database.save_new(owner, career(book, "cleric 3/wizard 5/loremaster 2", int=18, wis=14))
    page_of(owner_client, both, "edit/level/10/").send({"pick-advanced-class": "cleric"})
    assert [each.caster_level.total for each in sheet_now(book, both).casting] == [4, 6]
    assert "pick-advanced-class" in page_of(owner_client, both, "edit/level/9/").values
