"""The foe and Ann both have AC 16, touch 12 and flat-footed 14, and strike at +5 for 1d8 + Strength."""

import pytest

from characters.fights.tests.table import foe, text_of
from characters.parties.tests.table import HTMX, seat_in
from characters.rules.build import Prepared, SpellPicks
from characters.rules.playing import hits
from characters.rules.playing.wounds import damage_taken
from characters.rules.sheet import Protections
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear

SWORD = [Gear(type="longsword", name="Longsword", slot="main-hand")]


@pytest.fixture
def duel(table, dice):
    table.add(foe(items=SWORD))
    table.start(Grask=20, Ann=10)
    return table


@pytest.mark.parametrize(
    ("die", "against", "shown"),
    [
        (9, [], "14 hits flat-footed AC 14"),
        (8, [], "13 misses flat-footed AC 14"),
        (12, ["cover"], "17 misses flat-footed AC 18 with cover"),
        (5, ["touch"], "10 hits flat-footed touch AC 10"),
        (12, ["concealment"], "is lost to concealment"),
        (19, [], "24 crits flat-footed AC 14 for 14 slashing"),
    ],
)
def test_an_attack_is_held_against_the_right_ac(duel, dice, die, against, shown):
    dice[20] = die
    assert shown in duel.attack("Grask", "Ann", against=against)
    assert duel.lost("Ann") == 0


def test_one_tap_applies_a_hit_and_ends_the_turn(duel, ann):
    duel.attack("Grask", "Ann")
    blow = duel.blow
    duel.post("do/apply", blow=blow, turn=duel.fight.turns, next=1)
    assert (duel.lost("Ann"), duel.acting) == (7, "Ann")
    assert (ann.log.first().who, ann.log.first().text[:22]) == ("the game master", "An attack, from Human:")
    duel.post("do/apply", 422, blow=blow)
    duel.undo()
    assert (duel.lost("Ann"), duel.acting, duel.blow) == (0, "Grask", blow)


def test_a_target_that_has_acted_has_its_whole_ac(duel):
    duel.next()
    assert "15 misses AC 16" in duel.attack("Grask", "Ann")
    duel.next()
    assert "Grask misses Ann." in duel.said


def test_a_prone_target_is_easier_to_hit_in_melee(duel):
    duel.tick("Ann", do="switch-on", key="prone")
    assert "hits flat-footed AC 10" in duel.attack("Grask", "Ann")


def test_a_players_hit_is_one_tap_and_meets_damage_reduction(table, dice, ann, ann_client):
    table.add(foe(classes=["barbarian"] * 7, items=[]))
    table.start(Ann=20)
    aim = {"roll": "attack::Longsword", "target": table.rows["Grask"].id}
    reply = text_of(ann_client.post(f"{ann.get_absolute_url()}roll/", aim, headers=HTMX))
    assert "At Human." in reply
    assert "less damage reduction 1/—" in text_of(table.client.get(table.url))
    table.post("do/apply", blow=table.blow)
    assert table.lost("Grask") == 6


def test_the_game_master_can_let_a_blow_overcome_damage_reduction(duel):
    duel.tick("Ann", do="switch-on", key="stoneskin")
    assert "It overcomes" in duel.attack("Grask", "Ann")
    duel.post("do/apply", blow=duel.blow, overcomes=1)
    assert duel.lost("Ann") == 7


def test_an_attack_that_its_player_undoes_no_longer_waits(duel, ann, ann_client):
    ann_client.post(
        f"{ann.get_absolute_url()}roll/", {"roll": "attack::Longsword", "target": duel.rows["Grask"].id}
    )
    blow = duel.blow
    ann_client.post(f"{ann.get_absolute_url()}play/undo/", {"key": ann.log.first().pk})
    duel.post("do/apply", 422, blow=blow)


def test_the_game_master_does_not_spend_a_players_attacks(duel):
    assert "for the player of Ann" in duel.attack("Ann", "Grask", 422)


@pytest.mark.parametrize(
    ("qualities", "bypass", "overcome"),
    [
        (["alchemical-silver"], "silver", True), (["magic"], "magic-and-silver", False),
        (["cold-iron"], "cold-iron-or-good", True), (["magic"], "slashing-and-magic", True),
        ([], "none", False),
    ],
)  # fmt: skip
def test_what_overcomes_damage_reduction(qualities, bypass, overcome):
    strike = hits.Strike(name="", die=9, total=9, damage={"": 8}, kinds=["slashing"], qualities=qualities)
    (wound,) = hits.wounds_of(strike, False, Protections(reduction={bypass: 5}))
    assert damage_taken(Protections(reduction={bypass: 5}), 8, wound.kind, wound.overcomes)[0] == (
        8 if overcome else 3
    )


