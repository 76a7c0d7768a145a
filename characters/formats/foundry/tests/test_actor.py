"""The actor's shape, and the inputs from which D35E works its totals out."""

import io
import json
import re
import zipfile
from dataclasses import replace

import pytest

from characters.formats.character_file import read_character
from characters.formats.foundry.actor import actor_bytes, zip_of_actors
from characters.generator.generate import generate
from characters.generator.monsters import make_monster
from characters.generator.request import Request
from characters.rules.book.tables import Skill
from characters.rules.build import Build, CharacterData, FeatPick, Level, Prepared, SpellPicks
from characters.rules.personal.tests.samples import lamplighter
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Coins, Gear
from inventory.goods.unidentified import conceal


class Actor:
    def __init__(self, book, data):
        self.text = actor_bytes(book, data).decode()
        self.file = json.loads(self.text)
        self.items = self.file["items"]

    def __getitem__(self, path):
        found = self.file["system"]
        for key in path.split("."):
            found = found[key]
        return found

    def item(self, kind, name):
        return next(each["system"] for each in self.items if (each["type"], each["name"]) == (kind, name))

    def changes(self, target):
        return [
            (each["name"], int(value), kind)
            for each in self.items
            for value, _, member, kind in each["system"].get("changes", ())
            if member == target
        ]


def person(race, classes, *items, **scores):
    usual = {"str": 14, "dex": 12, "con": 12, "int": 10, "wis": 16, "cha": 10}
    levels = [Level(key, 6) for key in classes]
    data = CharacterData(
        Build(name="Hedda", gender="female", race=race, base_scores=usual | scores, levels=levels)
    )
    data.loadout.items = list(items)
    return data


@pytest.fixture
def cleric(book):
    data = person(
        "dwarf",
        ["cleric"] * 3,
        new_gear(book.catalogue, "breastplate", slot="chestpiece", masterwork=True, enhancement=1),
        new_gear(book.catalogue, "ring-of-protection-1", slot="ring-1"),
    )
    data.build.levels[0].feats = [FeatPick("iron-will")]
    data.build.levels[0].skill_points = {"concentration": 4, "spot": 3, "craft-armorsmithing": 1}
    data.build.spells = {"cleric": SpellPicks(prepared=[Prepared("command"), Prepared("command")])}
    data.play.damage, data.play.prepared_cast = 4, {"cleric": [0]}
    return data


def test_it_has_the_shape_that_d35e_imports(book, cleric):
    actor = Actor(book, cleric)
    assert (actor.file["name"], actor.file["type"]) == ("Hedda", "character")
    ids = [each["_id"] for each in actor.items]
    assert len(set(ids)) == len(ids) and all(re.fullmatch("[A-Za-z0-9]{16}", each) for each in ids)
    assert not any("uniqueId" in each["system"] for each in actor.items)
    assert len(actor["skills"]) == 49 and all("points" in skill for skill in actor["skills"].values())
    assert (actor["details.levelUpProgression"], actor["jumpSkillAdjust"]) == (False, False)
    assert actor["noSkillSynergy"] is True


def test_both_the_inputs_and_the_totals_are_written(book, cleric):
    actor = Actor(book, cleric)
    assert (actor["abilities.con.value"], actor["abilities.con.total"]) == (12, 14)
    assert actor.changes("con") == [("Dwarf", 2, "racial")]
    levels = actor.item("class", "Cleric")
    assert (levels["levels"], levels["hp"], levels["bab"]) == (3, 18, "med")
    assert [each["value"] for each in levels["savingThrows"].values()] == ["high", "low", "high"]
    assert (actor["attributes.hp.value"], actor["attributes.hp.max"]) == (20, 24)
    assert [each["total"] for each in actor["attributes.ac"].values()] == [18, 12, 17]
    assert [each["total"] for each in actor["attributes.savingThrows"].values()] == [5, 2, 8]
    assert actor.changes("will") == [("Iron Will", 2, "untyped")]
    assert actor.changes("ac") == [("Ring of protection +1", 1, "deflection")]
    assert actor.item("equipment", "+1 breastplate")["armor"] == {"value": 5, "enh": 1, "dex": 3, "acp": 4}
    assert actor.item("feat", "Adjustments")["changeFlags"]["mediumArmorFullSpeed"]


