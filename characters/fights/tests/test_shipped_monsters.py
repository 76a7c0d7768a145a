"""The bestiary against Ann, who has AC 16, touch 12, flat-footed 14 and Fortitude +4. Dice show 3."""

import pytest

from characters.fights.tests.table import foe, text_of
from characters.generator.monsters import make_monster
from characters.parties.tests.table import HTMX
from characters.rules.build import Prepared, SpellPicks
from characters.storage.rulebook import current_rulebook
from inventory.goods.gear import Gear


@pytest.fixture
def against(table, dice):
    def start(key, *others):
        table.add(make_monster(current_rulebook(), key, seed=1, name="It"), *others)
        table.start(It=30, Ann=1)
        return table

    return start


def strike(table, attacker, target, weapon="Longsword", **data):
    table.attack(attacker, target, roll=f"attack::{weapon}", **data)
    table.post("do/apply", blow=table.blow)
    return table.said


def caster(kind, spell, level=7):
    made = foe("Hex", [kind] * level, items=[])
    made.build.base_scores |= {"int": 16, "wis": 16}
    made.build.spells = {kind: SpellPicks([spell] * (kind == "wizard"), [Prepared(spell)])}
    return made


def cast(table, kind, spell, target):
    table.post(f"as/{table.rows['Hex'].id}/play/spells", key=f"cast {kind} 0 {spell}")
    table.tick(target, blow=table.blow)
    return table.said


def sword(enhancement=1, *abilities):
    gear = Gear(type="longsword", name="Longsword", slot="main-hand", enhancement=enhancement)
    gear.abilities = list(abilities)
    return [gear]


@pytest.mark.parametrize(("race", "held"), [("human", {"paralyzed": 4}), ("elf", {})])
def test_a_ghouls_bite_paralyzes_all_but_elves_and_its_fever_waits(against, dice, race, held):
    table = against("ghoul", foe(race=race))
    dice[20] = 2
    said = strike(table, "It", "Grask", "Bite", d20="19")
    assert table.effects("Grask") == held
    assert "Infected" in said
    assert not table.rows["Grask"].character.play.get("ability_damage")
    table.undo()
    assert (table.effects("Grask"), table.lost("Grask")) == ({}, 0)


@pytest.mark.parametrize(
    ("victim", "lost"),
    [({}, {"str": 3}), ({"race": "dwarf"}, {}), ({"active": {"poison-immunity": 0}}, {})],
)
def test_poison_meets_a_dwarfs_bonus_and_immunity(against, dice, victim, lost):
    table = against("monstrous-spider-large", foe(**victim))
    dice[20] = 6  # against DC 13: a human has +4, and a dwarf +5 and 2 more against poison
    strike(table, "It", "Grask", "Bite", d20="19")
    assert table.rows["Grask"].character.play.get("ability_damage", {}) == lost


@pytest.mark.parametrize(("d20", "lost"), [("15 15 1", 9 + 9 + 15), ("15 1 15", 9 + 6)])
def test_a_troll_rends_when_both_claws_hit(against, d20, lost):
    table = against("troll", foe())
    strike(table, "It", "Grask", "Claw", d20=d20)
    assert table.lost("Grask") == lost


@pytest.mark.parametrize(("active", "gain"), [({}, 5), ({"death-ward": 0}, 0)])
def test_a_wight_gains_only_from_a_level_that_it_drains(against, active, gain):
    table = against("wight", foe(classes=["fighter"] * 3, active=active))
    strike(table, "It", "Grask", "Slam", d20="19")
    assert ("negative-levels" in table.effects("Grask")) == bool(gain)
    assert table.rows["It"].summary.temporary == gain


@pytest.mark.parametrize(("die", "gain"), [(2, 5), (19, 0)])
def test_a_wraith_feeds_on_a_failed_save_and_meets_mage_armor(against, dice, die, gain):
    table = against("wraith", foe(active={"mage-armor": 0}))
    dice[20] = die
    assert "touch AC 14" in strike(table, "It", "Grask", "Incorporeal touch", d20="15")
    assert table.rows["It"].summary.temporary == gain


def test_a_touch_that_deals_no_hit_points_still_hits(against):
    table = against("shadow")
    assert "It hits Ann" in strike(table, "It", "Ann", "Incorporeal touch", d20="15")
    assert table.rows["Ann"].character.play["ability_damage"] == {"str": 3}


@pytest.mark.parametrize(
    ("weapon", "percent", "lost"),
    [((0,), 51, 0), ((1,), 50, 0), ((1,), 51, 3 + 4 + 1), ((1, "ghost-touch"), 50, 3 + 4 + 1)],
)
def test_half_of_magic_hits_pass_through_the_incorporeal(against, dice, weapon, percent, lost):
    table = against("wraith", foe(items=sword(*weapon)))
    dice[100] = percent
    strike(table, "Grask", "It")
    assert table.lost("It") == lost


