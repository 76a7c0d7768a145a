"""Attacks, wounds and powers, taken from the sheet."""

import pytest
from django.urls import reverse

from characters.rules.build import PlayState
from characters.rules.compute import compute_sheet
from characters.sheet.tests.test_play_pages import HTMX, play_of, send
from characters.storage import database
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Gear

SCORES = {"str": 10, "dex": 10, "con": 10, "int": 10, "wis": 10, "cha": 14}


def roll(client, hero, **sent):
    return client.post(f"{hero.get_absolute_url()}roll/", sent, headers=HTMX)


def data_of(hero):
    return database.data_of(type(hero).objects.get(pk=hero.pk))


def counts(hero):
    return {gear.name: gear.quantity for gear in data_of(hero).loadout.items}


def retype(client, hero, total):
    reply = send(client, hero, "real-dice", key=hero.log.first().pk, **{"die-0": total})
    assert reply.status_code == 200


@pytest.fixture
def archer(owner):
    items = [
        Gear(type="longbow", name="Bow", slot="main-hand"),
        Gear(type="arrows", name="Arrows", quantity=3),
        Gear(type="javelin", name="Javelin"),
    ]
    return CharacterFactory(owner=owner, classes=["fighter"] * 6, scores=SCORES, items=items)


def test_arrows_go_once_and_undo_brings_them_back(owner_client, archer):
    for _ in range(2):
        roll(owner_client, archer, roll="attack::Bow", token="t")
    retype(owner_client, archer, 17)
    line = archer.log.first()
    assert (counts(archer)["Arrows"], len(line.dice)) == (1, 2)
    assert line.dice[0].startswith("Bow: d20 (typed 17) + 6 = 23.")
    roll(owner_client, archer, roll="attack::Javelin")
    assert counts(archer) == {"Bow": 1, "Arrows": 1}
    for each in archer.log.filter(undone=False):
        send(owner_client, archer, "undo", key=each.pk)
    assert counts(archer) == {"Bow": 1, "Arrows": 3, "Javelin": 1}


def test_an_empty_quiver_can_be_overruled(owner_client, archer):
    for _ in range(3):
        roll(owner_client, archer, single="attack::Bow")
    assert "Cannot shoot: no arrows are at hand." in roll(owner_client, archer, roll="attack::Bow").text
    assert roll(owner_client, archer, roll="attack::Bow", anyway=1).status_code == 200


def test_a_forbidden_full_attack_can_be_made_anyway(owner_client, archer):
    send(owner_client, archer, "switch-on", key="slow")
    full = {"roll": "attack::Unarmed strike", "tick": "full"}
    assert "Do it anyway" in roll(owner_client, archer, **full).text
    roll(owner_client, archer, **full, anyway=1)
    assert len(archer.log.first().dice) == 2


def test_typed_damage_shows_what_was_resisted(owner_client, archer):
    send(owner_client, archer, "switch-on", key="resist-energy-fire", amount=3)
    reply = send(owner_client, archer, "health", change="damage", amount=14, type="fire")
    assert "14 fire, less fire resistance 10. Took 4 damage." in reply.text
    assert send(owner_client, archer, "health", change="damage", amount=1, type="jam").status_code == 422


def test_the_dying_become_stable_until_hurt_again(owner_client, archer, book):
    def state():
        health = compute_sheet(book, data_of(archer)).health
        return health.current, health.state

    assert send(owner_client, archer, "stabilize").status_code == 422
    send(owner_client, archer, "health", change="damage", amount=state()[0] + 3)
    send(owner_client, archer, "stabilize")
    retype(owner_client, archer, 11)
    assert state() == (-4, "dying")
    retype(owner_client, archer, 10)
    assert state() == (-3, "stable")
    for change, amount, after in [
        ("damage", 2, (-5, "dying")),
        ("heal", 1, (-4, "stable")),
        ("heal", 5, (1, "")),
        ("damage", 2, (-1, "dying")),
    ]:
        send(owner_client, archer, "health", change=change, amount=amount)
        assert state() == after


def test_lay_on_hands_heals_and_one_undo_takes_it_all_back(owner_client, owner):
    paladin = CharacterFactory(owner=owner, classes=["paladin"] * 2, scores=SCORES, items=[])
    database.change(paladin, lambda data: setattr(data.build, "alignment", ""))
    send(owner_client, paladin, "health", change="damage", amount=5)
    assert "Apply to me" in send(owner_client, paladin, "uses", key="lay-on-hands", amount=3).text
    line = paladin.log.first()
    send(owner_client, paladin, "apply", key=line.pk, to="me")
    assert play_of(paladin) == PlayState(damage=2, uses_spent={"lay-on-hands": 3})
    send(owner_client, paladin, "undo", key=line.pk)
    assert play_of(paladin) == PlayState(damage=5)


def test_a_crossbow_held_in_one_hand_stays_beside_a_shield(owner_client, owner, book):
    items = [
        Gear(type="crossbow-light", name="Bow", slot="main-hand"),
        Gear(type="shield-light-wooden", name="S"),
    ]
    hero = CharacterFactory(owner=owner, classes=["fighter"], scores=SCORES, items=items)
    bow, shield = (gear.id for gear in data_of(hero).loadout.items)

    def press(action, item, **sent):
        owner_client.post(reverse(f"inventory:{action}", args=[hero.inventory_id, item]), sent, headers=HTMX)
        data = data_of(hero)
        return [gear.slot for gear in data.loadout.items], compute_sheet(book, data).attacks[0].bonuses

    press("grip", bow, hands=1)
    assert press("equip", shield) == (["main-hand", "off-hand"], [-1])
    assert press("grip", bow, hands=2) == (["main-hand", None], [1])
