import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.rules.build import FeatPick, Prepared, SpellPicks
from characters.storage import database
from characters.tests.builds import character
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Coins, Gear, Loadout

pytestmark = pytest.mark.django_db


def sheet_of(client, character):
    response = client.get(character.get_absolute_url())
    assert response.status_code == 200
    return response.text


def stat(html, label):
    """The number and its parts, as a reader sees them."""
    markup = re.search(rf'aria-label="{label}">(.*?)(?:</b>|</small>)(?:</span>){{2,3}}(?!<s)', html)[1]
    return " ".join(re.sub("<[^>]+>", " ", markup).split())


def test_a_number_shows_its_parts_and_why_one_does_not_count(owner, owner_client):
    items = [
        Gear(type="scale-mail", name="Scale mail", slot="chestpiece"),
        Gear(type="bracers-of-armor-1", name="Bracers", slot="arms"),
    ]
    armor_class = stat(sheet_of(owner_client, CharacterFactory(owner=owner, items=items)), "Armor Class")
    assert armor_class.startswith("16 ")
    assert "Scale mail armor +4" in armor_class
    assert re.search(r"Bracers armor \+1 Does not count: .*Scale mail", armor_class)


def test_a_situational_bonus_stands_beside_the_total(owner, owner_client):
    html = sheet_of(owner_client, CharacterFactory(owner=owner, race="dwarf"))
    assert stat(html, "Fortitude").startswith("+5 ")  # +2 base, +3 for Constitution 16
    assert re.search(r"<li><label[^>]*><input[^>]*>[^<]*\+2 racial[^<]*poison", html)


def test_what_a_condition_forbids_is_said_once(owner, owner_client):
    hero = CharacterFactory(owner=owner)
    database.change(hero, lambda data: data.play.active.update(fatigued=0))
    assert sheet_of(owner_client, hero).count("No charging while fatigued") == 1


@pytest.mark.parametrize(
    ("armor", "pounds", "chips"),
    [
        ("chain-shirt", 75, []),
        ("chain-shirt", 76, ["Medium load"]),
        ("full-plate", 51, []),  # it takes more than a medium load would
        ("breastplate", 171, ["Heavy load"]),
        ("full-plate", 251, ["Overloaded"]),
    ],
)
def test_the_bar_names_a_load_that_hampers(owner, owner_client, armor, pounds, chips):
    """Strength 18 carries 100, 200 and 300 lb, and a pound is 50 coins."""
    worn = [Gear(type=armor, name="Armor", slot="chestpiece")]
    data = database.data_of(CharacterFactory())
    data.loadout = Loadout(worn, Coins(cp=50 * pounds), coins_weigh=True)
    html = sheet_of(owner_client, database.save_new(owner, data))
    assert re.findall(r'href="#defenses">([^<]+)', html) == chips


def test_the_sheet_links_to_the_reference(owner, owner_client):
    html = sheet_of(owner_client, CharacterFactory(owner=owner))
    for page in ("races/human", "classes/fighter", "items/longsword"):
        assert f'href="/reference/{page}/"' in html


def test_spells_show_their_slots_and_dc_and_open_into_details(owner, owner_client):
    scores = {"str": 10, "dex": 10, "con": 10, "int": 16, "wis": 10, "cha": 10}
    spells = {"wizard": SpellPicks(known=["sleep"], prepared=[Prepared("sleep")] * 2)}
    html = sheet_of(
        owner_client, CharacterFactory(owner=owner, classes=["wizard"], scores=scores, spells=spells)
    )
    assert "Sleep <small>DC 14</small>" in html and "×2</span>" in html
    assert "DC 14: 10 + spell level 1, +3 for Intelligence." in html
    assert "Will negates" in owner_client.get(re.search(r'hx-get="([^"]+/sleep/)"', html)[1]).text
    assert owner_client.get("/spells/no-such-spell/").status_code == 404


def test_keys_that_the_tables_lack_are_listed_and_the_sheet_still_opens(owner, owner_client):
    spells = {"wizard": SpellPicks(known=["lost-spell"], prepared=[Prepared("lost-spell")])}
    items = [Gear(type="lost-item", name="Heirloom")]
    character = CharacterFactory(owner=owner, classes=["wizard"], spells=spells, items=items)
    database.change(character, lambda data: data.build.levels[0].feats.append(FeatPick("lost-feat")))
    problems = sheet_of(owner_client, character).split('id="problems"')[1].split("</details>")[0]
    assert all(key in problems for key in ("lost-spell", "lost-item", "lost-feat"))


def test_markup_in_names_stays_text(owner, owner_client):
    items = [Gear(type="longsword", name='"><script>blade', slot="main-hand")]
    character = CharacterFactory(owner=owner, name="<script>hero", items=items)
    for html in (sheet_of(owner_client, character), owner_client.get("/characters/").text):
        assert "&lt;script&gt;hero" in html and "<script>" not in html


def test_the_sheet_takes_as_many_queries_for_300_items_as_for_10(owner, owner_client):
    def queries_for(count):
        items = [Gear(type="dagger", name=f"Dagger {number}") for number in range(count)]
        character = CharacterFactory(owner=owner, items=items)
        sheet_of(owner_client, character)
        with CaptureQueriesContext(connection) as queries:
            sheet_of(owner_client, character)
        return len(queries)

    assert queries_for(300) == queries_for(10)


def test_a_reply_holds_only_the_panels_that_differ_from_the_page(owner, owner_client):
    character = CharacterFactory(owner=owner)
    held = " ".join(re.findall(r'data-digest="(\w+)"', sheet_of(owner_client, character)))
    database.change(character, lambda data: setattr(data.play, "damage", 2))
    headers = {"HX-Request": "true", "X-Panels": held}
    reply = owner_client.post(f"{character.get_absolute_url()}share/", headers=headers).text
    assert re.findall(r'id="panel-(\w+)"', reply) == ["bar", "health", "sharing"]


def test_a_page_other_than_the_sheet_gets_no_panels(owner, owner_client):
    address = f"{CharacterFactory(owner=owner).get_absolute_url()}share/"
    assert 'id="panel-' in owner_client.post(address, headers={"HX-Request": "true"}).text
    assert (
        'id="panel-'
        not in owner_client.post(address, headers={"HX-Request": "true", "X-Panels": "none"}).text
    )


@pytest.mark.parametrize(
    ("name", "file_name"), [('Ann "/\\\r\nMarie', "ann-marie.json"), ("///", "character.json")]
)
def test_the_export_has_a_safe_file_name(owner, owner_client, name, file_name):
    response = owner_client.get(f"{CharacterFactory(owner=owner, name=name).get_absolute_url()}export.json")
    assert response["Content-Disposition"] == f'attachment; filename="{file_name}"'
    assert response.json()["sheet"]["ac"]["total"] == 16


@pytest.mark.parametrize(
    "route", ["", "export.json", "share/", "duplicate/", "delete/", "restore/", "erase/"]
)
def test_anyone_but_the_owner_gets_404(client, stranger_client, route):
    address = CharacterFactory().get_absolute_url() + route
    for visitor in (client, stranger_client):
        send = visitor.post if route.endswith("/") else visitor.get
        assert send(address).status_code == 404


def test_a_companions_numbers_are_named_apart_from_its_masters(owner, owner_client, book):
    druid = database.save_new(owner, character(book, "druid 1", choices={"animal-companion": ["wolf"]}))
    html = sheet_of(owner_client, druid)
    assert html.count('aria-label="Armor Class"') == 1
    assert stat(html, "Wolf: Armor Class").startswith("14 ")
