"""One level's rolls, picks, feats and skill points."""

from characters.editing.places import place_of
from characters.editing.tests.pages import generated, page_of, saved, sheet_now
from characters.models import Feat
from characters.rules.build import FeatPick
from characters.storage import database
from characters.tests.builds import item, sheet_of
from characters.tests.factories import CharacterFactory


def test_legal_feats_come_first_and_the_rest_say_why_not(owner_client, owner):
    rogue = CharacterFactory(owner=owner, classes=["rogue"])
    options = page_of(owner_client, rogue, "edit/level/1/").options["feat"][0]
    barred = [": " in option for option in options]
    assert barred == sorted(barred)
    assert "Dodge" in options
    assert "Weapon Finesse: needs base attack +1" in options
    assert "Weapon Focus: needs base attack +1" in options


def test_a_feat_against_the_rules_is_saved_and_shown_as_a_problem(owner_client, owner):
    rogue = CharacterFactory(owner=owner, classes=["rogue"])
    page = page_of(owner_client, rogue, "edit/level/1/").send(feat=["weapon-finesse", "dodge"])
    assert saved(rogue).build.levels[0].feats == [FeatPick("weapon-finesse"), FeatPick("dodge", None, "race")]
    assert "Level 1: Weapon Finesse needs base attack +1." in page.text


def test_a_feat_with_a_choice_asks_for_it_and_a_new_feat_drops_it(owner_client, owner):
    fighter = CharacterFactory(owner=owner)
    page = page_of(owner_client, fighter, "edit/level/1/").send(feat=["", "", "weapon-focus"])
    assert "Longsword" in page.options["feat-choice"][0]
    page = page.send({"feat-choice": ["", "", "longsword"]})
    assert saved(fighter).build.levels[0].feats == [FeatPick("weapon-focus", "longsword", "class")]
    page.send(feat=["", "", "dodge"])
    assert saved(fighter).build.levels[0].feats == [FeatPick("dodge", None, "class")]


def test_a_pick_opens_the_pick_that_follows_from_it(owner_client, owner, book):
    cleric = CharacterFactory(owner=owner, classes=["cleric"])
    page = page_of(owner_client, cleric, "edit/level/1/")
    assert page.values["pick-domains"] == ["", ""]
    assert "pick-war-weapon" not in page.values
    page.send({"pick-domains": ["war", "luck"]}, check="1").send({"pick-war-weapon": "longsword"})
    assert saved(cleric).build.levels[0].choices == {"domains": ["war", "luck"], "war-weapon": ["longsword"]}


def test_skill_points_and_the_increase_are_saved_at_their_own_level(owner_client, owner, book):
    fighter = CharacterFactory(owner=owner, classes=["fighter"] * 5)
    page_of(owner_client, fighter, "edit/level/4/").send({"skill-tumble": "3"}, ability_increase="dex")
    sheet = sheet_now(book, fighter)
    assert (sheet.skills["tumble"].ranks, sheet.scores["dex"].total) == (1.5, 15)
    assert [bool(level.skill_points) for level in sheet.build.levels] == [False, False, False, True, False]


def test_unknown_keys_survive_an_edit_of_something_else(owner_client, owner):
    fighter = CharacterFactory(owner=owner)

    def import_homebrew(data):
        level = data.build.levels[0]
        level.feats = [FeatPick("mighty shout", "100% <loud>"), FeatPick("weapon-focus", "gunblade", "class")]
        level.skill_points = {"sky sailing": 2}
        level.choices = {"blood line": ["red dragon"], "languages": ["high+gith"]}

    database.change(fighter, import_homebrew)
    expected = saved(fighter).build.levels[0]
    expected.hit_die = 10
    page_of(owner_client, fighter, "edit/level/1/").send(hit_die="10")
    assert saved(fighter).build.levels[0] == expected


def test_a_retired_feat_is_kept_but_not_offered(owner_client, owner):
    fighter = CharacterFactory(owner=owner)
    database.change(fighter, lambda data: data.build.levels[0].feats.append(FeatPick("dodge")))
    feat = Feat.objects.get(pk="dodge")
    feat.retired = True
    feat.save()
    page = page_of(owner_client, fighter, "edit/level/1/")
    assert [any(name.startswith("Dodge") for name in each) for each in page.options["feat"][:2]] == [
        True,
        False,
    ]
    page.send(hit_die="10")
    assert saved(fighter).build.levels[0].feats == [FeatPick("dodge")]


def test_picking_the_rest_keeps_what_was_picked_and_leaves_nothing_unspent(owner_client, owner, book):
    cleric = CharacterFactory(owner=owner, classes=["cleric"])
    page = page_of(owner_client, cleric, "edit/level/1/")
    page.send(
        {"pick-domains": ["luck", ""], "skill-heal": "4", "feat": ["dodge"]}, hit_die="8", fill="1"
    ).send()
    level = saved(cleric).build.levels[0]
    assert (level.choices["domains"][0], level.skill_points["heal"]) == ("luck", 4)
    assert FeatPick("dodge") in level.feats
    assert not [each for each in sheet_now(book, cleric).problems if each.message.startswith("Level 1:")]


def test_a_level_that_is_not_there_leads_back_to_the_list(owner_client, owner, book):
    url = generated(book, owner, "fighter", 1).get_absolute_url()
    assert owner_client.get(f"{url}edit/level/{10**30}/").url == f"{url}edit/"


def test_each_problem_leads_to_where_it_is_put_right(book):
    def places(sheet):
        return {problem.message: place_of(book, sheet.build, problem) for problem in sheet.problems}

    found = places(
        sheet_of(book, "fighter 1/cleric 3", item("gunblade"), wis=11, prepared=["fireball", "zap"])
    )
    found |= places(sheet_of(book, "sorcerer 1", cha=14, known=["bless"]))
    found |= places(sheet_of(book, "monk 1", alignment="ce"))
    found |= places(sheet_of(book, "druid 2", choices={"animal-companion": ["tiger"]}))
    wizard = sheet_of(book, "wizard 1", int=14, prepared=["sleep"])
    found |= places(wizard)
    expected = {
        "Level 4: the ability increase": "edit/level/4/",
        "Domains: 2 picks": "edit/level/2/",
        "Level 2 cleric spells need": "edit/scores/",
        "Fireball is not on": "edit/prepare/",
        "“zap”": "edit/prepare/",
        "left to prepare": "edit/prepare/",
        "Sleep is prepared": "edit/prepare/",
        "Bless is not on": "edit/spells/",
        "left to learn": "edit/spells/",
        "free spells left": "edit/spells/",
        "Monk cannot be": "edit/details/",
        "Tiger needs": "edit/level/2/",
        "“gunblade”": "#gear",
    }
    for words, place in expected.items():
        assert {where for message, where in found.items() if words in message} == {place}, words
