"""Characters made to order."""

import json
from dataclasses import replace
from io import StringIO
from random import Random

import pytest
from django.core.management import call_command

from characters.generator.reroll import reroll_gear
from characters.rules.book.preferences import Plan
from characters.tests.generated import CLASSES, faults, make, picks_of, several, types_of


def classes_of(data):
    return [level.character_class for level in data.build.levels]


@pytest.mark.parametrize("typed", ["fighter 2/rogue 3", " Fighter 2 / ROGUE 3 ", "fighter2/rogue3"])
def test_a_mix_takes_its_levels_in_order(book, typed):
    data = make(book, typed, wealth="pc")
    assert classes_of(data) == ["fighter"] * 2 + ["rogue"] * 3
    assert types_of(data) & {"thieves-tools", "thieves-tools-masterwork"}


def test_classes_without_a_number_share_the_levels(book):
    assert make(book, "fighter/rogue", 5).build.class_levels() == {"fighter": 3, "rogue": 2}
    assert make(book, "fighter 1/rogue", 5).build.class_levels() == {"fighter": 1, "rogue": 4}


@pytest.mark.parametrize("first", CLASSES)
def test_any_two_classes_that_share_an_alignment_make_a_legal_character(book, first):
    rng = Random(first)
    for second in CLASSES:
        allowed = [set(book.classes[key].alignments) for key in (first, second)]
        if first == second or (all(allowed) and not allowed[0] & allowed[1]):
            continue
        mix = f"{first} {rng.randint(1, 10)}/{second} {rng.randint(1, 10)}"
        assert faults(book, make(book, mix, seed=rng.randrange(1000), wealth="npc")) == [], mix


def test_both_casting_classes_have_their_spells_and_tools(book):
    for data, sheet in several(book, "paladin 5/wizard 5", None, seeds=4, wealth="pc"):
        assert data.build.spells["wizard"].prepared
        assert len(sheet.casting) == 2
        assert {"spellbook-wizards", "spell-component-pouch"} <= types_of(data)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("le", {"le"}),
        ("Lawful Evil", {"le"}),
        ("chaotic-good", {"cg"}),
        ("neutral", {"n"}),
        ("evil", {"le", "ne", "ce"}),
        ("lawful", {"lg", "ln", "le"}),
    ],
)
def test_an_alignment_or_a_word_for_several(book, typed, expected):
    assert {make(book, "fighter", 1, seed, alignment=typed).build.alignment for seed in range(15)} == expected


def test_what_is_left_out_suits_what_is_given(book):
    for seed in range(12):
        assert classes_of(make(book, None, 1, seed, alignment="ce"))[0] not in ("paladin", "monk", "druid")
        assert make(book, "cleric", 1, seed, plan="healer").build.alignment[-1] != "e"
        assert make(book, None, 1, seed, domains="evil").build.alignment[-1] == "e"
        assert classes_of(make(book, None, 1, seed, school="illusion")) == ["wizard"]


@pytest.mark.parametrize(
    ("character_class", "typed", "key"),
    [
        ("fighter", "Archer", "fighter-archer"),
        ("fighter", "two weapons", "fighter-two-blades"),
        ("rogue", "archer", "rogue-sniper"),
        (None, "wizard-sage", "wizard-sage"),
        ("rogue 3/fighter 2", "sword and board", "fighter-sword-and-board"),
    ],
)
def test_a_plan_by_key_name_or_style(book, character_class, typed, key):
    assert make(book, character_class, 5, plan=typed).build.plan == key


def test_domains_and_a_school_are_picked(book):
    for seed in range(5):
        assert picks_of(make(book, "cleric", 3, seed, domains="War and Death"), "domains") == ["war", "death"]
        assert "sun" in picks_of(make(book, "cleric", 3, seed, domains=["sun"]), "domains")
        data = make(book, "wizard", 3, seed, school="necromancy")
        assert picks_of(data, "specialty") == ["necromancy"]
        assert faults(book, data) == []