@pytest.mark.parametrize(("die", "lost"), [(19, [9, 0, 0, 0]), (2, [18, 18, 9, 8])])
def test_a_fireball_counts_saves_evasion_and_resistance(table, dice, die, lost):
    table.add(
        foe("Plain"),
        foe("Rogue", ["rogue"] * 2, items=[]),
        foe("Monk", ["monk"] * 9, items=[]),
        foe("Warded", items=[Gear(type="ring-of-energy-resistance-minor-fire", name="Ring", slot="ring-1")]),
    )
    dice[20] = die
    table.tick("foes", do="damage", points="6d6 fire", save="ref", dc=15)
    assert [table.lost(name) for name in ("Plain", "Rogue", "Monk", "Warded")] == lost


def test_a_players_spell_reaches_the_ticked_past_spell_resistance(table, dice, party, client_for):
    spells = {"wizard": SpellPicks(["fireball"], [Prepared("fireball")] * 2)}
    scores = {**CharacterFactory.scores, "int": 16}
    mira = seat_in(
        party, CharacterFactory(name="Mira", classes=["wizard"] * 5, spells=spells, scores=scores, items=[])
    )
    table.add(foe("Plain"), foe("Monk", ["monk"] * 13, items=[]))
    table.start()
    client_for(mira.owner).post(f"{mira.get_absolute_url()}play/spells/", {"key": "cast wizard 0 fireball"})
    assert "15 fire damage; Reflex DC 16 half" in text_of(table.client.get(table.url))
    table.tick("foes", blow=table.blow)
    assert (table.lost("Plain"), table.lost("Monk")) == (15, 0)
    assert "Spell resistance 23: d20 (10) + 5 = 15, unaffected" in table.said


def test_a_foes_ray_has_to_touch(table, dice):
    wizard = foe("Hex", ["wizard"] * 3, items=[])
    wizard.build.base_scores["int"] = 16
    wizard.build.spells = {"wizard": SpellPicks(["scorching-ray"], [Prepared("scorching-ray")] * 2)}
    table.add(wizard)
    table.start(Hex=20, Ann=1)
    for index, (die, lost) in enumerate([(6, 0), (7, 12)]):
        dice[20] = die
        table.post(f"as/{table.rows['Hex'].id}/play/spells", key=f"cast wizard {index} scorching-ray")
        table.tick("Ann", blow=table.blow)
        assert table.lost("Ann") == lost


def test_the_ticked_rage_and_one_who_cannot_stops_it_whole(table):
    table.add(foe("Mog", ["barbarian"]), foe("Grask"))
    assert "Grask: This character cannot" in table.tick("foes", 422, do="switch-on", key="rage")
    assert table.effects("Mog") == {}
    table.tick("Mog", do="switch-on", key="rage")
    assert table.effects("Mog") == {"rage": 7}


def test_a_save_keeps_a_condition_off(duel):
    duel.tick("Ann,Grask", do="switch-on", key="shaken", save="will", dc=10)
    assert duel.effects("Ann") == {}
    duel.tick("Ann", do="switch-on", key="shaken", save="will", dc=11)
    duel.post("do/switch-off", of=duel.rows["Ann"].id, key="shaken")
    assert "Shaken is off" in duel.said


def test_bare_lines_fight_with_what_is_known(table, dice):
    table.post("add", name="Orc", count=2, hp=5, ac=13, attack="+4", dice="2d4 + 4", rating="1/2")
    table.post("add", name="Pat", side="party")
    table.start()
    assert "14 hits AC 13 for 10" in table.attack("Orc 1", "Orc 2")
    table.post("do/apply", blow=table.blow)
    assert table.rows["Orc 2"].summary.states == ("dying",)
    table.tick("Orc 2", do="heal", points=1)
    assert table.rows["Orc 2"].summary.states == ("stable",)
    assert "against an unknown AC" in table.attack("Orc 1", "Pat")
    assert "10 taken" in table.post("do/apply", blow=table.blow)


@pytest.mark.parametrize("points", ["", "0", "-3", "lots", "6d6 custard", "99999", "²", "9" * 5000])
def test_a_bad_amount_is_refused(duel, points):
    duel.tick("Ann", 422, do="damage", points=points)
    assert duel.lost("Ann") == 0


def caster(spell, level):
    wizard = foe("Hex", ["wizard"] * level, items=[])
    wizard.build.base_scores["int"] = 16
    wizard.build.spells = {"wizard": SpellPicks([spell], [Prepared(spell)])}
    return wizard


@pytest.mark.parametrize(("die", "effects"), [(13, {"frightened": 3}), (14, {"shaken": 1})])
def test_the_save_picks_which_part_of_a_spell_holds(table, dice, die, effects):
    table.add(caster("cause-fear", 1), foe("Paladin", ["paladin"] * 3))
    table.start(Hex=90)
    table.post(f"as/{table.rows['Hex'].id}/play/spells", key="cast wizard 0 cause-fear")
    dice[20] = die
    table.tick("Paladin", blow=table.blow)
    assert "Immune to fear" in table.said
    table.undo()
    table.tick("Ann", blow=table.blow)
    assert table.effects("Ann") == effects
