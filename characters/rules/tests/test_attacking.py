"""Attacks, with every d20 given and every other die at its highest."""

import pytest

from characters.rules.build import FeatPick
from characters.rules.compute import compute_sheet
from characters.rules.playing.attacking import NothingToShoot, Order, make_attack
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.rolls import roll_check
from characters.rules.tests.loaded_dice import Loaded
from characters.rules.tests.playing import on
from characters.tests.builds import character, item, main, off, sheet_of


def strike(book, data, name, *faces, mode="", ticks=(), **order):
    order = Order(f"attack:{mode}:{name}", ticks, **order)
    return make_attack(book, data, compute_sheet(book, data), order, Loaded(*faces, *[10] * 9))


def numbers(result):
    """Each swing's bonus and damage."""
    return [(swing.total - swing.die, swing.damage.total()) for swing in result.swings]


def test_a_critical_multiplies_the_weapon_and_a_burst_but_not_extra_dice(book):
    axe = main("greataxe", name="Axe", enhancement=1, abilities=("flaming-burst",))
    first, second = strike(book, character(book, "fighter 6", axe, str=14), "Axe", 20, 5, 1).swings
    assert (first.damage, first.confirm_total) == ({"": 16, "fire": 6}, 14)
    assert first.critical == {"": 32, "fire": 20}
    assert first.text == (
        "Axe: d20 (20) + 9 = 29, a natural 20. Damage 1d12 (12) + 4 + 1d6 (6) fire = 22. "
        "A threat: d20 (5) + 9 = 14. If that hits, a ×3 critical adds "
        "1d12 (12) + 4 + 1d12 (12) + 4 + 2d10 (10, 10) fire, for 74 in all."
    )
    assert (second.text, second.damage) == ("Axe: d20 (1) + 4 = 5: a natural 1 misses.", {})


def test_a_hit_deals_at_least_one(book):
    assert numbers(strike(book, character(book, str=1), "Unarmed strike")) == [(-4, 1)]


def test_a_full_attack_has_both_hands_and_one_attack_has_no_penalty(book):
    gear = main("longsword"), off("dagger")
    data = character(
        book, "fighter 6", *gear, str=14, dex=15, feats=["two-weapon-fighting"], play=on("haste")
    )
    for name in ("Longsword", "Dagger"):
        assert numbers(strike(book, data, name)) == [(7, 10), (7, 10), (2, 10), (7, 5)]
    assert numbers(strike(book, data, "Longsword", single=True)) == [(9, 10)]


def test_the_slowed_attack_once_unless_overruled(book):
    data = character(book, "fighter 6", main("longsword"), play=on("slow"))
    assert numbers(strike(book, data, "Longsword")) == [(5, 8)]
    assert numbers(strike(book, data, "Longsword", in_full=True)) == [(5, 8), (0, 8)]


def test_a_charge_is_one_attack_and_leaves_no_switch_on(book):
    data = character(book, "fighter 6", main("longsword"))
    result = strike(book, data, "Longsword", ticks=["tactic:charging", "tactic:flanking"])
    assert (numbers(result), data.play.active) == ([(10, 8)], {})
    assert "AC is 8 until your next turn." in result.said


def test_ticked_notes_add_their_bonuses_and_dice(book):
    sword = main("longsword", name="Sword", enhancement=1, abilities=("holy", "bane-undead"))
    data = character(book, "ranger 1", sword, choices={"favored-enemy": ["undead"]})
    assert numbers(strike(book, data, "Sword")) == [(2, 9)]
    assert numbers(strike(book, data, "Sword", ticks=["against evil creatures"])) == [(2, 21)]
    assert numbers(strike(book, data, "Sword", ticks=["against undead"])) == [(4, 25)]


def test_a_ticked_save_stacks_by_type(book):
    sheet = sheet_of(book, race="halfling", play=on("bless"))
    assert roll_check(sheet, "will", Loaded(10))[0] == 11
    assert roll_check(sheet, "will", Loaded(10), ["against fear"]) == (
        13,
        "Will against fear: d20 (10) + 3 = 13.",
    )


def test_sneak_attack_counts_on_every_swing_and_is_not_multiplied(book):
    result = strike(
        book, character(book, "rogue 8", main("rapier")), "Rapier", 18, ticks=["tactic:sneak-attack"]
    )
    assert (numbers(result), result.swings[0].critical) == ([(6, 30), (1, 30)], {"": 6})


@pytest.mark.parametrize("switched", [False, True])
def test_a_smite_counts_for_one_swing_and_costs_one_use(book, switched):
    play = on("smite-evil", uses_spent={"smite-evil": 1}) if switched else None
    data = character(book, "paladin 6", main("longsword"), item("longbow"), item("arrows"), cha=16, play=play)
    if switched:
        assert numbers(strike(book, data, "Longbow", single=True)) == [(6, 8)]
    else:
        with pytest.raises(PlayRefused, match="Smite evil does not work with Longbow"):
            strike(book, data, "Longbow", ticks=["tactic:smite-evil"])
    assert numbers(strike(book, data, "Longsword", ticks=["tactic:smite-evil"])) == [(9, 14), (1, 8)]
    assert (data.play.uses_spent, data.play.active) == ({"smite-evil": 1}, {})


def test_a_stunning_fist_opens_a_flurry(book):
    data = character(book, "monk 1", wis=16)
    data.build.levels[0].feats = [FeatPick("stunning-fist", slot="class")]
    stun = {"mode": "flurry", "ticks": ["tactic:stunning-fist"]}
    result = strike(book, data, "Unarmed strike", **stun)
    assert (numbers(result), result.said[0]) == ([(-2, 6)] * 2, "Stunning Fist on the first attack, DC 13.")
    with pytest.raises(PlayRefused, match="0 uses left"):
        strike(book, data, "Unarmed strike", **stun)


def test_shots_stop_with_the_arrows_and_magic_ones_are_chosen(book):
    magic = item("arrows", name="Hot", quantity=5, enhancement=2, abilities=("flaming",))
    data = character(
        book, "fighter 6", main("longbow", name="Bow", enhancement=1), item("arrows", quantity=1), magic
    )
    plain, hot = strike(book, data, "Bow"), strike(book, data, "Bow", ammunition="Hot")
    assert (numbers(plain), plain.used) == ([(7, 9)], {"Arrows": 1})
    assert (numbers(hot), hot.used) == ([(8, 16), (3, 16)], {"Hot": 2})
    del data.loadout.items[1]
    with pytest.raises(NothingToShoot, match="no plain arrows"):
        strike(book, data, "Bow")


def test_a_throw_spends_a_spare_and_never_a_magic_weapon(book):
    gear = (
        main("dagger"),
        item("dagger", name="Spare", quantity=2),
        item("dagger", name="Fang", enhancement=1),
    )
    data = character(book, "fighter 1", *gear)
    assert strike(book, data, "Dagger", mode="thrown").used == {"Spare": 1}
    assert not strike(book, data, "Dagger").used
    assert not strike(book, data, "Fang", mode="thrown").used
