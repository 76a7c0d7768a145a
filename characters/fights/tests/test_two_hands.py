"""What both a player and the game master are asked to do happens once."""

import pytest

from characters.fights.tests.table import foe, text_of
from characters.parties.tests.table import HTMX, seat_in
from characters.rules.build import Prepared, SpellPicks
from characters.tests.factories import CharacterFactory


@pytest.fixture
def mira(table, party, client_for):
    """Takes a step on the sheet of a cleric, whose turn it is."""
    spells = {"cleric": SpellPicks([], [Prepared("cure-light-wounds"), Prepared("prayer")])}
    scores = {"str": 10, "dex": 10, "con": 10, "int": 10, "wis": 16, "cha": 10}
    made = seat_in(party, CharacterFactory(name="Mira", classes=["cleric"] * 5, spells=spells, scores=scores))
    table.add(foe())
    table.start(Mira=20, Grask=15, Ann=10)
    client = client_for(made.owner)

    def step(name, **sent):
        sent.setdefault("key", getattr(made.log.first(), "pk", ""))
        return text_of(client.post(f"{made.get_absolute_url()}play/{name}/", sent, headers=HTMX))

    return step


def test_a_cure_that_the_game_master_has_applied_does_not_heal_twice(table, mira, dice):
    table.tick("Mira", do="damage", points=18)
    mira("spells", key="cast cleric 0 cure-light-wounds")
    cast = table.rows["Mira"].character.log.first().pk
    table.tick("Mira", blow=table.blow)
    assert "already applied" in mira("apply", key=cast, to="me")
    assert table.lost("Mira") == 18 - (3 + 5)
    table.undo()
    mira("apply", key=cast, to="me")
    assert table.lost("Mira") == 18 - (3 + 5)


@pytest.mark.parametrize("player_first", [True, False])
def test_a_spell_for_both_sides_is_handed_out_by_both(table, mira, player_first):
    mira("spells", key="cast cleric 1 prayer")
    cast, blow = table.rows["Mira"].character.log.first().pk, table.blow
    halves = [
        lambda: table.tick("Grask", blow=blow, **{f"case-{blow}": "foes"}),
        lambda: mira("apply", key=cast, to="me", case="allies"),
    ]
    for half in reversed(halves) if player_first else halves:
        half()
    assert "prayer" in table.effects("Mira")
    assert len(table.effects("Grask")) == 1


def test_the_dying_roll_once_a_turn(table, mira, dice):
    lost = table.rows["Mira"].summary.hp + 1
    table.tick("Mira", do="damage", points=lost)
    assert "Dying!" in table.said
    assert "Dexterity" not in table.said
    dice[100] = 11
    mira("stabilize")
    table.post("do/stabilize", key=table.rows["Mira"].id, turn=table.fight.turns, next=1)
    assert (table.lost("Mira"), table.acting) == (lost + 1, "Grask")
    assert [table.next(), table.next()] == ["Ann", "Mira"]
    table.post("do/stabilize", key=table.rows["Mira"].id, turn=table.fight.turns, next=1)
    assert table.lost("Mira") == lost + 2
