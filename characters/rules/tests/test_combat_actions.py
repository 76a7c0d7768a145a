"""A character's numbers for combat actions and skill tasks, worked out from the SRD."""

import pytest

from characters.rules.numbers.combat_actions import action_view, body_of
from characters.rules.numbers.odds import task_lines
from characters.rules.numbers.skills import skill_lines
from characters.rules.tests.playing import on
from characters.tests.builds import character, main, off


def view(book, key, *args, **details):
    return action_view(book, character(book, *args, **details), book.actions[key])


def shown(book, key, *args, **details):
    return [line.shown for line in view(book, key, *args, **details).lines]


def needs(book, skill, *args, **details):
    body = body_of(book, character(book, *args, **details))
    return {each.task.name: each.needs for each in task_lines(body.modifiers, skill_lines(body, 30)[skill])}


@pytest.mark.parametrize(
    ("details", "touch_check_resist"),
    [
        ({}, ["+7", "+3", "+3"]),
        ({"dex": 18}, ["+7", "+3", "+4"]),
        ({"race": "halfling"}, ["+8", "-1", "-1"]),
        ({"race": "dwarf"}, ["+7", "+3", "+7"]),
        ({"feats": ["improved-trip"]}, ["+7", "+7", "+3"]),
        ({"play": on("enlarge-person")}, ["+7", "+8", "+8"]),
        ({"play": on("shaken")}, ["+5", "+1", "+1"]),
    ],
)
def test_trip(book, details, touch_check_resist):
    assert shown(book, "trip", "fighter 4", str=16, **details) == touch_check_resist


def test_only_a_tripping_weapon_makes_the_touch_attack(book):
    assert len(shown(book, "trip", "fighter 4", main("longsword"))) == 3
    flail = view(book, "trip", "fighter 4", main("flail", enhancement=1)).lines[0]
    assert (flail.shown, flail.remarks[-1]) == ("+5", "does not provoke")


def test_four_legs_take_the_place_of_a_dwarfs_stability(book):
    assert shown(book, "trip", "druid 5", race="dwarf", play=on(shape="wolf"))[-1] == "+6"


@pytest.mark.parametrize(
    ("gear", "feats", "expected"),
    [
        ([main("longsword")], [], ["+4", "+0", "+4"]),
        ([main("dagger")], [], ["+0", "+0", "+0"]),
        ([main("flail-heavy")], ["improved-disarm"], ["+14", "+4", "+8"]),
        ([main("longsword"), off("dagger")], [], ["+4", "+0", "+0", "+4", "+0"]),
    ],
)
def test_disarm_counts_the_weapon_and_not_a_second_one(book, gear, feats, expected):
    assert shown(book, "disarm", "fighter 4", *gear, feats=feats) == expected


def test_a_bonus_in_the_total_is_not_also_a_note(book):
    line = view(book, "disarm", "fighter 4", main("flail"), feats=["improved-disarm"]).lines[0]
    assert line.stat.notes == ["the foe cannot disarm you in return (Improved Disarm)"]


@pytest.mark.parametrize(
    ("key", "provokes"),
    [
        ("trip", "No (Improved Trip)"),
        ("disarm", "No (Improved Disarm)"),
        ("sunder", "No (Improved Sunder)"),
        ("grapple", "No (Improved Grapple)"),
        ("bull-rush", "From others, but not your target (Improved Bull Rush)"),
        ("overrun", "Yes, from your target"),
    ],
)
def test_what_provokes(book, key, provokes):
    assert view(book, key).provokes.startswith("Yes")
    assert view(book, key, feats=[f"improved-{key}"]).provokes == provokes


