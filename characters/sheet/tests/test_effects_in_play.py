"""Effects that wear out, harm or restore, and undoing them after time has passed."""

import pytest

from characters.models import Effect, Member, SentEffect
from characters.rules.build import PlayState
from characters.rules.numbers.combat_actions import action_view
from characters.rules.playing.play import PlayRefused
from characters.sheet.play_log import undo_step
from characters.sheet.tests.casters import cast, do, saved, seat
from characters.sheet.tests.test_play_pages import play_of
from characters.storage.database import data_of

PREPARED = ["shield", "true-strike", "scorching-ray", "fireball", "protection-from-energy", "stoneskin"]


@pytest.fixture
def wizard(owner):
    return saved(owner, "wizard 9", int=18, dex=10, con=18, prepared=PREPARED)


@pytest.fixture
def friend(wizard, django_user_model):
    found = saved(django_user_model.objects.create(username="one"), "fighter 9", name="Tor", con=14)
    seat(wizard.owner, wizard, found)
    return found


def hit(hero, amount, kind, **more):
    before = play_of(hero).damage
    do(hero, "health", change="damage", amount=amount, type=kind, **more)
    return play_of(hero).damage - before


@pytest.mark.parametrize("minutes", [1, 60])
def test_a_casting_is_undone_after_time_has_passed(wizard, minutes):
    line = cast(wizard, "shield")
    times = [do(wizard, "next-round"), do(wizard, "time-passes", time=minutes, unit="minute")]
    undo_step(wizard, line.pk)
    assert play_of(wizard) == PlayState()
    for each in reversed(times):
        undo_step(wizard, each.pk)
    assert play_of(wizard) == PlayState()


def test_a_rage_that_has_left_fatigue_is_not_undone_alone(owner):
    barbarian = saved(owner, "barbarian 1", alignment="cn")
    line = do(barbarian, "switch-on", key="rage")
    do(barbarian, "time-passes", time=5, unit="round")
    with pytest.raises(PlayRefused, match="later step"):
        undo_step(barbarian, line.pk)


def test_stoneskin_stops_ten_points_a_level(wizard):
    do(wizard, "apply", key=cast(wizard, "stoneskin").pk, to="me")
    assert hit(wizard, 5, "slashing", overcomes="adamantine") == 5
    assert [hit(wizard, 11, "slashing") for _ in range(8)] == [1] * 8
    assert (hit(wizard, 6, "piercing"), play_of(wizard).active) == (0, {"stoneskin": 4})
    assert (hit(wizard, 12, "slashing"), play_of(wizard).active) == (8, {})


def test_protection_from_energy_absorbs_twelve_points_a_level(wizard):
    do(wizard, "apply", key=cast(wizard, "protection-from-energy").pk, to="me", case="fire")
    assert [hit(wizard, 100, "fire"), hit(wizard, 3, "cold"), hit(wizard, 20, "fire")] == [0, 3, 12]
    assert play_of(wizard).active == {}


def test_a_ward_without_points_is_not_counted(wizard):
    do(wizard, "switch-on", key="stoneskin")
    assert (hit(wizard, 12, "slashing"), play_of(wizard).active) == (2, {"stoneskin": 0})


def test_true_strike_lasts_into_the_next_round_and_helps_one_ray(wizard):
    cast(wizard, "true-strike")
    do(wizard, "next-round")
    line = cast(wizard, "scorching-ray", {"Ranged touch attack": 10, "Ranged touch attack 2": 10})
    assert [each.rpartition("= ")[2] for each in line.dice[:2]] == ["34.", "14."]
    assert play_of(wizard).active == {}


def test_guidance_ends_with_a_save_and_not_with_initiative(owner_client, wizard):
    do(wizard, "switch-on", key="guidance")
    for roll, left in (("initiative", {"guidance": 0}), ("will", {})):
        owner_client.post(f"{wizard.get_absolute_url()}roll/", {"roll": roll})
        assert play_of(wizard).active == left


def test_true_strike_ends_with_a_combat_actions_attack_roll(wizard, book):
    cast(wizard, "true-strike")
    touch = action_view(book, data_of(wizard), book.actions["trip"]).lines[0]
    assert "= 34" in str(do(wizard, "roll-rule", {"Roll": 10}, key=touch.key))
    assert play_of(wizard).active == {}


@pytest.mark.parametrize(("roll", "works"), [(20, False), (21, True)])
def test_a_deaf_caster_miscasts_one_spell_in_five(wizard, roll, works):
    do(wizard, "switch-on", key="deafened")
    cast(wizard, "shield", {"Miscasting": roll})
    assert ("shield" in play_of(wizard).active) == works


def test_restoration_heals_ability_damage(owner):
    hurt = PlayState(ability_damage={"str": 5, "dex": 1})
    cleric = saved(owner, "cleric 9", wis=18, prepared=["restoration-lesser", "restoration"], play=hurt)
    do(cleric, "apply", key=cast(cleric, "restoration-lesser", {"roll-1-1": 3}).pk, to="me")
    assert play_of(cleric).ability_damage == {"str": 2, "dex": 1}
    do(cleric, "apply", key=cast(cleric, "restoration").pk, to="me")
    assert play_of(cleric).ability_damage == {}


@pytest.mark.parametrize(("answer", "taken"), [({}, 21), ({"saved": 1}, 5)])
def test_a_fireball_waits_for_the_save_and_meets_resistance(client_for, wizard, friend, answer, taken):
    do(friend, "switch-on", key="resist-energy-fire", amount=3)
    do(wizard, "apply", key=cast(wizard, "fireball", {"roll-1-1": 31}).pk, to=friend.pk)
    assert (
        "31 fire damage (Reflex DC 17 half)" in client_for(friend.owner).get(friend.get_absolute_url()).text
    )
    do(friend, "accept", key=SentEffect.objects.get().pk, **answer)
    assert play_of(friend).damage == taken


def test_a_fireball_does_not_hide_what_is_still_to_apply(owner_client, wizard, friend):
    cast(wizard, "stoneskin")
    cast(wizard, "fireball")
    assert "Stoneskin is not yet applied" in owner_client.get(wizard.get_absolute_url()).text


def test_a_hidden_npc_is_not_named(wizard, friend):
    Member.objects.filter(character=wizard).update(npc=True)
    wizard.refresh_from_db()
    do(wizard, "apply", key=cast(wizard, "stoneskin").pk, to=friend.pk)
    assert play_of(friend).timers["stoneskin"].source == "from the game master"
    assert "Mira" not in str(friend.log.get())


def test_a_bard_inspires_greatness_and_competence(owner):
    bard = saved(owner, "bard 9", con=14, cha=16, skills={"perform-sing": 12})
    do(bard, "apply", key=do(bard, "uses", {"Bonus Hit Dice": 11}, key="inspire-greatness").pk, to="me")
    assert play_of(bard).temporary_hp == 11 + 2 * 2
    do(bard, "switch-off", key="inspire-greatness")
    do(bard, "apply", key=do(bard, "uses", key="inspire-competence").pk, to="me")
    assert (play_of(bard).temporary_hp, play_of(bard).timers["inspire-competence"].rounds) == (0, 20)


def test_a_vulnerability_is_listed(owner_client, wizard):
    Effect.objects.create(
        key="cold-blood",
        condition_id="stoneskin",
        target="damage-taken:cold",
        operation="multiply",
        amount=150,
    )
    do(wizard, "switch-on", key="stoneskin")
    assert "<dd>Cold +50%</dd>" in owner_client.get(wizard.get_absolute_url()).text
