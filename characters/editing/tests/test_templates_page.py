"""Adding and removing a template in the editor, and a monster's Hit Dice."""

import pytest

from characters.editing.tests.pages import generated, level_up, page_of, saved
from characters.generator.monsters import make_monster
from characters.storage import database

PLACE = "edit/templates/"


@pytest.fixture
def owner(db, client, django_user_model):
    user = django_user_model.objects.create_user("owner")
    client.force_login(user)
    return user


def send(client, character, **fields):
    return client.post(character.get_absolute_url() + PLACE, fields, follow=True).content.decode()


def test_a_template_goes_on_and_comes_off(book, client, owner):
    character = generated(book, owner, "fighter", 3, alignment="lg")
    before = saved(character)
    assert "The alignment is now lawful evil." in send(client, character, template="vampire")
    character.refresh_from_db()
    assert character.race_name == "Vampire human"
    assert "Vampire human" in page_of(client, character, "").text
    send(client, character, remove="vampire")
    assert saved(character) == before


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"template": "lich"}, "Lich needs"),
        ({"template": "nothing"}, "Choose one of the templates"),
        ({"template": "lycanthrope", "animal": "ogre"}, "of the animal type"),
        ({"template": "ghost"}, "tick from 1 to 3"),
        ({"remove": "vampire"}, "does not have that template"),
    ],
)
def test_a_refusal_changes_nothing(book, client, owner, fields, reason):
    character = generated(book, owner, "fighter", 3)
    before = saved(character)
    assert reason in send(client, character, **fields)
    assert saved(character) == before


def test_a_skeletons_levels_wait_unchanged(book, client, owner):
    character = generated(book, owner, "wizard", 5)
    before = saved(character)
    send(client, character, template="skeleton")
    for place in (
        "edit/level/3/",
        "edit/skills/",
        "edit/spells/",
        "level-up/",
        "take-back/",
        "reroll/feats/",
    ):
        assert client.get(character.get_absolute_url() + place).url.endswith(PLACE)
    for place in ("", "edit/", "edit/details/", "edit/scores/"):
        assert page_of(client, character, place).status == 200
    send(client, character, remove="skeleton")
    assert saved(character) == before


def test_one_click_passes_over_an_animals_hit_dice(book, client, owner):
    character = generated(book, owner, "rogue", 2)
    send(client, character, template="lycanthrope", animal="wolf")
    level_up(client, character)
    assert saved(character).build.class_levels() == {"rogue": 3, "animal-hit-dice": 2}


def test_a_monster_grows_to_the_end_of_its_range(book, client, owner):
    character = database.save_new(owner, make_monster(book, "wolf", hit_dice=3))
    assert "It grows to Large size." in level_up(client, character).content.decode()
    for _ in range(2):
        level_up(client, character)
    assert "Wolf has from 2 to 6 Hit Dice" in level_up(client, character).content.decode()
    assert len(saved(character).build.levels) == 6
