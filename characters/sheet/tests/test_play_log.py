"""A play step acts once, is logged, and can be undone."""

import re
from datetime import timedelta

import pytest

from characters.rules.build import CustomModifier, PlayState, Prepared, SpellPicks, Timer
from characters.sheet import play_log
from characters.sheet.tests.test_play_pages import HTMX, play_of, send
from characters.storage import database
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear
from inventory.services.tests.test_crowd import all_at_once

SCORES = {"str": 10, "dex": 10, "con": 14, "int": 12, "wis": 10, "cha": 11}


@pytest.fixture
def hero(owner):
    """Has one rage a day, three 1st-level sorcerer slots, and sleep and shield prepared as a wizard."""
    spells = {
        "sorcerer": SpellPicks(known=["magic-missile"]),
        "wizard": SpellPicks(known=["sleep", "shield"], prepared=[Prepared("sleep"), Prepared("shield")]),
    }
    classes = ["barbarian", "sorcerer", "wizard"]
    return CharacterFactory(owner=owner, classes=classes, scores=SCORES, spells=spells, items=[])


def damage(amount, change="damage"):
    return "health", {"change": change, "amount": amount}


REST = "rest", {}
RAGE = "switch-on", {"key": "rage"}
CALM = "switch-off", {"key": "rage"}
SLOT = "spells", {"key": "known sorcerer 1 magic-missile"}
SLEEP = "spells", {"key": "cast wizard 0 sleep"}
SHIELD = "spells", {"key": "cast wizard 1 shield"}
SHIELDED = {"active": {"shield": 0}, "timers": {"shield": Timer("cast by Brunna", 1, 10)}}
OATH = "add-modifier", {"name": "Oath", "target": "ac", "bonus_type": "luck", "value": 1}


def take(client, hero, *steps):
    """Returns the ids of their lines."""
    for step, values in steps:
        assert send(client, hero, step, **values).status_code == 200
    return sorted(hero.log.values_list("pk", flat=True))[-len(steps) :]


def token_in(reply):
    return re.findall(r'name="token" value="([^"]+)"', reply.text)[-1]


def test_damage_that_is_sent_again_counts_once(owner_client, hero):
    token = token_in(owner_client.get(hero.get_absolute_url()))
    send(owner_client, hero, "health", change="damage", amount=3, token=token)
    again = send(owner_client, hero, "health", change="damage", amount=3, token=token)
    assert "That was already done: Took 3 damage." in again.text
    assert play_of(hero).damage == 3
    send(owner_client, hero, "health", change="damage", amount=3, token=token_in(again))
    assert play_of(hero).damage == 6


def test_a_roll_that_is_sent_again_shows_the_same_dice(owner_client, hero):
    address = f"{hero.get_absolute_url()}roll/"
    replies = [owner_client.post(address, {"roll": "fort", "token": "t"}, headers=HTMX) for _ in range(2)]
    (dice,) = hero.log.get().dice
    assert dice.startswith("Fortitude: d20 (")
    assert all(dice in reply.text for reply in replies)


def test_steps_sent_at_once_count_once_for_each_token(transactional_db, client_for, owner, hero):
    def hit(seat):
        client, token = seat
        return send(client, hero, "health", change="damage", amount=1, token=token).status_code

    assert all_at_once(hit, [(client_for(owner), token) for token in "aaabbb"]) == [200] * 6
    assert (play_of(hero).damage, hero.log.count()) == (2, 2)


def test_a_double_tap_on_rest_is_one_rest_and_undo_brings_back_the_fight(owner_client, hero, monkeypatch):
    monkeypatch.setattr(play_log, "DOUBLE_TAP", timedelta(hours=1))
    take(owner_client, hero, SLEEP, RAGE, damage(9))
    in_the_fight = play_of(hero)
    first = send(owner_client, hero, "rest", token="first")
    second = send(owner_client, hero, "rest", token=token_in(first))
    assert play_of(hero) == PlayState(damage=6)
    send(owner_client, hero, "undo", key=re.findall(r'name="key" value="(\d+)">Undo', second.text)[-1])
    assert play_of(hero) == in_the_fight


def test_a_later_tap_on_rest_is_a_second_night(owner_client, hero):
    take(owner_client, hero, damage(9))
    send(owner_client, hero, "rest", token="first")
    hero.log.update(at=hero.log.first().at - play_log.DOUBLE_TAP)
    send(owner_client, hero, "rest", token="second")
    assert play_of(hero).damage == 3


def test_undoing_from_the_latest_passes_through_every_earlier_state(owner_client, hero):
    steps = [
        damage(4, "temporary"), damage(6), damage(2, "nonlethal"), SLOT, SLEEP, RAGE, OATH, damage(1, "heal"),
        ("xp", {"amount": 50}), ("xp", {"amount": 5}), ("ability-damage", {"ability": "str", "amount": 2}),
        CALM, ("uses", {"key": "rage", "regain": 1}), ("remove-modifier", {"key": "ac Oath"}), REST,
    ]  # fmt: skip
    states = [(play_of(hero), *take(owner_client, hero, step)) for step in steps]
    for state, line in reversed(states):
        assert send(owner_client, hero, "undo", key=line).status_code == 200
        assert play_of(hero) == state


