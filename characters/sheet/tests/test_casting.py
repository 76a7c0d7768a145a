"""Cast does the spell, for the caster or for the party."""

import pytest

from characters.models import SentEffect, Spell, SpellCondition, SpellLevel, SpellRoll
from characters.rules.build import PlayState, Timer
from characters.rules.playing.play import PlayRefused
from characters.sheet.play_log import undo_step
from characters.sheet.tests.casters import cast, do, saved, seat
from characters.sheet.tests.test_play_pages import play_of, send
from characters.tests.builds import armor
from inventory.models import Inventory

PREPARED = ["bless", "divine-power", "cure-light-wounds", "hold-person", "resist-energy", "searing-light"]


@pytest.fixture
def cleric(owner):
    return saved(
        owner, "cleric 9", wis=18, prepared=PREPARED, choices={"energy": ["positive"]}, alignment="ng"
    )


@pytest.fixture
def friends(cleric, django_user_model):
    players = [django_user_model.objects.create(username=name) for name in ("gm", "one", "two")]
    found = [saved(each, "fighter 3", name=each.username, play=PlayState(damage=20)) for each in players[1:]]
    seat(players[0], cleric, *found)
    return found


def test_divine_power_takes_one_tap_and_ends_after_nine_rounds(cleric):
    cast(cleric, "divine-power")
    assert play_of(cleric).timers == {"divine-power": Timer("cast by Mira", 9, 9, temporary_hp=9)}
    assert play_of(cleric).temporary_hp == 9
    ended = ["Divine power has ended." in do(cleric, "next-round").text for _ in range(9)]
    assert ended == [False] * 8 + [True]
    assert (play_of(cleric).active, play_of(cleric).temporary_hp) == ({}, 0)


def test_bless_waits_for_one_player_and_reaches_one_who_always_accepts(
    owner_client, client_for, cleric, friends
):
    asks, trusts = friends
    do(trusts, "always-accept", key="yes")
    reply = send(owner_client, cleric, "spells", key="cast cleric 0 bless").text
    assert f'name="to" value="{asks.pk}"' in reply.partition('id="messages"')[2]
    send(owner_client, cleric, "apply", key=cleric.log.get().pk, to=[asks.pk, trusts.pk])
    assert [play_of(each).active for each in (cleric, asks, trusts)] == [{}, {}, {"bless": 0}]
    assert "Accept Bless" in client_for(asks.owner).get(asks.get_absolute_url()).text
    key = SentEffect.objects.waiting().get().pk
    with pytest.raises(PlayRefused, match="already been answered"):
        do(trusts, "accept", key=key)
    do(asks, "accept", key=key)
    assert play_of(asks).timers["bless"] == Timer("cast by Mira", 9, 90)


def test_undoing_a_casting_takes_it_back_from_everyone(cleric, friends):
    do(friends[1], "always-accept", key="yes")
    line = cast(cleric, "bless")
    do(cleric, "apply", key=line.pk, to=["me", *(each.pk for each in friends)])
    undo_step(cleric, line.pk)
    assert play_of(cleric) == PlayState()
    assert (play_of(friends[1]).active, SentEffect.objects.waiting().count()) == ({}, 0)


def test_the_game_masters_healing_applies_at_once_and_only_once(cleric, friends):
    party = cleric.membership.party
    party.game_master = cleric.owner
    party.save()
    line = cast(cleric, "cure-light-wounds", {"roll-1-1": 6})
    with pytest.raises(PlayRefused, match="only one creature"):
        do(cleric, "apply", key=line.pk, to=[each.pk for each in friends])
    do(cleric, "apply", key=line.pk, to=friends[0].pk)
    assert (play_of(friends[0]).damage, friends[0].log.get().who) == (20 - (6 + 5), "the game master")
    with pytest.raises(PlayRefused, match="already done"):
        do(cleric, "apply", key=line.pk, to=friends[1].pk)


def test_nothing_is_sent_outside_the_party(owner, cleric):
    with pytest.raises(PlayRefused, match="not in the party"):
        do(cleric, "apply", key=cast(cleric, "bless").pk, to=saved(owner, "fighter 1").pk)


def test_a_spell_on_a_foe_shows_its_save_and_counts_down(cleric):
    assert "Will DC 16 negates." in cast(cleric, "hold-person").text
    assert (play_of(cleric).active, play_of(cleric).timers["spell:hold-person"].rounds) == ({}, 9)


