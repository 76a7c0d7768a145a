"""Companions and summoned creatures, played through their own sheets and their master's."""

import pytest

from characters.formats.character_file import read_character
from characters.generator.monsters import make_monster
from characters.generator.summoned import make_summoned
from characters.models import Character, SummonList
from characters.rules.build import Level, Summoned
from characters.rules.compute import compute_sheet
from characters.rules.playing.play import PlayRefused
from characters.sheet.play_log import undo_step
from characters.sheet.tests.casters import cast, do, saved
from characters.storage import database, minions
from characters.storage.rulebook import current_rulebook
from inventory.models import Inventory

HTMX = {"HX-Request": "true"}
PREPARED = ["summon-natures-ally-i", "summon-natures-ally-iii", "magic-fang"]


@pytest.fixture
def druid(owner):
    picks = {"animal-companion": ["wolf"]}
    return saved(owner, "druid 6", wis=16, prepared=PREPARED, choices=picks, feats=["augment-summoning"])


def sheet_of(character):
    character = Character.objects.get(pk=character.pk)
    return compute_sheet(current_rulebook(), database.data_of(character))


def summon(hero, spell, creature):
    line = cast(hero, spell)
    do(hero, "creature", key=line.pk, creature=creature)
    return line


def test_a_companion_opens_once_and_is_wounded_from_its_masters_sheet(owner_client, druid):
    url = druid.get_absolute_url()
    first, second = (owner_client.post(f"{url}companion/open/", {"kind": "animal"}).url for _ in range(2))
    assert first == second
    reply = owner_client.post(f"{first}play/health/?on=master", {"change": "damage", "amount": 9})
    assert reply.url == f"{url}#minions"
    assert "30 of 39 hp" in owner_client.get(url).text
    assert "Back to" in owner_client.get(first).text
    assert owner_client.get(f"{first}edit/").status_code == 404
    assert list(Character.objects.kept()) == [druid]


def test_it_follows_its_masters_level_rest_and_spells(druid):
    wolf = minions.minion_at(druid, "animal")
    do(wolf, "health", change="damage", amount=20)
    database.change(druid, lambda data: data.build.levels.extend([Level("druid", 5)] * 3))
    assert (sheet_of(wolf).hit_dice, sheet_of(wolf).health.current) == (8, 32)
    rested = do(druid, "rest")
    assert sheet_of(wolf).health.current == 40
    undo_step(druid, rested.pk)
    assert sheet_of(wolf).health.current == 32
    do(druid, "apply", key=cast(druid, "magic-fang").pk, to=wolf.pk)
    assert "magic-fang" in sheet_of(wolf).play.active


def test_its_player_trains_it(owner_client, druid):
    wolf, url = minions.minion_at(druid, "animal"), f"{druid.get_absolute_url()}companion/?kind=animal"
    assert "Improved Natural Attack" in owner_client.get(url).text
    sent = {"revision": 1, "name": "Ash", "feat-0": "dodge", "increase-0": "str", "tricks": "Heel,  guard,"}
    for fault, said in [
        ({"skill-hide": 5}, "and it has 4"),
        ({"feat-1": "dodge"}, "already known"),
        ({"tricks": ",".join("abcdefghij")}, "it can learn 9"),
    ]:
        assert said in owner_client.post(url, sent | fault).text
    assert owner_client.post(url, sent | {"skill-hide": 4}).status_code == 302
    sheet = sheet_of(wolf)
    assert (sheet.build.name, sheet.scores["str"].total, sheet.skills["hide"].ranks) == ("Ash", 16, 4)
    (block,) = sheet_of(druid).companions
    assert "Dodge" in block.feats
    assert "Tricks: heel, guard" in block.specials