@pytest.mark.parametrize(
    ("steps", "undone", "left"),
    [
        ([damage(5), damage(3)], 0, PlayState(damage=3)),
        ([damage(5), damage(3), damage(2, "heal")], 0, PlayState(damage=1)),
        ([RAGE, damage(3)], 0, PlayState(damage=3)),
        ([SLEEP, SHIELD], 0, PlayState(prepared_cast={"wizard": [1]}, **SHIELDED)),
        ([SLOT, SLOT], 0, PlayState(slots_spent={"sorcerer": [0, 1, *[0] * 8]})),
        ([damage(5), REST, damage(1)], 1, PlayState(damage=6)),
        ([damage(10, "temporary"), damage(3), damage(2)], 1, PlayState(temporary_hp=8)),
        (
            [("xp", {"amount": 5}), OATH, REST],
            0,
            PlayState(modifiers=[CustomModifier("Oath", "ac", "luck", 1)]),
        ),
    ],
)
def test_undo_keeps_later_steps_and_acts_once(owner_client, hero, steps, undone, left):
    line = take(owner_client, hero, *steps)[undone]
    assert "Undid “" in send(owner_client, hero, "undo", key=line).text
    assert "already undone" in send(owner_client, hero, "undo", key=line).text
    assert play_of(hero) == left


@pytest.mark.parametrize(
    ("steps", "undone", "why"),
    [
        ([damage(5), damage(9, "heal"), damage(7)], 0, "First undo “Healed 5 hit points."),
        ([RAGE, CALM], 0, "First undo “Rage is off."),
        ([SLOT, REST, SLOT], 0, "First undo “Rested"),
        ([SLEEP, REST, SLEEP], 1, "First undo “Cast sleep."),
        ([damage(4, "temporary"), damage(9, "temporary")], 0, "First undo “Temporary hit points are now 9."),
        ([SLOT, SLOT, SLOT, REST, SLOT], 3, "the level 1 spells would pass the limit"),
    ],
)
def test_undo_names_what_stands_in_its_way(owner_client, hero, steps, undone, why):
    line = take(owner_client, hero, *steps)[undone]
    before = play_of(hero)
    reply = send(owner_client, hero, "undo", key=line)
    assert (reply.status_code, play_of(hero)) == (422, before)
    assert why in reply.text
    assert not hero.log.filter(undone=True)


def test_undo_does_not_spend_a_spell_that_was_prepared_since(owner_client, hero):
    _, rest = take(owner_client, hero, SLEEP, REST)
    database.change(hero, lambda data: data.build.spells["wizard"].prepared.reverse())
    assert "prepared spells have been changed" in send(owner_client, hero, "undo", key=rest).text
    assert play_of(hero) == PlayState()


def test_another_characters_line_cannot_be_undone(owner_client, owner, hero):
    (line,) = take(owner_client, hero, damage(2))
    assert send(owner_client, CharacterFactory(owner=owner), "undo", key=line).status_code == 422
    assert play_of(hero).damage == 2


def test_an_undone_roll_stays_in_the_log_struck_out(owner_client, hero):
    owner_client.post(f"{hero.get_absolute_url()}roll/", {"roll": "will"})
    send(owner_client, hero, "undo", key=hero.log.get().pk)
    for page in ("", "log/"):
        assert "<s>Will: d20 (" in owner_client.get(hero.get_absolute_url() + page).text


def test_the_log_keeps_its_latest_lines(owner_client, hero, monkeypatch):
    monkeypatch.setattr(play_log, "MOST_LINES", 2)
    (first,) = take(owner_client, hero, damage(1))
    take(owner_client, hero, damage(2), damage(3))
    assert [line.text[:6] for line in hero.log.all()] == ["Took 3", "Took 2"]
    assert "keeps the latest 2" in send(owner_client, hero, "undo", key=first).text


def test_the_game_master_reads_the_log_and_a_share_link_does_not(owner_client, client, ann, ann_client):
    take(ann_client, ann, damage(2))
    ann_client.post(f"{ann.get_absolute_url()}share/")
    ann.refresh_from_db()
    seen = owner_client.get(ann.get_absolute_url()).text
    assert "Took 2 damage." in seen
    assert "play/undo" not in seen
    assert "Took 2 damage." not in client.get(f"/shared/{ann.share_token}/").text


@pytest.mark.parametrize(
    ("state", "step", "why"),
    [
        (("switch-on", {"key": "stunned"}), SLEEP, "Cannot cast: no spells while stunned."),
        (damage(20), SLOT, "Cannot cast: no spells while "),
        (damage(20), RAGE, "Cannot do that: no actions while "),
    ],
)
def test_what_a_state_forbids_can_be_done_anyway(owner_client, hero, state, step, why):
    take(owner_client, hero, state)
    before = play_of(hero)
    refused = send(owner_client, hero, step[0], **step[1]).text
    assert why in refused
    assert 'name="anyway" value="1">Do it anyway' in refused
    assert play_of(hero) == before
    assert "Done anyway" in send(owner_client, hero, step[0], **step[1], anyway=1).text
    assert play_of(hero) != before


def test_the_dying_roll_saves_freely_and_attacks_only_anyway(owner_client, owner):
    sword = Gear(type="longsword", name="Sword", slot="main-hand")
    fighter = CharacterFactory(owner=owner, items=[sword])
    take(owner_client, fighter, damage(8))

    def roll(**sent):
        return owner_client.post(f"{fighter.get_absolute_url()}roll/", sent, headers=HTMX)

    assert roll(roll="fort").status_code == 200
    assert "Cannot attack: no attacks while " in roll(roll="attack::Sword").text
    assert "Sword: d20 (" in roll(roll="attack::Sword", anyway=1).text


def test_a_spent_control_keeps_its_place_after_the_one_that_takes_it_back(owner_client, hero):
    take(owner_client, hero, SLEEP, RAGE)
    page = owner_client.get(hero.get_absolute_url()).text
    assert re.search(r'"Restore Sleep">↺</button><button [^>]+"Cast Sleep" disabled>', page)
    assert (
        page.index("Stop using Rage") < page.index("Regain a use of Rage") < page.index('"Use Rage" disabled')
    )
