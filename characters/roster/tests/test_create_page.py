import pytest
from django.contrib.auth import get_user_model
from django.utils.html import escape

from characters.models import Character, CharacterClass, Race
from characters.storage import database

pytestmark = pytest.mark.django_db

TYPED = {"name": "Brunna", "gender": "female", "race": "dwarf", "character_class": "cleric", "level": "3"}


def created(client, **changes):
    response = client.post("/", TYPED | changes)
    assert response.status_code == 302, response.context["form"].errors
    character = Character.objects.latest("created_at")
    assert response.url == f"/characters/{character.pk}/"
    return character


def test_looking_at_the_form_saves_nothing(client):
    assert "winged dragon" in client.get("/").text
    assert "winged dragon" not in client.get("/?another").text
    assert not get_user_model().objects.exists()


def test_five_fields_give_a_character_that_only_this_browser_can_open(client, stranger_client):
    character = created(client)
    assert (character.name, character.race_id, character.class_line) == ("Brunna", "dwarf", "Cleric 3")
    assert client.get(character.get_absolute_url()).status_code == 200
    assert stranger_client.get(character.get_absolute_url()).status_code == 404


def test_inputs_are_cleaned_and_taken_in_any_letter_case(client):
    character = created(client, name=" Rand  Al’Thor", gender="MALE", race="half elf", character_class="BARD")
    assert (character.name, character.build["gender"]) == ("Rand Al'Thor", "male")
    assert (character.race_id, character.class_line) == ("half-elf", "Bard 3")


@pytest.mark.parametrize(
    ("field", "text", "message"),
    [
        ("name", "The 133t <b>0n3", "only letters"),
        ("name", "", "at least one letter"),
        ("name", "n" * 26, "at most 25"),
        ("gender", "yes", "Male or Female"),
        ("race", "owlfolk", "no race called"),
        ("creature", "wolf", "cannot take class levels"),
        ("templates", "sparkly", "no template called"),
        ("character_class", "", "Choose a class"),
        ("level", "21", "from 1 to 20"),
        ("level", "9" * 5000, "from 1 to 20"),
        ("seed", "-1", "whole number"),
        ("wealth", "lots", "Wealth must be"),
        ("wealth_gp", "npc", "in gold pieces"),
        ("scores", "3d6", "must be one of"),
        ("race", "el\0f", "Null characters"),
    ],
)
def test_a_wrong_value_gets_a_message_at_its_field_and_the_rest_stays(client, field, text, message):
    typed = TYPED | {field: text}
    response = client.post("/", typed)
    assert list(response.context["form"].errors) == [field]
    assert (
        message in response.text.split(f'<ul class="errorlist" id="id_{field}_error">')[1].split("</ul>")[0]
    )
    assert f'name="name" value="{escape(typed["name"])}"' in response.text
    assert field == "gender" or 'value="female" checked' in response.text
    assert not Character.objects.exists() and not get_user_model().objects.exists()


@pytest.mark.parametrize(
    ("options", "gp"), [({"wealth": "npc"}, 2500), ({"wealth": "pc"}, 2700), ({"wealth_gp": "1,234"}, 1234)]
)
def test_wealth_comes_from_the_chosen_table_or_the_typed_amount(client, options, gp):
    assert created(client, **{"wealth": "class"} | options).build["budget_cp"] == gp * 100


def test_the_same_seed_gives_the_same_character(client):
    first, second = (database.data_of(created(client, seed="0")) for _ in range(2))
    assert first.build == second.build and first.build.seed == 0


def test_surprise_me_fills_in_a_form_that_can_be_sent(client):
    filled = client.post("/", {"surprise": "1", "level": "14"}).context["form"].initial
    assert not Character.objects.exists()
    assert created(client, **{field: filled[field] for field in TYPED}).level == 14


def test_a_suggested_name_suits_the_chosen_race_and_gender(client, book):
    filled = client.post("/", TYPED | {"suggest": "1", "name": ""}).context["form"].initial
    assert filled["name"].startswith(book.races["dwarf"].female_names)
    assert (filled["race"], filled["character_class"]) == ("dwarf", "cleric")


def test_past_the_limit_the_form_says_so_and_keeps_what_was_typed(client, settings):
    settings.MOST_OWNED = 1
    created(client)
    response = client.post("/", TYPED)
    assert response.status_code == 429
    assert "can keep 1" in response.text and 'value="Brunna"' in response.text


@pytest.mark.parametrize(
    ("button", "table", "what"),
    [("surprise", Race, "race"), ("suggest", Race, "race"), ("surprise", CharacterClass, "class")],
)
def test_with_everything_retired_the_form_says_so_and_keeps_what_was_typed(client, button, table, what):
    table.objects.update(retired=True)
    page = client.post("/", {"name": "Brunna", button: "1"}).text
    assert f"This site offers no {what} just now" in page
    assert 'value="Brunna"' in page


def test_more_steers_the_character(client):
    build = created(client, alignment="evil", plan="Battle priest", domains="war, death").build
    assert (build["alignment"][-1], build["plan"]) == ("e", "cleric-battle-priest")
    assert build["levels"][0]["choices"]["domains"] == ["war", "death"]


def test_a_mix_or_a_rating_stands_in_for_the_class_or_level(client):
    assert created(client, character_class="", mix="fighter 2/rogue 3").level == 5
    assert created(client, challenge_rating="4").level == 4


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"mix": "fighter 2/ninja 1"}, "no class called"),
        ({"school": "illusion"}, "A cleric has no specialty"),
    ],
)
def test_steering_that_cannot_be_done_says_why_and_keeps_what_was_typed(client, typed, message):
    page = client.post("/", TYPED | typed | {"domains": "sun"}).text
    assert message in page
    assert 'value="sun"' in page and '<details id="options" open' in page


def test_the_core_classes_come_first_and_a_prestige_class_says_its_lowest_level(client):
    page = client.get("/").text
    assert page.index('value="wizard"') < page.index('value="adept"') < page.index('value="assassin"')
    assert (
        "An assassin is at least level 6." in client.post("/", TYPED | {"character_class": "assassin"}).text
    )
    assert "Assassin 1" in created(client, character_class="assassin", level="6").class_line


def test_other_classes_sit_behind_more_which_stays_open_on_the_chosen_one(client):
    front, more = client.get("/").text.split('<details id="options" >')
    assert 'value="wizard"' in front
    assert 'value="adept"' in more
    assert '<details id="options" open>' in client.post("/", TYPED | {"character_class": "assassin"}).text
