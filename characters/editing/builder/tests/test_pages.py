"""The builder's pages, as a browser without JavaScript uses them."""

from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.editing.builder import drafts
from characters.editing.builder.steps import STEPS
from characters.editing.tests.pages import Page, generated, page_of, saved, sheet_now
from characters.models import Character, SavedDraft
from characters.rules.book.variants import points_spent
from characters.rules.book.words import ABILITIES
from characters.rules.build import FeatPick
from characters.rules.compute import compute_sheet
from rpgsite.accounts.belongings import hand_over


def begin(client, race="dwarf", classes="fighter"):
    page = Page(client, "/build/").send(race=race)
    for key in classes.split():
        page = page.send(add=key)
    return page


def draft(book):
    return drafts.read(book, SavedDraft.objects.get())


def made(book):
    return sheet_now(book, Character.objects.get())


def test_a_draft_is_its_owners_alone_and_no_character_until_it_is_finished(client, stranger_client, owner):
    page = begin(client)
    assert "Dwarf Fighter 1" in client.get("/build/").text
    assert not Character.objects.exists()
    assert "Dwarf Fighter 1" not in stranger_client.get("/build/").text
    assert stranger_client.get(page.url).status_code == 404
    assert stranger_client.post(page.url, page.values | {"finish": 1}).status_code == 404
    hand_over(SavedDraft.objects.get().owner_id, owner)
    assert SavedDraft.objects.get().owner == owner


def test_every_step_opens_in_any_order_and_a_visit_writes_nothing(owner_client):
    below = Page(owner_client, "/build/").send(go="gear").url.removesuffix("gear/")
    with CaptureQueriesContext(connection) as queries:
        assert {owner_client.get(f"{below}{key}/").status_code for key in reversed(STEPS)} == {200}
    assert all(query["sql"].startswith("SELECT") for query in queries)


@pytest.mark.parametrize("key", STEPS)
@pytest.mark.slow
def test_pick_for_me_works_on_each_step_of_an_empty_draft(book, owner_client, key):
    Page(owner_client, "/build/").send(go=key).send(pick=1).send(finish=1)
    assert not made(book).problems
    assert not SavedDraft.objects.exists()


def test_an_owner_has_only_so_many_drafts_and_can_discard_one(book, owner_client, monkeypatch):
    monkeypatch.setattr(drafts, "MOST_DRAFTS", 1)
    first = Page(owner_client, "/build/").send(race="elf")
    for button in ("race", "paper"):
        refused = owner_client.post("/build/", {button: "gnome"})
        assert (refused.status_code, "Finish or discard one" in refused.text) == (429, True)
    owner_client.post(first.url.replace("classes/", "discard/"))
    assert not SavedDraft.objects.exists()


@pytest.mark.slow
def test_finish_for_me_keeps_what_was_chosen_and_finds_scores_for_it(book, owner_client):
    page = begin(owner_client, "halfling").send(levels="6", go="feats-6")
    page = page.send(feat=["combat-expertise", "", ""], go="skills").send({"points-6-swim": "2"}, go="gear")
    page.send(wanted="2 potions of cure light wounds, greatclub").send(finish=1)
    sheet = made(book)
    assert not sheet.problems
    assert FeatPick("combat-expertise") in sheet.build.levels[5].feats
    assert sheet.build.levels[5].skill_points["swim"] >= 2
    items = saved(Character.objects.get()).loadout.items
    assert [(gear.quantity, gear.size) for gear in items if not gear.generated] == [
        (2, "small"),
        (1, "small"),
    ]


@pytest.mark.slow
def test_finish_for_me_leads_into_a_prestige_class(book, owner_client):
    begin(owner_client, "human", "rogue").send(levels="5", add="assassin").send(finish=1)
    assert (made(book).class_line, made(book).problems) == ("Rogue 5/Assassin 1", [])