def test_what_d35e_adds_by_itself_is_not_sent_again(book):
    actor = Actor(
        book,
        person("halfling", ["fighter"], new_gear(book.catalogue, "chainmail", "small", slot="chestpiece")),
    )
    for target in (
        "ac",
        "aac",
        "pac",
        "tch",
        "ffac",
        "mhp",
        "cmb",
        "init",
        "skill.hid",
        "skill.swm",
        "landSpeed",
    ):
        assert actor.changes(target) == [], target
    assert (actor["traits.size"], actor["attributes.speed.land.total"]) == ("sm", 15)


def test_a_cross_class_rank_is_two_points_and_a_craft_is_a_subskill(book, cleric):
    actor = Actor(book, cleric)
    assert (actor["skills.coc.points"], actor["skills.coc.mod"]) == (4, 6)
    assert (actor["skills.spt.points"], actor["skills.spt.rank"], actor["skills.spt.mod"]) == (3, 1, 4)
    crafts = {each["name"]: each["points"] for each in actor["skills.crf.subSkills"].values()}
    assert crafts["armorsmithing"] == 1


def test_a_caster_has_a_book_with_its_table_and_what_is_left(book, cleric):
    actor = Actor(book, cleric)
    assert actor.item("class", "Cleric")["spellsPerLevel"][2] == [3, 4, 2, 1, *[-1] * 7]
    spellbook = actor["attributes.spells.spellbooks.primary"]
    assert (spellbook["class"], spellbook["autoSetup"]) == ("cleric", True)
    assert [spellbook["spells"][f"spell{at}"]["max"] for at in range(4)] == [4, 3, 2, 0]
    assert actor.item("spell", "Command")["preparation"] == {"preparedAmount": 1, "maxAmount": 2}


def test_a_prestige_class_raises_the_book_and_an_innate_caster_has_typed_slots(book):
    data = person("human", ["wizard"] * 7 + ["loremaster"] * 2, int=18)
    spellbook = Actor(book, data)["attributes.spells.spellbooks.primary"]
    assert (spellbook["bonusPrestigeCl"], spellbook["cl"]) == (2, {"formula": "0", "total": 9})
    spellbook = Actor(book, make_monster(book, "lillend", seed=1))["attributes.spells.spellbooks.primary"]
    assert (spellbook["class"], spellbook["autoSpellLevels"], spellbook["cl"]["formula"]) == ("", False, "6")
    assert [spellbook["spells"][f"spell{at}"]["base"] for at in range(3)] == [3, 4, 3]


def test_an_attack_leaves_to_d35e_what_it_adds(book):
    actor = Actor(book, make_monster(book, "ogre", seed=1))
    club = actor.item("attack", "Greatclub")
    assert club["attackBonus"] == "1"  # Weapon Focus, of +8 in all
    assert club["damage"]["parts"] == [["2d8", "B", ""]]
    assert (club["ability"]["damage"], club["ability"]["damageMult"]) == ("str", 1.5)
    assert actor.changes("nac") == [("Ogre", 5, "base")]
    assert (actor["attributes.ac.normal.total"], actor["attributes.hp.max"], actor["traits.size"]) == (
        16,
        29,
        "lg",
    )


def test_a_monster_keeps_its_missing_scores_and_its_defenses(book):
    actor = Actor(book, make_monster(book, "iron golem", seed=1))
    assert {"noCon", "noInt"} <= actor.item("feat", "Adjustments")["changeFlags"].keys()
    assert (actor["abilities.con.total"], actor["abilities.con.mod"], actor["attributes.hp.max"]) == (
        0,
        0,
        129,
    )
    assert actor["damageReduction.types"] == [{"uid": "adamantine", "value": 15, "or": False}]
    assert actor.item("attack", "Slam")["attackParts"] == [["0", "Attack 2"]]


def test_a_switch_becomes_a_buff(book):
    data = person("human", ["barbarian"] * 2)
    data.play.active["rage"] = 1
    actor = Actor(book, data)
    assert actor.item("buff", "Rage (in effect)")["active"]
    assert actor.changes("str") == [("Rage (in effect)", 4, "untyped")]
    assert actor.changes("mhp") == []  # D35E follows Constitution


