"""A saved monster on the pages that any character has."""

import io
import json

import pytest
from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db.models import ProtectedError

from characters import models
from characters.generator.monsters import make_monster
from characters.rules.compute import compute_sheet
from characters.storage.database import data_of, save_new
from characters.storage.rulebook import current_rulebook

PAGES = (
    "", "edit/", "edit/details/", "edit/scores/", "edit/level/1/", "level-up/", "print/", "stat-block/",
    "export.json", "reroll/scores/", "reroll/skills/", "reroll/feats/", "reroll/gear/", "reroll/looks/",
    "rules/actions/", "rules/actions/trip/",
)  # fmt: skip


@pytest.fixture
def saved(db, client):
    user = get_user_model().objects.create_user("keeper")
    client.force_login(user)
    return lambda name: save_new(user, make_monster(current_rulebook(), name, seed=1))


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["orc", "marilith", "wraith", "rat swarm", "dark naga", "gelatinous cube", "toad"]
)
def test_every_page_opens(client, saved, name):
    character = saved(name)
    for page in PAGES:
        assert client.get(character.get_absolute_url() + page).status_code == 200, page
    assert character.race_name in client.get("/characters/", {"q": name}).text


def test_one_click_gives_an_ogre_its_favored_class(client, saved):
    character = saved("ogre")
    for _ in range(2):
        client.post(character.get_absolute_url() + "level-up/", {"level": 4})
    character.refresh_from_db()
    assert character.class_line == "4 HD/Barbarian 1"


def test_an_innate_caster_can_edit_its_spells(client, saved):
    character = saved("dark naga")
    spell = current_rulebook().spells[data_of(character).build.spells["sorcerer"].known[0]]
    assert spell.name in client.get(character.get_absolute_url() + "edit/spells/").text


def test_a_creature_in_use_cannot_be_deleted(saved):
    saved("troll")
    with pytest.raises(ProtectedError):
        models.Creature.objects.get(pk="troll").delete()


def test_a_row_with_only_the_first_columns_makes_a_monster(db):
    row = models.Creature.objects.create(
        key="moor-cat", name="Moor cat", hit_dice=3, hp=19, constitution=14, strength=14, base_attack=2,
        base_fort=3, base_ref=3, base_will=3, other_speeds="climb 20 ft.", senses="scent",
        skills="Hide +4, Spot +3", specials="Pounces",
    )  # fmt: skip
    row.attacks.create(name="bite", damage="1d6", strength_percent=150)
    book = current_rulebook()
    sheet = compute_sheet(book, make_monster(book, "moor cat"))
    assert (sheet.hp.total, sheet.will.total, sheet.movement, sheet.problems) == (19, 4, ["climb 20 ft."], [])
    assert [(each.bonuses, each.damage) for each in sheet.attacks] == [([4], "1d6+3")]
    assert [sheet.skills[key].stat.total for key in ("hide", "spot")] == [4, 3]


@pytest.mark.parametrize(
    ("column", "value", "said"),
    [
        ("gear", ["longsword shiny"], "“shiny” is no bonus"),
        ("ranks", ["hide:lots"], "a key, a colon and a number"),
        ("advancement", ["9-16:vast"], "should be like 9-16:huge"),
        ("challenge_rating", "hard", "not a challenge rating"),
        ("class_levels", ["fighter"], "Give each class a level"),
        ("base", "nothing", "not the key of a race"),
        ("base_scores", ["10"], "six numbers"),
    ],
)
def test_a_row_that_cannot_be_read_is_refused(db, column, value, said):
    with pytest.raises(ValidationError) as refusal:
        models.Creature(key="odd", name="Odd", **{column: value}).full_clean()
    assert said in refusal.value.message_dict[column][0]


def test_the_command_prints_a_monster_or_says_why_not(db):
    out = io.StringIO()
    call_command("monster", "Dire", "wolf", "--format", "json", stdout=out)
    assert json.loads(out.getvalue())["sheet"]["hp"]["total"] == 45
    with pytest.raises(CommandError, match="no monster called “wolff”"):
        call_command("monster", "wolff")