def test_other_numbers(book):
    sword = ("fighter 4", main("longsword"))
    assert shown(book, "grapple", *sword, race="gnome", str=14, feats=["improved-grapple"]) == [
        "+7",
        "+6",
        "1d2+2",
    ]
    assert shown(book, "bull-rush", *sword, feats=["improved-bull-rush"], play=on("charging")) == ["+6", "+0"]
    assert shown(book, "feint", *sword, cha=14, wis=12) == ["+2", "+5"]
    assert view(book, "feint", feats=["improved-feint"]).takes == "A move action (Improved Feint)"
    assert shown(book, "coup-de-grace", "fighter 4", main("scythe"), str=14) == ["4 × (2d4+3)"]
    assert shown(book, "attack-of-opportunity", *sword, dex=16, feats=["combat-reflexes"]) == ["+4", "4"]
    assert shown(book, "throw-a-splash-weapon", "wizard 4", dex=14) == ["+4", "+4"]
    assert view(book, "aid-another", "fighter 12").lines[0].remarks == ["AC 10", "needs 2"]


@pytest.mark.parametrize("already", [(), ("charging",)])
def test_a_switch_counts_once(book, already):
    assert shown(book, "charge", "fighter 4", play=on(*already)) == ["+6", "8", "60 ft"]


def test_tumble_helps_a_defense(book):
    assert shown(book, "total-defense", "rogue 2", skills={"tumble": 5}) == ["16"]
    assert shown(book, "fight-defensively", "rogue 2", skills={"tumble": 5}) == ["-3", "13"]


def test_casting_defensively(book):
    details = {"con": 14, "skills": {"concentration": 4}, "feats": ["combat-casting"]}
    (line,) = view(book, "cast-defensively", "wizard 1", **details).lines
    assert (line.shown, line.remarks) == ("+10", ["DC 15 + spell level", "needs 5 + spell level"])
    tasks = needs(book, "concentration", "wizard 1", **details)
    assert tasks["Cast while grappled or pinned"] == "needs 10 + spell level"
    assert tasks["Cast while entangled, or at a gallop"] == "needs 9 + spell level"


@pytest.mark.parametrize(
    ("switch", "key", "allowed"),
    [
        ("blinded", "withdraw", False),
        ("fatigued", "charge", False),
        ("nauseated", "total-defense", False),
        ("nauseated", "withdraw", False),
        ("nauseated", "stand-up", True),
        ("slow", "coup-de-grace", False),
        ("slow", "charge", True),
        ("slow", "withdraw", True),
        ("pinned", "escape-a-grapple", True),
        ("stunned", "escape-a-grapple", False),
        ("grappling", "attack-of-opportunity", False),
        ("flat-footed", "attack-of-opportunity", False),
        ("incorporeal", "trip", False),
        ("total-defense", "total-defense", True),
        ("total-defense", "fight-defensively", False),
    ],
)
def test_what_a_condition_rules_out(book, switch, key, allowed):
    assert (not view(book, key, play=on(switch)).forbidden) is allowed


def test_one_action_a_turn_charges_one_move(book):
    assert shown(book, "charge", play=on("slow"))[-1] == "15 ft"
    assert view(book, "charge", play=on("slow", "fatigued")).forbidden == "no charging while fatigued"


def test_combat_reflexes_works_flat_footed(book):
    assert not view(
        book, "attack-of-opportunity", feats=["combat-reflexes"], play=on("flat-footed")
    ).forbidden


def test_a_check_has_no_natural_1_or_20(book):
    locks = needs(book, "open-lock", "rogue 1", dex=18, skills={"open-lock": 4})
    assert list(locks.values()) == ["needs 12", "needs 17", "out of reach", "out of reach"]
    assert needs(book, "swim", str=28)["Swim in calm water"] == "cannot fail"


def test_without_a_rank_only_common_knowledge(book):
    assert list(needs(book, "knowledge-history").values()) == ["needs 10", *["takes a rank"] * 3]


def test_a_synergy_reaches_its_own_task(book):
    climbs = needs(book, "climb", "rogue 2", skills={"use-rope": 5})
    assert (climbs["A plain rope"], climbs["A tree, or rock with good holds"]) == ("needs 13", "needs 15")
