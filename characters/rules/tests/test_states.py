"""States that follow from the numbers, and what a state or condition forbids."""

import pytest

from characters.rules.tests.playing import on, speeds, swings
from characters.tests.builds import armor, attack, item, main, messages, off, sheet_of

OUT = ["unconscious", "helpless"]


@pytest.mark.parametrize(
    ("play", "states"),
    [
        (on(damage=19), []),
        (on(damage=20), ["disabled"]),
        (on(damage=21), ["dying", *OUT]),
        (on(damage=29), ["dying", *OUT]),
        (on(damage=30), ["dead"]),
        (on("dead"), ["dead"]),
        (on(damage=20, temporary_hp=1), []),
        (on(damage=5, nonlethal=15), ["staggered"]),
        (on(damage=5, nonlethal=16), OUT),
        (on(damage=20, nonlethal=1), [*OUT, "disabled"]),
        (on(ability_damage={"con": 10}), ["dead"]),
        *((on(ability_damage={each: 10}), ["helpless"]) for each in ("str", "dex", "int", "wis", "cha")),
        (on("negative-levels 1"), []),
        (on("negative-levels 1", damage=15), ["disabled"]),
        (on("negative-levels 2"), ["dead"]),
        (on("bears-endurance", damage=22), []),
        (on("paralyzed"), ["helpless"]),
        (on("petrified"), OUT),
    ],
)
def test_states_of_a_fighter_with_twenty_hit_points(book, play, states):
    assert sheet_of(book, "fighter 2", play=play).states == states


@pytest.mark.parametrize(("gear", "damage", "ac"), [((), 9, 5), ((armor("leather"),), 8, 7)])
def test_without_strength_one_lies_helpless(book, gear, damage, ac):
    sheet = sheet_of(book, "fighter 3", *gear, str=8, dex=16, play=on(ability_damage={"str": damage}))
    assert (sheet.scores["str"].total, sheet.speed.total, sheet.ac.total) == (0, 0, ac)
    assert messages(sheet, "overloaded") == []


def test_without_wisdom_a_sorcerer_sleeps(book):
    sheet = sheet_of(book, "sorcerer 3", dex=16, wis=8, cha=14, play=on(ability_damage={"wis": 8}))
    assert (sheet.ac.total, sheet.speed.total) == (5, 0)
    assert sheet.casting[0].blocked == "no spells while helpless"


def test_the_disabled_move_at_half_speed_and_strike_once(book):
    sheet = sheet_of(book, "fighter 6", main("longsword"), dex=14, play=on(damage=60))
    assert (sheet.health.current, sheet.speed.total, swings(sheet, "longsword")) == (0, 15, [6])
    assert attack(sheet, "longsword").in_full.bonuses == [6, 1]


def test_diehard_leaves_one_disabled_below_zero(book):
    assert sheet_of(book, "fighter 2", feats=["endurance", "diehard"], play=on(damage=23)).states == [
        "disabled"
    ]


def test_the_dying_have_no_dexterity(book):
    sheet = sheet_of(book, "fighter 2", dex=14, play=on(damage=23))
    assert (sheet.health.current, sheet.ac.total) == (-3, 5)


@pytest.mark.parametrize(("play", "cause"), [(on("stunned"), "stunned"), (on(damage=15), "dying")])
def test_a_wizard_who_cannot_act_neither_casts_nor_moves(book, play, cause):
    sheet = sheet_of(book, "wizard 3", int=14, play=play)
    assert (sheet.casting[0].blocked, sheet.speed.total) == (f"no spells while {cause}", 0)


def test_slow_leaves_one_attack_and_no_run(book):
    sheet = sheet_of(book, "fighter 11", main("longsword"), play=on("slow"))
    assert (sheet.speed.total, swings(sheet, "longsword"), sheet.run.total) == (15, [10], 0)
    assert (sheet.ref.total, sheet.skills["jump"].stat.total) == (2, -6)
    assert sheet.forbidden["full-attack"] == "no full attack while slowed"


def test_a_single_attack_is_no_flurry_and_pays_nothing_for_a_second_weapon(book):
    sheet = sheet_of(book, "monk 4", main("kama"), off("dagger"), play=on("slow"))
    assert swings(sheet, "kama") == [2]
    assert "flurry" not in [line.mode for line in sheet.attacks]


HURRY = {"run", "charge"}
FIGHT = {"attack", "full-attack"}
EVERYTHING = HURRY | FIGHT | {"act", "cast", "move"}
FORBIDS = {
    **dict.fromkeys(["cowering", "dazed", "fascinated", "helpless", "paralyzed"], EVERYTHING),
    **dict.fromkeys(["dead", "petrified", "rebuked", "stunned", "unconscious"], EVERYTHING),
    **dict.fromkeys(["blinded", "entangled", "exhausted", "fatigued", "grappling"], HURRY),
    **dict.fromkeys(["panicked", "repelled", "total-defense"], FIGHT),
    "charging": {"full-attack"},
    "nauseated": HURRY | FIGHT | {"cast"},
    "pinned": HURRY | FIGHT | {"move"},
    **dict.fromkeys(["asleep", "hideous-laughter", "irresistible-dance"], EVERYTHING),
    **{key: {"cast"} for key in ["feeblemind", "rage", "rage-spell", "transformation"]},
    "calm-emotions": FIGHT,
    "gaseous-form": HURRY | FIGHT | {"cast"},  # any spell with a component
    "slow": {"run", "full-attack"},
}


def test_every_shipped_switch_forbids_what_the_srd_says(book):
    found = {
        key: set(sheet_of(book, "barbarian 4", play=on(f"{key} 1")).forbidden) for key in book.conditions
    }
    assert {key: actions for key, actions in found.items() if actions} == FORBIDS


def test_the_helpless_do_not_fly(book):
    assert speeds(sheet_of(book, "wizard 5", play=on("fly", "paralyzed"))) == (0, "fly 0 ft.")


@pytest.mark.parametrize(("classes", "ac"), [("fighter 4", 10), ("rogue 4", 13)])
def test_uncanny_dodge_holds_when_flat_footed(book, classes, ac):
    assert sheet_of(book, classes, dex=16, play=on("flat-footed")).ac.total == ac


def test_wisdom_damage_is_a_setback_and_no_fault_of_the_build(book):
    details = {"wis": 13, "prepared": ["bless", "bless", "bless", "aid"]}
    hurt = sheet_of(book, "cleric 3", item("club"), play=on(ability_damage={"wis": 2}), **details)
    assert hurt.problems == sheet_of(book, "cleric 3", item("club"), **details).problems
    assert hurt.setbacks == [
        "Wisdom 11 is too low for cleric spells of level 2 or higher.",
        "Prepared, but without a cleric slot for now: Bless.",
    ]
