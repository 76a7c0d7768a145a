"""Turning, by the SRD's table. With Charisma 10, a d20 of 10 reaches the cleric's level, and 2d6 shows 6."""

import pytest

from characters.fights.tests.table import foe, text_of
from characters.generator.monsters import make_monster
from characters.models import Member
from characters.sheet.tests.casters import do, saved

SKELETON = "human-warrior-skeleton"  # 1 Hit Die


@pytest.fixture
def turn(table, dice, ann, book):
    def attempt(level, foes, energy="positive", power="turn-undead"):
        choices = {"energy": [energy], "domains": ["sun", "air"]}
        cleric = saved(ann.owner, f"cleric {level}", cha=10, choices=choices)
        Member.objects.create(party=table.party, character=cleric)
        table.add(*(make_monster(book, key, seed=1, name=name) for name, key in foes.items()), foe())
        table.start(Mira=90)
        do(cleric, "uses", key=power)
        return cleric

    return attempt


def apply(table, status=200):
    table.post("do/ticked", status, blow=table.blow)


def test_the_weakest_go_first_and_turn_resistance_counts(table, turn, ann_client):
    # 10 Hit Dice: the skeleton's 1, the zombie's 2, and 2 + 2 for one ghoul. A wraith has 5 + 2.
    foes = {
        "Wraith": "wraith",
        "A": "ghoul",
        "B": "ghoul",
        "Bones": SKELETON,
        "Shambler": "human-commoner-zombie",
    }
    cleric = turn(4, foes)
    assert "10 Hit Dice in all, and none with more than 4" in text_of(table.client.get(table.url))
    apply(table)
    assert {name for name, row in table.rows.items() if row.summary.is_gone} == {"Bones", "Shambler"}
    assert [table.effects(name) for name in ("A", "B", "Wraith", "Grask")] == [{"turned": 10}, {}, {}, {}]
    assert "Wraith, 7 HD with turn resistance +2: Too strong." in table.said
    for address in (table.url, cleric.get_absolute_url()):
        assert " HD" not in text_of(ann_client.get(address))
    assert "Ghoul 1 is turned." in text_of(ann_client.get(table.url))

    table.undo()
    assert not any(row.summary.is_gone or row.summary.effects for row in table.rows.values())
    table.tick("B,Grask", blow=table.blow)
    assert [table.effects(name) for name in ("A", "B", "Bones", "Grask")] == [{}, {"turned": 10}, {}, {}]


def test_negative_energy_commands_up_to_the_level_and_rebukes_the_rest(table, turn):
    turn(2, dict.fromkeys("ABC", SKELETON), "negative")
    before = table.rows["C"].summary.armor.flat_footed
    apply(table)
    assert [table.effects(name) for name in "ABC"] == [{"commanded": None}] * 2 + [{"rebuked": 10}]
    assert table.rows["C"].summary.armor.usual == before - 2


def test_a_greater_turning_destroys_what_it_would_turn(table, turn):
    turn(4, {"Ghoul": "ghoul"}, power="domain-sun")
    apply(table)
    assert table.rows["Ghoul"].summary.is_gone


def test_the_air_domain_turns_earth_and_rebukes_air(table, turn):
    turn(
        3,
        {"Rock": "earth-elemental-small", "Gust": "air-elemental-small", "Bones": SKELETON},
        power="domain-air",
    )
    apply(table)
    assert [table.effects(name) for name in ("Rock", "Gust", "Bones")] == [
        {"repelled": 10},
        {"rebuked": 10},
        {},
    ]


def test_a_hidden_undead_has_to_be_ticked_and_stays_untold(table, turn, ann_client):
    turn(1, {"Bones": SKELETON})
    table.tick("Bones", do="hide")
    apply(table, 422)
    table.tick("Bones", blow=table.blow)
    assert table.effects("Bones") == {"turned": 10}
    assert "is turned" not in text_of(ann_client.get(table.url))