def test_minions_travel_in_the_masters_file_and_go_when_it_is_erased(owner, owner_client, druid):
    do(minions.minion_at(druid, "animal"), "health", change="damage", amount=3)
    summon(druid, "summon-natures-ally-i", "summon-natures-ally-i eagle")
    file = owner_client.get(f"{druid.get_absolute_url()}export.json").content
    copy = database.save_new(owner, read_character(current_rulebook(), file))
    assert {each.name: each.play["damage"] for each in minions.present(copy)} == {"Wolf": 3, "Eagle": 0}
    copy.inventory.delete()
    assert Inventory.objects.filter(owner=owner).count() == 3


def test_a_summons_is_augmented_ends_with_its_time_and_comes_back_with_an_undo(owner_client, druid):
    summon(druid, "summon-natures-ally-i", "summon-natures-ally-i wolf")
    (wolf,) = minions.present(druid)
    assert (sheet_of(wolf).hp.total, sheet_of(wolf).attacks[0].damage) == (17, "1d6+4")
    owner_client.post(f"{wolf.get_absolute_url()}roll/?on=master", {"roll": "attack::Bite"}, headers=HTMX)
    assert wolf.log.get().dice
    do(wolf, "health", change="damage", amount=5)
    passed = do(druid, "time-passes", time=1, unit="minute")
    assert minions.present(druid) == []
    undo_step(druid, passed.pk)
    assert [each.play["damage"] for each in minions.present(druid)] == [5]


def test_a_lower_list_brings_several_and_the_cast_takes_them_back(owner_client, druid):
    line = cast(druid, "summon-natures-ally-iii")
    assert "1d4+1 from Summon nature" in owner_client.get(druid.get_absolute_url()).text
    with pytest.raises(PlayRefused, match="on the list"):
        do(druid, "creature", key=line.pk, creature="summon-natures-ally-iv tiger")
    do(druid, "creature", key=line.pk, creature="summon-natures-ally-i owl")
    assert 2 <= len(minions.present(druid)) <= 5
    with pytest.raises(PlayRefused, match="already done"):
        do(druid, "creature", key=line.pk, creature="summon-natures-ally-i owl")
    undo_step(druid, line.pk)
    assert (minions.present(druid), sheet_of(druid).play.timers) == ([], {})


def test_a_sheet_holds_thirty(druid):
    database.change(druid, lambda data: data.play.summoned.update({"summons:x": Summoned("unknown", 30)}))
    with pytest.raises(PlayRefused, match="holds 30"):
        summon(druid, "summon-natures-ally-i", "summon-natures-ally-i wolf")


def test_a_monsters_own_summons_come_to_its_sheet(owner, book):
    balor = database.save_new(owner, make_monster(book, "balor", seed=1))
    power = next(each for each in sheet_of(balor).features if each.special and each.special.row.summons)
    do(balor, "uses", key=power.key, **{"summon-2": "1"})
    assert minions.present(balor)


def test_polymorph_changes_the_caster_or_a_familiar(owner):
    wizard = saved(owner, "wizard 7", int=16, prepared=["polymorph"], choices={"familiar": ["cat"]})
    cat, line = minions.minion_at(wizard, "familiar"), cast(wizard, "polymorph")
    chosen = do(wizard, "creature", key=line.pk, creature="troll")
    assert (sheet_of(wizard).size, sheet_of(wizard).play.timers["shape:troll"].rounds) == ("large", 70)
    undo_step(wizard, chosen.pk)
    chosen = do(wizard, "creature", key=line.pk, creature="tiger", other=1)
    do(wizard, "apply", key=chosen.pk, to=cat.pk)
    assert (sheet_of(wizard).size, sheet_of(cat).scores["str"].total) == ("medium", 23)


@pytest.mark.slow
def test_every_listed_creature_can_be_summoned(db, book):
    for row in SummonList.objects.all():
        row.full_clean()
    for key in {key for row in book.summon_lists.values() for key in row.creatures}:
        assert compute_sheet(book, make_summoned(book, Summoned(key))).hp.total > 0, key
