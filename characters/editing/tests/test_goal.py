"""A prestige class as the goal of one-click levels."""

from random import Random

import pytest

from characters.editing import levels
from characters.editing.tests.pages import generated, level_up, page_of, saved, sheet_now
from characters.generator.way_in import next_class
from characters.tests.generated import faults, make


def test_a_goal_is_chosen_in_the_details_and_one_click_levels_reach_it(owner_client, owner, book):
    rogue = generated(book, owner, "rogue", 3, alignment="ne")
    export = f"{rogue.get_absolute_url()}export.json"
    assert owner_client.get(export).json()["version"] == 1
    assert "Set a goal" in page_of(owner_client, rogue, "level-up/").text
    page_of(owner_client, rogue, "edit/details/").send(goal="assassin")
    assert "can enter it at level 6" in page_of(owner_client, rogue, "level-up/").text
    assert "can enter it at level 6" in page_of(owner_client, rogue, "edit/details/").text
    file = owner_client.get(export).json()
    assert (file["version"], file["goal"]) == (2, "assassin")

    for _ in range(2):
        level_up(owner_client, rogue)
    assert "tick the box" in level_up(owner_client, rogue).text
    page = page_of(owner_client, rogue, "level-up/")
    assert page.values["character_class"] == ["assassin"]
    page.send(story="assassin")
    level_up(owner_client, rogue)
    assert saved(rogue).build.class_levels() == {"rogue": 5, "assassin": 2}
    assert not sheet_now(book, rogue).problems


def test_a_goal_out_of_reach_says_so_and_levels_go_on_as_before(owner_client, owner, book):
    fighter = generated(book, owner, "fighter", 2)
    page_of(owner_client, fighter, "edit/details/").send(goal="dwarven-defender")
    assert "finds no way into it" in page_of(owner_client, fighter, "edit/details/").text
    level_up(owner_client, fighter)
    assert saved(fighter).build.class_levels() == {"fighter": 3}


@pytest.mark.parametrize(
    ("start", "goal", "level"),
    [("wizard 3", "eldritch-knight", 7), ("wizard 1", "loremaster", 8), ("wizard 10", "archmage", 20)],
)
def test_one_click_levels_find_the_classes_feats_and_spells(book, start, goal, level):
    data, rng = make(book, start, race="human", wealth="npc"), Random(1)
    data.build.goal = goal
    while len(data.build.levels) < level:
        data = levels.level_up(book, data, next_class(book, data.build), rng)
    assert goal in data.build.class_levels()
    assert faults(book, data) == []