@pytest.mark.parametrize(
    ("monster", "kind", "spell", "lost"),
    [
        ("wraith", "wizard", "fireball", 0),
        ("wraith", "wizard", "magic-missile", 16),
        ("spider-swarm", "wizard", "magic-missile", 0),
        ("spider-swarm", "wizard", "burning-hands", 22),
        ("wight", "cleric", "cure-light-wounds", 8),
    ],
)
def test_a_spell_meets_its_targets_nature(against, dice, monster, kind, spell, lost):
    table = against(monster, caster(kind, spell))
    dice[20] = 2
    cast(table, kind, spell, "It")
    assert table.lost("It") == lost


def test_negative_energy_heals_the_undead_and_paralysis_does_not_hold(against):
    table = against("wight", caster("cleric", "inflict-light-wounds"))
    table.tick("It", do="damage", points=10)
    cast(table, "cleric", "inflict-light-wounds", "It")
    assert "Immune to paralysis" in table.tick("It", do="switch-on", key="paralyzed")
    assert (table.lost("It"), table.effects("It")) == (2, {})


def test_frightful_presence_goes_by_each_ones_hit_dice(against, dice):
    table = against("red-dragon-young-adult", foe(classes=["fighter"] * 5))
    table.post(f"as/{table.rows['It'].id}/play/uses", key="special:frightful-presence")
    table.tick("Ann,Grask", blow=table.blow)
    assert (table.effects("Ann"), table.effects("Grask")) == ({"panicked": 12}, {"shaken": 12})


@pytest.mark.parametrize(
    ("monster", "attacker", "weapon", "reduced"),
    [
        ("vrock", {"items": sword(1)}, "Longsword", True),
        ("vrock", {"items": sword(1, "holy")}, "Longsword", False),
        ("gargoyle", {"items": sword(0), "active": {"magic-weapon": 0}}, "Longsword", False),
        ("gargoyle", {"items": [], "classes": ["monk"] * 3}, "Unarmed strike", True),
        ("gargoyle", {"items": [], "classes": ["monk"] * 4}, "Unarmed strike", False),
    ],
)
def test_what_a_weapon_counts_as(against, monster, attacker, weapon, reduced):
    said = strike(against(monster, foe(**attacker)), "Grask", "It", weapon, d20="18")
    assert "Grask hits It" in said
    assert ("less damage reduction" in said) == reduced


@pytest.mark.parametrize(
    ("own", "theirs", "ticks", "percent", "hit"),
    [
        ({}, "blur", [], 20, False),
        ({}, "blur", ["concealment"], 21, True),
        ({}, "displacement", ["concealment"], 50, False),
        ({}, "displacement", ["seen"], 50, True),
        ({}, "entropic-shield", [], 1, True),
        ({"true-strike": 0}, "displacement", [], 1, True),
        ({"blinded": 0}, "bless", [], 50, False),
    ],
)
def test_miss_chances(table, dice, own, theirs, ticks, percent, hit):
    table.add(foe(active=own), foe("Mog", active={theirs: 0}))
    table.start()
    dice[100] = percent
    strike(table, "Grask", "Mog", against=ticks, d20="15")
    assert bool(table.lost("Mog")) == hit
    assert table.rows["Mog"].summary.armor_notes == ()


@pytest.mark.parametrize(("monster", "lost"), [("ogre", 24), ("wight", 12)])
def test_a_rays_critical_rolls_its_damage_twice(against, dice, monster, lost):
    table = against(monster, caster("wizard", "scorching-ray", 3))
    dice[20] = 20
    cast(table, "wizard", "scorching-ray", "It")
    assert table.lost("It") == lost


def test_guidance_helps_one_save(against):
    table = against("orc", foe(active={"guidance": 0}))
    said = [table.tick("Grask", do="save", save="fort", dc=15) for _ in range(2)]
    assert ("15, saved" in said[0], "14, failed" in said[1]) == (True, True)


@pytest.mark.parametrize("typed", [{"d20": "21"}, {"d20": "12 13"}, {"d20": "high"}, {"sums": "9"}])
def test_real_dice_that_cannot_be_are_refused(against, typed):
    table = against("orc", foe())
    table.attack("Grask", "Ann", 422, **typed)
    assert not table.rows["Grask"].character.log.exists()


def test_real_dice_for_an_attack(against):
    said = strike(against("orc", foe()), "Grask", "Ann", d20="12", sums="8")
    assert "17 hits flat-footed AC 14 for 12 slashing" in said


def test_the_sheets_own_die_gives_a_place_only_while_the_fight_waits(table, dice, ann, ann_client):
    table.add(foe())
    for die in (10, 15):
        dice[20] = die
        reply = ann_client.post(f"{ann.get_absolute_url()}roll/", {"roll": "initiative"}, headers=HTMX)
        assert f"= {die + 2}." in text_of(reply)
        assert table.rows["Ann"].combatant.initiative == 12