def test_a_case_is_chosen(cleric):
    line = cast(cleric, "resist-energy")
    with pytest.raises(PlayRefused, match="which case"):
        do(cleric, "apply", key=line.pk, to="me")
    do(cleric, "apply", key=line.pk, to="me", case="fire")
    assert play_of(cleric).active == {"resist-energy-fire": 9}


def test_a_ray_rolls_its_touch_attack(cleric):
    line = cast(cleric, "searing-light", {"Ranged touch attack": 10})
    assert line.dice[0] == "Ranged touch attack: d20 (typed 10) + 6 = 16."


def test_a_cure_takes_the_place_of_a_spell_of_its_level_or_higher(cleric):
    with pytest.raises(PlayRefused, match="level 2 or higher"):
        do(cleric, "spells", key="instead cleric 2 cure-moderate-wounds", **{"lose-cleric": "0 bless"})
    line = do(
        cleric, "spells", key="instead cleric 2 cure-moderate-wounds", **{"lose-cleric": "3 hold-person"}
    )
    assert line.dice[0].startswith("Healing: 2d8 (")
    assert play_of(cleric).prepared_cast == {"cleric": [3]}


@pytest.mark.parametrize(("roll", "active"), [(30, {}), (31, {"shield": 0})])
def test_armor_can_spoil_an_arcane_spell(owner, roll, active):
    wizard = saved(owner, "wizard 1", armor("chainmail"), int=12, known=["shield"], prepared=["shield"])
    cast(wizard, "shield", {"Spell failure": roll})
    assert (play_of(wizard).active, play_of(wizard).prepared_cast) == (active, {"wizard": [0]})


def test_a_component_is_paid_once_and_comes_back_with_the_spell(owner):
    wizard = saved(owner, "wizard 7", int=14, known=["stoneskin"], prepared=["stoneskin"])
    purse = Inventory.objects.filter(pk=wizard.inventory_id)
    line = cast(wizard, "stoneskin")
    with pytest.raises(PlayRefused, match="250 gp"):
        do(wizard, "pay", key=line.pk)
    purse.update(gp=300)
    do(wizard, "pay", key=line.pk)
    with pytest.raises(PlayRefused, match="already done"):
        do(wizard, "pay", key=line.pk)
    assert purse.get().gp == 50
    undo_step(wizard, line.pk)
    assert (purse.get().gp, play_of(wizard)) == (300, PlayState())


def test_a_homebrew_spell_rolls_and_expires(owner):
    spell = Spell.objects.create(
        key="vigor", name="Vigor", school="necromancy", affects="self", lasts="timed", time_per_level=1
    )
    SpellLevel.objects.create(key="vigor/cleric", spell=spell, character_class_id="cleric", level=1)
    SpellRoll.objects.create(key="vigor/roll", spell=spell, kind="temporary-hp", dice="2d4", bonus=1)
    SpellCondition.objects.create(key="vigor/haste", spell=spell, condition_id="haste")
    hero = saved(owner, "cleric 3", wis=12, prepared=["vigor"])
    cast(hero, "vigor", {"roll-1-1": 5})
    assert (play_of(hero).temporary_hp, play_of(hero).timers["haste"].rounds) == (8, 3)
    do(hero, "time-passes", time=3, unit="round")
    assert play_of(hero) == PlayState(prepared_cast={"cleric": [0]})


def test_a_set_of_buffs_is_cast_in_one_step(cleric):
    do(cleric, "save-buffs", name=" Before  a fight", spell=["bless", "divine-power", "resist-energy fire"])
    cast(cleric, "bless")
    line = do(cleric, "cast-buffs", key="Before a fight")
    assert "Not left today: Bless." in line.text
    assert play_of(cleric).active == {"divine-power": 0, "resist-energy-fire": 9}
    with pytest.raises(PlayRefused, match="is left today"):
        do(cleric, "cast-buffs", key="Before a fight")
    undo_step(cleric, line.pk)
    assert (play_of(cleric).active, play_of(cleric).prepared_cast) == ({}, {"cleric": [0]})


def test_a_set_stops_when_the_slots_run_out(owner):
    spells = ["shield", "mage-armor", "true-strike", "expeditious-retreat"]
    sorcerer = saved(owner, "sorcerer 1", cha=11, known=spells)
    do(sorcerer, "save-buffs", name="All", spell=spells)
    assert "Not left today: Expeditious retreat." in do(sorcerer, "cast-buffs", key="All").text
    assert play_of(sorcerer).slots_spent["sorcerer"][1] == 3