@pytest.mark.slow
def test_a_creature_brings_its_hit_dice_and_takes_them_away_again(book, owner_client):
    page = begin(owner_client, classes="barbarian").send(go="race").send(creature="ogre")
    assert draft(book).build.class_levels() == {"giant-hit-dice": 4, "barbarian": 1}
    page = page.send(race="elf")
    assert [(level.character_class, level.hit_die) for level in draft(book).build.levels] == [
        ("barbarian", 12)
    ]
    page.send(go="race").send(creature="ogre").send(finish=1)
    assert (made(book).size, made(book).problems) == ("large", [])


def test_the_four_ways_of_getting_scores(book, owner_client):
    page = begin(owner_client).send(go="scores").send(str="16", con="14", cha="8", point_buy="32")
    assert "22 of 32 points spent" in page.text
    page = page.send(point_buy="", method="array").send(cha="15")
    scores = draft(book).build.base_scores
    assert (scores["cha"], sorted(scores.values())) == (15, [8, 10, 12, 13, 14, 15])
    page = page.send(method="rolled")
    rolls = draft(book).rolls
    page = page.send(method="typed").send(wis="3")
    assert draft(book).build.base_scores["wis"] == 3
    page.send(method="rolled").send(pick=1)
    assert sorted(draft(book).build.base_scores.values(), reverse=True) == rolls


def test_the_variants_are_obeyed(book, owner_client):
    page = begin(owner_client).send(levels="2", go="variants")
    page = page.send(point_buy="32", hit_points="full", extra_feats="2", go="scores")
    page.send(str="16").send(finish=1)
    sheet = made(book)
    assert (points_spent(sheet.build.base_scores), len(sheet.build.levels[0].feats)) == (32, 4)
    assert sheet.hp.parts[0].value == 20


def test_gear_is_paid_for_worn_and_given_back(book, owner_client):
    page = (
        begin(owner_client)
        .send(go="gear")
        .send(money="100", wanted="longsword, heavy wooden shield, greataxe")
    )
    assert (draft(book).loadout.purse.gp, compute_sheet(book, draft(book)).ac.total) == (
        100 - 15 - 7 - 20,
        12,
    )
    page = page.send(equip="Greataxe")
    assert [gear.name for gear in draft(book).loadout.items if gear.slot] == ["Greataxe"]
    page = page.send(remove="Longsword")
    assert draft(book).loadout.purse.gp == 73
    assert "AC 10 → 15" in owner_client.get(page.url, {"wanted": "chainm"}).text


def test_a_search_says_what_a_feat_would_change_and_saves_nothing(book, owner_client):
    page = begin(owner_client).send(go="feats")
    found = page.send({"search-in": "feat", "search-at": "0", "search": "iron"}, hit_die="3")
    assert "Will +0 → +2" in found.text
    assert book.feats["iron-will"].summary in found.text
    assert draft(book).build.levels[0].hit_die == 10


def test_a_double_tap_adds_one_level_and_a_stale_tab_is_told(book, owner_client):
    page = begin(owner_client)
    page.send(add="rogue")
    page.send(add="rogue")
    assert draft(book).classes() == ["fighter", "rogue"]
    assert page.send(levels="5", check=1).status == 409
    assert page.send(levels="5").send(levels=["5"]).status == 200


@pytest.mark.parametrize("way", ["paper", "steps"])
def test_two_tabs_that_save_themselves_do_not_overwrite_each_other(owner_client, way):
    start = Page(owner_client, "/build/")
    first = start.send(paper=1) if way == "paper" else start.send(go="details")
    second = Page(owner_client, first.url)
    assert [first.send(name=name, check=1).status for name in ("An", "Ann")] == [200, 200]
    told = second.send(name="Bo", check=1)
    assert (told.status, "changed in another tab" in told.text) == (409, True)
    assert told.send(name="Bob", check=1).status == 409
    assert Page(owner_client, first.url).values["name"] == ["Ann"]
    assert told.send(name="Bob").values["name"] == ["Bob"]
    assert first.send(name="Anna", check=1).status == 409