def test_a_load_at_its_limit_stays_light(book):
    actor = Actor(book, person("human", ["fighter"], Gear(type="custom", name="Rock", weight_lb=33), str=10))
    assert actor["attributes.encumbrance.level"] == 0
    assert 34 <= 100 * actor["abilities.str.carryMultiplier"] / 3 < 35


def test_weightless_coins_and_the_contents_of_a_magic_bag_weigh_nothing(book):
    bag = new_gear(book.catalogue, "handy-haversack")
    data = person("human", ["fighter"], bag, Gear(type="custom", name="Rock", weight_lb=40, inside=0))
    data.loadout.purse, data.loadout.coins_weigh = Coins(gp=500), False
    actor = Actor(book, data)
    assert (actor["attributes.encumbrance.carriedWeight"], actor["altCurrency.gp"]) == (5, 500)
    assert actor.item("loot", "Rock")["containerWeightless"]


def test_an_unidentified_item_works_under_its_plain_name(book):
    ring = new_gear(book.catalogue, "ring-of-protection-1", slot="ring-1")
    sword = new_gear(book.catalogue, "longsword", masterwork=True, enhancement=2, abilities=("flaming",))
    actor = Actor(
        book, person("human", ["fighter"], *(conceal(each, book.catalogue) for each in (ring, sword)))
    )
    assert actor.changes("ac") == [("Curious ring", 1, "deflection")]
    assert (
        actor.item("weapon", "Fine longsword")["enh"],
        actor.item("weapon", "Fine longsword")["price"],
    ) == (0, 0)
    assert not re.search("flaming|fire|protection", actor.text, re.IGNORECASE)


def test_personal_rules_arrive(book):
    data = read_character(book, json.dumps(lamplighter()).encode())
    names = " ".join(each["name"] for each in Actor(book, data).items)
    assert all(rule.name in names for rule in data.build.personal)


def test_a_skill_of_the_sites_own_is_a_custom_skill(book):
    lore = Skill(key="star-lore", name="Star Lore", ability="wis")
    data = person("human", ["fighter"])
    data.build.levels[0].skill_points = {"star-lore": 4}
    skill = Actor(replace(book, skills={**book.skills, lore.key: lore}), data)["skills.starLore"]
    assert (skill["custom"], skill["ability"], skill["points"], skill["mod"]) == (True, "wis", 4, 5)


def test_a_users_text_is_neither_markup_nor_code(book):
    data = person("human", ["fighter"], Gear(type="custom", name="<b>Rock</b>", notes="<img src=x> `${1}`"))
    data.build.name, data.build.description = "<i>Hedda", "<script>x</script>\nTall"
    actor = Actor(book, data)
    assert not re.search(r"<(?!/?p>)|`|\$", actor.text)
    assert actor["details.biography.value"] == "<p>&lt;script&gt;x&lt;/script&gt;</p><p>Tall</p>"


@pytest.mark.parametrize("mix", ["fighter 6/rogue 3", "monk 11", "paladin 9", "wizard 12", "druid 7/bard 2"])
def test_an_ordinary_characters_main_numbers_need_no_adjustment(book, mix):
    actor = Actor(book, generate(book, Request(character_class=mix, seed=3)))
    for target in ("str", "dex", "con", "pac", "tch", "fort", "ref", "will", "babattack", "cmb", "init"):
        assert not [each for each in actor.changes(target) if each[0] == "Adjustments"], target


def test_a_zip_has_a_safe_name_for_each(book):
    people = [person("human", ["fighter"]) for _ in range(4)]
    for data, name in zip(people, ["../../Évil: one", "Orc", "Orc", "..."], strict=True):
        data.build.name = name
    archive = zipfile.ZipFile(io.BytesIO(zip_of_actors(book, people)))
    assert archive.namelist() == ["01-évil-one.json", "02-orc.json", "03-orc.json", "04-actor.json"]
    assert json.loads(archive.read("02-orc.json"))["name"] == "Orc"
