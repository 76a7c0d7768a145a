"""What the shipped tactics, conditions and buffs do to a sheet, worked out from the SRD."""

import pytest

from characters.rules.build import PlayState
from characters.tests.builds import armor, attack, main, sheet_of

SCORES = {"str": 16, "dex": 14, "con": 12, "cha": 14}


def numbers(sheet):
    strike = attack(sheet, "unarmed")
    stats = {
        name: getattr(sheet, name).total
        for name in ("ac", "fort", "ref", "will", "speed", "hp", "initiative")
    }
    return stats | {
        "attack": strike.bonuses[0],
        "attacks": len(strike.bonuses),
        "damage": strike.damage_bonus.total,
    }


def changes(book, classes, on, **details):
    before = numbers(sheet_of(book, classes, **SCORES, **details))
    after = numbers(sheet_of(book, classes, play=PlayState(active=on), **SCORES, **details))
    return {name: after[name] - value for name, value in before.items() if after[name] != value}


def saves(amount):
    return dict.fromkeys(("fort", "ref", "will"), amount)


SHAKEN = {"attack": -2, "initiative": -2} | saves(-2)


@pytest.mark.parametrize(
    ("on", "expected"),
    [
        ({"charging": 0}, {"attack": 2, "ac": -2}),
        ({"fighting-defensively": 0}, {"attack": -4, "ac": 2}),
        ({"fighting-defensively": 0, "total-defense": 0}, {"ac": 4}),
        ({"shaken": 0}, SHAKEN),
        ({"shaken": 0, "frightened": 0}, SHAKEN),
        ({"shaken": 0, "panicked": 0}, {"initiative": -2} | saves(-2)),
        ({"sickened": 0}, SHAKEN | {"damage": -2}),
        ({"fatigued": 0}, dict.fromkeys(("attack", "damage", "ac", "ref", "initiative"), -1)),
        (
            {"fatigued": 0, "exhausted": 0},
            dict.fromkeys(("attack", "damage", "ac", "ref", "initiative"), -3) | {"speed": -15},
        ),
        ({"blinded": 0}, {"ac": -4, "speed": -15}),
        ({"helpless": 0}, {"ac": -7, "ref": -7, "initiative": -7, "speed": -30}),
        ({"negative-levels": 2}, SHAKEN | {"hp": -10}),
        ({"haste": 0}, {"attack": 1, "attacks": 1, "ac": 1, "ref": 1, "speed": 30}),
        ({"bless": 0, "heroism": 0, "prayer": 0}, {"attack": 3, "damage": 1} | saves(3)),
        ({"bears-endurance": 0}, {"fort": 2, "hp": 8}),
        ({"shield-of-faith": 5}, {"ac": 2}),
        ({"shield-of-faith": 18, "barkskin": 11}, {"ac": 9}),
        ({"barkskin": 20}, {"ac": 5}),
        ({"divine-favor": 1}, {"attack": 1, "damage": 1}),
        ({"divine-favor": 9}, {"attack": 3, "damage": 3}),
        ({"inspire-courage": 2}, {"attack": 2, "damage": 2}),
    ],
)
def test_a_switch_changes_these_numbers_and_no_others(book, on, expected):
    assert changes(book, "fighter 4", on) == expected


@pytest.mark.parametrize(("level", "bonus"), [(1, 2), (10, 2), (11, 3), (20, 4)])
def test_rage_grows_with_the_barbarian(book, level, bonus):
    raised = dict.fromkeys(("attack", "damage", "fort", "will"), bonus)
    assert changes(book, f"barbarian {level}", {"rage": 0}) == raised | {"ac": -2, "hp": bonus * level}


def test_a_smite_counts_paladin_levels_only(book):
    assert changes(book, "fighter 2/paladin 5", {"smite-evil": 0}) == {"attack": 2, "damage": 5}


def test_power_attack_adds_to_an_unarmed_strike_once(book):
    assert changes(book, "fighter 4", {"power-attack": 3}, feats=["power-attack"]) == {
        "attack": -3,
        "damage": 3,
    }


@pytest.mark.parametrize(("switch", "ac"), [("fighting-defensively", 3), ("total-defense", 6)])
def test_five_ranks_of_tumble_improve_a_defense(book, switch, ac):
    assert changes(book, "rogue 2", {switch: 0}, skills={"tumble": 5})["ac"] == ac


def test_haste_at_most_doubles_speed(book):
    assert changes(book, "fighter 1", {"haste": 0}, race="halfling")["speed"] == 20


@pytest.mark.parametrize(("worn", "bonuses"), [("leather", [1, 1]), ("breastplate", [3])])
def test_rapid_shot_from_a_combat_style_stops_in_medium_armor(book, worn, bonuses):
    gear = (main("longbow"), armor(worn))
    style = {"combat-style": ["archery"]}
    play = PlayState(active={"rapid-shot": 0})
    sheet = sheet_of(book, "fighter 1/ranger 2", *gear, choices=style, play=play, str=16)
    assert attack(sheet, "longbow").bonuses == bonuses
