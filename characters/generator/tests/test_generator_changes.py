from copy import deepcopy
from dataclasses import replace
from random import Random

import pytest

from characters.generator.advance import add_level
from characters.generator.refit import refit_spells
from characters.generator.reroll import REROLLS, reroll_gear
from characters.rules.build import Build, CharacterData, Level
from characters.rules.compute import compute_casting
from characters.rules.levels.replay import standing_after
from characters.tests.generated import CLASSES, faults, feats_of, make, picks_of, types_of, wealth_cp
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.money import add

# A new class cannot help the scores and the armor that a character brings to it.
BROUGHT_ALONG = ("casting-ability", "metal-armor")


def room_of(book, data):
    metamagic = {pick.feat for pick in feats_of(data) if book.feats[pick.feat].slot_increase}
    return [casting.slots for casting in compute_casting(book, data)], metamagic


def parts_of(data):
    build = data.build
    return {
        "scores": build.base_scores,
        "looks": build.appearance,
        "skills": [level.skill_points for level in build.levels],
        "feats": [level.feats for level in build.levels],
        "spells": build.spells,
        "gear": data.loadout,
        "rest": [build.name, build.alignment, [(each.hit_die, each.choices) for each in build.levels]],
    }


@pytest.mark.parametrize("seed", range(8))
def test_levelling_through_random_allowed_classes_stays_legal(book, seed):
    rng, data = Random(seed), make(book, level=1, seed=seed)
    for _ in range(19):
        standing = standing_after(book, data.build)
        allowed = [key for key, row in book.classes.items() if not standing.why_not_class(row)]
        before = deepcopy(data)
        grown = add_level(book, data, rng.choice(allowed), rng)
        assert data == before
        assert grown.build.levels[:-1] == before.build.levels
        assert faults(book, grown, but=BROUGHT_ALONG) == []
        data = grown
    with pytest.raises(ValueError, match="Level 20 is the highest"):
        add_level(book, data, "fighter", rng)


@pytest.mark.parametrize("character_class", CLASSES)
def test_levelling_in_one_class_keeps_its_spells_and_its_weapon(book, character_class):
    rng, data = Random(1), make(book, character_class, 1, seed=3, race="human", scores="points")
    for _ in range(11):
        grown = add_level(book, data, character_class, rng)
        for key, picks in data.build.spells.items():
            assert grown.build.spells[key].known[: len(picks.known)] == picks.known
            assert grown.build.spells[key].prepared[: len(picks.prepared)] == picks.prepared
        data = grown
    assert faults(book, data) == []
    assert len({pick.choice for pick in feats_of(data) if pick.choice in book.catalogue.types}) <= 1
    assert len(picks_of(data, "specialty")) == len(data.build.levels[0].choices.get("specialty", ()))


def test_a_first_wizard_level_brings_a_spellbook(book):
    assert "spellbook-wizards" in types_of(add_level(book, make(book, "rogue", 2), "wizard", Random(1)))


@pytest.mark.parametrize("part", REROLLS)
@pytest.mark.parametrize("second_class", ["cleric", "fighter"])
def test_a_reroll_changes_its_part_and_no_other(book, part, second_class):
    data = add_level(
        book, make(book, "cleric", 8, race="human", scores="elite", wealth="npc"), second_class, Random(1)
    )
    before = deepcopy(data)
    rerolled = REROLLS[part](book, data, Random(2))
    assert data == before
    changed = {name for name, value in parts_of(rerolled).items() if value != parts_of(data)[name]}
    assert changed - {"spells"} == {part} - {"spells"}
    assert ("spells" in changed) == (part == "spells" or room_of(book, rerolled) != room_of(book, data))
    assert faults(book, rerolled) == []


@pytest.mark.parametrize("part", ["scores", "feats", "gear"])
@pytest.mark.parametrize("character_class", ["bard", "cleric", "paladin", "wizard"])
def test_a_reroll_leaves_nothing_to_settle(book, part, character_class):
    for seed in range(6):
        data = make(book, character_class, 4 + 3 * seed, seed, wealth="npc")
        assert faults(book, REROLLS[part](book, data, Random(seed))) == []


@pytest.mark.parametrize("character_class", ["barbarian", "monk", "ranger", "wizard"])
def test_new_scores_leave_the_skills_alone(book, character_class):
    for seed in range(6):
        data = make(book, character_class, 8, seed)
        assert REROLLS["scores"](book, data, Random(seed)).build.levels == data.build.levels


def test_spells_that_were_cast_stay_cast_when_slots_are_lost(book):
    before = make(book, "cleric", 12, wealth="pc")
    before.play.prepared_cast["cleric"] = list(range(len(before.build.spells["cleric"].prepared)))
    robbed = refit_spells(book, before, replace(deepcopy(before), loadout=Loadout()), Random(1))
    left = len(robbed.build.spells["cleric"].prepared)
    assert left < len(before.build.spells["cleric"].prepared)
    assert robbed.play.prepared_cast["cleric"] == list(range(left))


@pytest.mark.parametrize("part", REROLLS)
def test_an_imported_character_without_a_plan_can_be_rerolled_and_levelled(book, part):
    scores = {"str": 14, "dex": 14, "con": 12, "int": 14, "wis": 10, "cha": 8}
    levels = [Level("fighter", 10), Level("wizard", 3)]
    build = Build(name="Ann", gender="female", race="elf", base_scores=scores, levels=levels)
    data = CharacterData(build, Loadout([Gear(type="relic", name="Relic")], Coins(gp=300)))
    rerolled = REROLLS[part](book, data, Random(1))
    assert parts_of(rerolled)[part] != parts_of(data)[part]
    assert len(add_level(book, rerolled, "wizard", Random(1)).build.levels) == 3


def test_rerolling_gear_keeps_what_the_player_added_and_makes_no_money(book):
    data = make(book, "fighter", 9, wealth="pc")
    bag = next(
        at for at, gear in enumerate(data.loadout.items) if gear.type in ("backpack", "handy-haversack")
    )
    data.loadout.items = [
        replace(gear, slot=None) if gear.slot == "neck" else gear for gear in data.loadout.items
    ]
    data.loadout.items += [
        Gear(type="custom", name="waterskin", inside=bag, id=7),
        Gear(type="amulet-of-health-2", name="Heirloom", slot="neck"),
    ]
    data.loadout.purse = add(data.loadout.purse, Coins(pp=200))
    for seed in range(5):
        rerolled = reroll_gear(book, data, Random(seed))
        items = rerolled.loadout.items
        skin, heirloom = (gear for gear in items if not gear.generated)
        assert (skin.name, skin.id, items[skin.inside].type) == ("waterskin", 7, data.loadout.items[bag].type)
        assert (heirloom.name, heirloom.slot) == ("Heirloom", "neck")
        assert len({gear.name.casefold() for gear in items}) == len(items)
        assert wealth_cp(book, rerolled) == wealth_cp(book, data)
        assert rerolled.loadout.purse.total_cp >= 2000_00
        assert faults(book, rerolled) == []