@pytest.mark.parametrize(
    ("step", "sent", "said"),
    [
        ("classes", {"levels": "20", "add": "rogue"}, "21 levels"),
        ("classes", {"add": "giant-hit-dice"}, "on the list"),
        ("scores", {"str": "many"}, "whole number"),
        ("skills", {"points-1-climb": "-1"}, "Points in Climb at level 1"),
        ("gear", {"money": "lots"}, "gold pieces"),
        ("details", {"create": 1}, "a name and a gender"),
    ],
)
@pytest.mark.slow
def test_bad_input_is_refused_and_changes_nothing(owner_client, step, sent, said):
    page = begin(owner_client).send(go=step)
    before = SavedDraft.objects.get().content
    refused = page.send(sent)
    assert (refused.status, said in refused.text) == (422, True)
    assert SavedDraft.objects.get().content == before


def test_paper_is_kept_as_typed_and_shows_an_unmatched_name_before_creating(book, owner_client):
    page = Page(owner_client, "/build/").send(paper=1).send(classes="Fighter", feats="Monkey Grip")
    assert page.values["classes"] == ["Fighter"]
    scores = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), "10")
    page = page.send(scores, name="Ann", gender="female", race="Elf", create=1)
    assert (page.status, "needs a class and a level" in page.text) == (422, True)
    page = page.send(classes="Fighter 1", create=1)
    assert "Add it as my own feat" in page.text
    assert not Character.objects.exists()
    page.send(create=1)
    assert "Monkey Grip" in [power.title for power in made(book).feats]


JUNK = [
    "",
    " ",
    "\0",
    "-1",
    "9" * 30,
    "²",
    "٣",
    "<b>",
    "%ff",
    "(((",
    "x" * 300,
    "a 1,",
    "+99 dagger x0",
    "ß 0",
    "1",
]
PAPER = dict.fromkeys(ABILITIES, "12") | {
    "name": "Ann",
    "gender": "male",
    "race": "elf",
    "classes": "Wiz 2/Clr 1",
}


@pytest.mark.slow
@pytest.mark.parametrize("key", [*STEPS, "paper"])
def test_junk_in_any_field_never_crashes(owner_client, key):
    rng = Random(key)
    if key == "paper":
        page = Page(owner_client, "/build/").send(paper=1).send(PAPER)
    else:
        page = begin(owner_client, classes="wizard").send(go=key)
    names = [name for name in page.values if name not in ("revision", "tab", "token", "csrfmiddlewaretoken")]
    names = [*rng.sample(names, min(len(names), 30)), "add", "race", "go", "search-in", "equip", "method"]
    for name in names:
        for junk in rng.sample(JUNK, 2):
            reply = owner_client.post(page.url, page.values | {name: junk, "check": 1})
            assert reply.status_code in (200, 422), (name, junk)
    for junk in JUNK:  # reads as another tab, which has missed the saves above
        assert owner_client.post(page.url, page.values | {"tab": junk, "check": 1}).status_code in (409, 422)
    assert owner_client.get(page.url).status_code == 200


def test_the_editors_grid_saves_the_skills_of_several_levels(book, owner, owner_client):
    character = generated(book, owner, "fighter", 3)
    page = page_of(owner_client, character, "edit/skills/")
    cleared = {name: "" for name in page.values if name.startswith("points-")}
    page = page.send(cleared | {"points-1-climb": "4", "points-3-climb": "2", "points-3-spot": "1"})
    assert [level.skill_points for level in saved(character).build.levels] == [
        {"climb": 4},
        {},
        {"climb": 2, "spot": 1},
    ]
    page.send(fill=1).send()
    assert not sheet_now(book, character).problems


def test_paper_tells_of_a_load_that_changes_its_numbers(owner_client):
    scores = dict.fromkeys(ABILITIES, "10")
    page = Page(owner_client, "/build/").send(paper=1).send(scores, race="Elf", classes="Wizard 1", report=1)
    assert "more than a light load" not in page.text
    assert "You carry 50 lb., which is more than a light load" in page.send(money="2,500 gp", report=1).text


def test_an_unspent_budget_does_not_slow_a_draft(book, owner_client):
    page = begin(owner_client, "elf", "wizard").send(levels="7", go="details")
    assert compute_sheet(book, draft(book)).speed.total == 30
    page.send(name="Ann", gender="female", create=1)
    assert saved(Character.objects.get()).loadout.coins_weigh
