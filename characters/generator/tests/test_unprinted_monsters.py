"""What no printed total covers, against numbers worked out from the SRD's rules."""

from dataclasses import replace
from random import Random

import pytest

from characters.formats.wording import entry_rows
from characters.generator.advance import add_level
from characters.generator.generate import generate
from characters.generator.monsters import make_monster
from characters.generator.request import Request
from characters.generator.templating import add_template, find_template, remove_template
from characters.management.printing import render
from characters.rules.compute import compute_sheet
from characters.rules.playing.hits import weapon_facts
from characters.rules.playing.play import PlayRefused, rest
from characters.rules.playing.recovery import recover
from characters.rules.playing.wounds import wound


def monster(book, key, *templates, hit_dice=None, **play):
    data = make_monster(book, key, seed=1, hit_dice=hit_dice, templates=templates)
    data.play = replace(data.play, **play)
    return data


def dc(sheet, name):
    return next(each.dc for each in sheet.features if each.name == name)


@pytest.mark.parametrize("key", ["iron golem", "human warrior skeleton", "wraith"])
@pytest.mark.parametrize("beyond", [0, 5, 30])
def test_undead_and_constructs_are_destroyed_and_never_dead(book, key, beyond):
    hp = compute_sheet(book, monster(book, key)).hp.total
    sheet = compute_sheet(book, monster(book, key, damage=hp + beyond))
    assert sheet.states == ["destroyed"]
    with pytest.raises(PlayRefused):
        rest(book, sheet)


@pytest.mark.parametrize("made", [("vampire spawn",), ("gnoll", "vampire")])
def test_a_vampire_escapes_at_0_and_heals_again_from_1(book, made):
    data = monster(book, *made)
    wound(book, compute_sheet(book, data), 200, "fire")
    sheet = compute_sheet(book, data)
    assert (sheet.health.current, sheet.states, recover(sheet)) == (0, ["disabled"], [])
    data.play.damage -= 1
    assert recover(compute_sheet(book, data))


@pytest.mark.parametrize(
    ("key", "name", "printed", "racial"),
    [
        ("stone golem", "Slow", 17, 0),
        ("iron golem", "Breath weapon", 19, 0),
        ("homunculus", "Poison", 13, 2),
        ("nightcrawler", "Poison", 22, 0),
        ("efreeti", "Wall of fire", 16, 0),
        ("titan", "Crushing hand", 26, 0),
        ("annis", "Disguise self", 11, 0),
    ],
)
def test_a_dc_has_only_its_real_causes(book, key, name, printed, racial):
    stat = dc(compute_sheet(book, monster(book, key)), name)
    assert (stat.total, sum(part.value for part in stat.parts if part.type == "racial")) == (printed, racial)


def test_a_ghost_swings_by_strength_and_touches_by_dexterity(book):
    sheet = compute_sheet(book, monster(book, "ogre", "ghost"))
    bonuses = {each.item: each.attack.total for each in sheet.attacks if not each.mode}
    assert (bonuses["Greatclub"], bonuses["Incorporeal touch"]) == (8, 3 - 1 - 1)
    assert dc(sheet, "Malevolence").total == 15  # Charisma 7 + 4
    assert dc(compute_sheet(book, monster(book, "lammasu", "ghost")), "Malevolence").total == 15 + 4


def test_what_only_epic_weapons_harm_strikes_as_epic(book):
    sheet = compute_sheet(book, monster(book, "tarrasque"))
    assert {"epic", "magic"} <= set(weapon_facts(book, sheet, sheet.attacks[0], [])["qualities"])


@pytest.mark.parametrize("key", ["planetar", "ghaele", "solar"])
def test_an_innate_cleric_prepares_nothing_of_an_opposed_alignment(book, key):
    casting = compute_sheet(book, make_monster(book, key, seed=0)).casting[0]
    spells = [line.spell for tier in casting.tiers for line in tier.prepared]
    assert spells and not [each.key for each in spells if "evil" in each.descriptors]


def test_added_hit_dice_bring_no_archery_feats(book):
    sheet = compute_sheet(book, make_monster(book, "vrock", seed=0, hit_dice=16))
    assert len(sheet.feats) == 6 and not [each.name for each in sheet.feats if "Shot" in each.name]


def test_a_template_says_where_it_is_met(book):
    def rows(*made):
        data = monster(book, *made)
        found = dict(entry_rows(compute_sheet(book, data)))
        return found["Environment"], found["Organization"]

    assert rows("dire wolf", "fiendish") == ("Any evil plane", "Alone; pack of 5-8")
    assert rows("ogre", "ghost") == ("Any", "Alone; gang of 2-4; mob of 7-12")
    assert rows("cloud giant skeleton") == ("Temperate mountains", "Any")


def test_the_text_rates_a_templated_human_and_gives_a_flier_no_land_speed(book):
    assert "Challenge rating    1/2" in render(book, monster(book, "human commoner zombie"), "text")
    assert "Speed               fly 60 ft. (good)" in render(book, monster(book, "wraith"), "text")


def test_a_cure_keeps_the_increase_chosen_with_the_animals_dice(book):
    data = generate(book, Request(race="human", character_class="fighter", level=2, seed=3))
    data = add_template(book, data, find_template(book, "werewolf")[0], Random(1))
    data.build.levels[3].ability_increase = "wis"
    for _ in range(2):
        data = add_level(book, data, "fighter", Random(1))
    data = add_template(book, data, find_template(book, "ghost")[0], Random(1))
    cured = remove_template(book, data, "lycanthrope").build
    assert [level.ability_increase for level in cured.levels] == [None, None, None, "wis"]
    assert [pick.after for pick in cured.templates] == [4]
