from unittest.mock import patch

import pytest

from characters.models import Character

pytestmark = pytest.mark.django_db


def test_the_list_is_filtered_without_any_sheet(client):
    chosen = {"cr": "3", "type": "giant", "size": "large", "environment": "Temperate hills"}
    with patch("characters.reference.monsters.compute_sheet") as compute:
        page = client.get("/reference/monsters/", chosen)
    assert [row["link"].text for row in page.context["rows"]] == ["Ogre"] and not compute.called
    assert "Brown bear" in client.get("/reference/monsters/", {"q": "grizzly"}).text
    assert "Orc" in client.get("/reference/monsters/", {"cr": "1/2"}).text


def test_a_page_has_the_stat_block_and_the_entry(client):
    page = client.get("/reference/monsters/troll/").text
    for words in (
        "6d8+36 (63 hp)",
        "Regeneration",
        "Cold mountains",
        "Organization",
        "By character class",
        "+5",
    ):
        assert words in page


def test_a_template_has_its_changes_and_an_example(client):
    page = client.get("/reference/templates/vampire/").text
    assert "Str +6" in page and "no Con" in page and "11d12" in page


def test_a_monster_is_saved_once(client):
    sent = {
        "monster": "owlbear",
        "hit_dice": "9",
        "template": "Fiendish",
        "token": "a" * 32,
    }
    client.get("/reference/monsters/owlbear/")
    address = client.post("/characters/monster/", sent).url
    assert client.post("/characters/monster/", sent).url == address
    assert list(Character.objects.values_list("name", "level")) == [("Fiendish owlbear", 9)]


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"hit_dice": "40"}, "not 40"),
        ({"hit_dice": "x"}, "whole number"),
        ({"template": "Vampire"}, "humanoid"),
        ({"monster": "nobody"}, "no monster called"),
    ],
)
def test_a_refusal_says_why_and_saves_nothing(client, sent, cause):
    assert cause in client.post("/characters/monster/", {"monster": "owlbear"} | sent, follow=True).text
    assert not Character.objects.exists()


@pytest.mark.parametrize(
    "sent", [{"race": "ogre"}, {"race": "elf", "creature": "Ogre"}, {"creature": "ogre"}]
)
def test_the_creation_form_takes_a_creature_and_templates(client, sent):
    who = {
        "name": "Grug",
        "gender": "male",
        "character_class": "barbarian",
        "level": "2",
        "templates": "fiendish",
    }
    assert "iendish ogre" in client.post("/", who | sent, follow=True).text
    assert Character.objects.get().level == 6
