"""Gaining a level and taking it back."""

from dataclasses import replace
from random import Random

import pytest

from characters.editing import levels
from characters.editing.differences import choice_changes
from characters.editing.tests.pages import generated, level_up, page_of, saved, sheet_now
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.rules.levels.replay import Replay, standing_after
from characters.storage import database
from characters.tests.factories import CharacterFactory


def test_lv_6_a_new_roll_adds_to_the_old_ones_also_after_reopening(owner_client, owner, book):
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10)
    fighter = CharacterFactory(owner=owner, classes=["fighter"] * 3, scores=scores)
    for number, roll in enumerate((10, 3, 7), 1):
        page_of(owner_client, fighter, f"edit/level/{number}/").send(hit_die=roll)
    page_of(owner_client, fighter, "level-up/").send(choose="1").send(hit_die=5)
    file = owner_client.get(f"{fighter.get_absolute_url()}export.json").json()
    assert [level["hit_die"] for level in file["levels"]] == [10, 3, 7, 5]
    assert file["sheet"]["hp"]["total"] == 25


def test_one_click_makes_the_picks_and_says_what_was_gained(owner_client, owner, book):
    rogue = generated(book, owner, "rogue", 2)
    before = saved(rogue)
    said = level_up(owner_client, rogue).content.decode()
    assert saved(rogue).build.levels[:2] == before.build.levels
    assert saved(rogue).loadout == before.loadout
    assert not sheet_now(book, rogue).problems
    for words in ("Level 3: Rogue 3.", "base attack +2", "Feats: ", "Sneak attack +2d6"):
        assert words in said


def test_a_double_click_adds_one_level(owner_client, owner, book):
    fighter = generated(book, owner, "fighter", 1)
    page = page_of(owner_client, fighter, "level-up/")
    page.send()
    assert "no further level was added" in page.send().text
    assert len(saved(fighter).build.levels) == 2


def test_level_20_is_the_top(owner_client, owner, book):
    fighter = generated(book, owner, "fighter", 20)
    assert "Level up" not in page_of(owner_client, fighter, "").text
    assert "Level 20 is the highest" in level_up(owner_client, fighter).content.decode()
    assert len(saved(fighter).build.levels) == 20


def test_a_barred_class_says_why_and_can_still_be_taken(owner_client, owner, book):
    monk = generated(book, owner, "monk", 2)
    page = page_of(owner_client, monk, "level-up/")
    assert "barbarian cannot be lawful" in page.text
    assert "No more monk levels after this" in page.text
    assert "Level 3: Barbarian cannot be lawful" in page.send(character_class="barbarian").text


def test_a_first_wizard_level_brings_a_spellbook_through_the_ledger(owner_client, owner, book):
    fighter = generated(book, owner, "fighter", 1)
    level_up(owner_client, fighter, character_class="wizard")
    assert "spellbook" in saved(fighter).loadout.items[-1].type
    assert "with level 2" in fighter.inventory.ledger.latest("id").text


@pytest.mark.parametrize(
    ("class_key", "level", "new_class"),
    [
        ("wizard", 4, "wizard"),
        ("wizard", 11, "wizard"),
        ("sorcerer", 5, "sorcerer"),
        ("bard", 3, "bard"),
        ("cleric", 8, "cleric"),
        ("ranger", 3, "ranger"),
        ("druid", 2, "sorcerer"),
    ],
)
@pytest.mark.parametrize("seed", [1, 2])
def test_taking_a_level_back_restores_the_build(owner_client, owner, book, class_key, level, new_class, seed):
    character = generated(book, owner, class_key, level, seed)
    before = saved(character)
    level_up(owner_client, character, character_class=new_class)
    page = page_of(owner_client, character, "take-back/")
    page.send()
    assert saved(character) == before
    assert page.send().status == 200  # the same form again is answered as before, and acts once
    assert saved(character) == before


def test_copied_spells_neither_use_up_a_levels_two_nor_go_with_it(owner_client, owner, book):
    wizard = generated(book, owner, "wizard", 2)
    database.change(
        wizard, lambda data: data.build.spells["wizard"].known.extend(["fireball", "haste", "fly"])
    )
    known = saved(wizard).build.spells["wizard"].known
    level_up(owner_client, wizard)
    assert len(saved(wizard).build.spells["wizard"].known) == len(known) + 2
    page_of(owner_client, wizard, "take-back/").send()
    assert saved(wizard).build.spells["wizard"].known == known


def test_the_spells_known_can_be_kept_when_a_level_goes(owner_client, owner, book):
    wizard = generated(book, owner, "wizard", 3)
    known = saved(wizard).build.spells["wizard"].known
    page_of(owner_client, wizard, "take-back/?keep-spells").send()
    assert (len(saved(wizard).build.levels), saved(wizard).build.spells["wizard"].known) == (2, known)


def test_a_rage_ends_with_the_level_that_gave_it(owner_client, owner):
    fighter = CharacterFactory(owner=owner, classes=["fighter", "barbarian"])
    database.change(fighter, lambda data: data.play.active.update(rage=0))
    page_of(owner_client, fighter, "take-back/").send()
    assert saved(fighter).play.active == {}


def test_the_first_level_cannot_be_taken_back(owner_client, owner):
    fighter = CharacterFactory(owner=owner)
    response = owner_client.post(f"{fighter.get_absolute_url()}take-back/", follow=True)
    assert "The first level cannot be taken back." in response.content.decode()


@pytest.mark.parametrize("seed", [0, 1, 6, 9, 21, 33])
def test_levels_in_any_legal_class_stay_legal_and_come_off_again(book, seed):
    rng = Random(seed)
    data = generate(book, Request(level=1, seed=seed, scores="points"))
    for number in range(2, 13):
        has = standing_after(book, data.build)
        key = rng.choice([key for key, row in book.classes.items() if not has.why_not_class(row)])
        by_hand = levels.fill_level(book, levels.level_up_bare(book, data, key, rng), number, rng)
        assert not Replay(book, by_hand.build).problems
        before, data = data, levels.level_up(book, data, key, rng)
        back = levels.take_back_level(book, data)
        assert choice_changes(book, before, replace(back, loadout=before.loadout)) == []


def test_a_feature_and_the_feat_that_it_grants_are_named_once(owner_client, owner):
    fighter = CharacterFactory(owner=owner, classes=["fighter"])
    values = {"level": "1", "character_class": "wizard", "choose": "1"}
    reply = owner_client.post(f"{fighter.get_absolute_url()}level-up/", values, follow=True)
    assert str(next(iter(reply.context["messages"]))).count("Scribe Scroll") == 1