def test_giving_the_drawn_alignment_and_plan_changes_nothing(book):
    for seed in range(12):
        data = make(book, seed=seed, level=4)
        assert make(book, seed=seed, level=4, alignment=data.build.alignment) == data
        assert make(book, classes_of(data)[0], 4, seed, plan=data.build.plan) == data


def test_a_challenge_rating_sets_the_level(book):
    assert len(make(book, "fighter", challenge_rating="7").build.levels) == 7


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"character_class": "paladin", "alignment": "evil"}, "A paladin cannot be evil"),
        ({"character_class": "monk", "alignment": "cg"}, "A monk cannot be chaotic good"),
        ({"character_class": "monk 1/barbarian 1"}, "A barbarian cannot share an alignment with a monk"),
        ({"character_class": "monk 1/rogue 1/monk 1"}, "cannot come back"),
        ({"character_class": "fighter 12/rogue 9"}, "add up to 21 levels"),
        ({"character_class": "fighter 2/rogue 3", "level": 6}, "add up to 5 levels, not 6"),
        ({"character_class": "fighter 0/rogue 3"}, "at least 1 level"),
        ({"character_class": "fighter 2/"}, "both sides"),
        ({"character_class": "fighter 2/ninja 3"}, "no class called “ninja”"),
        ({"alignment": "grumpy"}, "“grumpy” is not an alignment"),
        ({"character_class": "wizard", "plan": "healer"}, "A wizard has no plan called “healer”.*Blaster"),
        ({"plan": "juggler of geese"}, "no plan called"),
        ({"character_class": "fighter", "domains": "war"}, "A fighter has no domains"),
        ({"domains": "war, sun, luck", "character_class": "cleric"}, "at most 2 domains"),
        ({"domains": "good", "alignment": "le"}, "Good domain needs an alignment that is good"),
        ({"domains": "cheese"}, "no domain called “cheese”"),
        ({"character_class": "sorcerer", "school": "illusion"}, "A sorcerer has no specialty school"),
        ({"level": 3, "challenge_rating": 3}, "not both"),
        ({"challenge_rating": "1/0"}, "A challenge rating must be"),
        ({"character_class": "fighter", "challenge_rating": 0.5}, "challenge rating of 1/2"),
    ],
)
def test_what_cannot_be_done_says_why(book, inputs, message):
    with pytest.raises(ValueError, match=message):
        make(book, **inputs)


def test_a_trade_has_its_craft_and_tools_and_no_adventuring_kit(book):
    farrier = Plan(
        key="farrier", name="Farrier", character_class="rogue", weight=0, trade=True, style="one-handed",
        armor="none", skills=("craft-blacksmithing 20",), tools=("artisans-tools",),
    )  # fmt: skip
    plans = {**book.preferences.plans, "farrier": farrier}
    book = replace(book, preferences=replace(book.preferences, plans=plans))
    assert all(make(book, "rogue", 1, seed).build.plan != "farrier" for seed in range(10))
    for data, sheet in several(book, "fighter", 3, seeds=4, plan="farrier", wealth="npc"):
        assert sheet.skills["craft-blacksmithing"].ranks >= 4
        for each in (data, reroll_gear(book, data, Random(1))):
            assert "artisans-tools" in types_of(each)
            assert not types_of(each) & {"bedroll", "rations-trail", "potion", "backpack"}


def test_the_command_takes_the_steering(book, db):
    out = StringIO()
    flags = ["--class", "cleric 2/fighter 1", "--alignment", "le", "--domains", "war,evil", "--cr", "3"]
    call_command("generate", *flags, "--plan", "battle priest", "--format", "json", stdout=out)
    file = json.loads(out.getvalue())
    assert (file["alignment"], file["levels"][0]["choices"]["domains"]) == ("le", ["war", "evil"])
