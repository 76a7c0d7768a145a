"""Two people at once, in real threads."""

import pytest

from characters.fights.tests.table import Table, foe
from inventory.services.tests.test_crowd import all_at_once

pytestmark = pytest.mark.django_db(transaction=True)


def test_damage_from_several_people_at_once_all_counts(table, client_for, owner, party, ann, ann_client):
    table.post("add", name="Rat", hp=50)
    who = [table.rows[name].id for name in ("Ann", "Rat")]
    tablet = Table(client_for(owner), party)
    requests = [
        lambda: table.post("do/ticked", who=who, do="damage", points=1, token="a"),
        lambda: tablet.post("do/ticked", who=who, do="damage", points=2, token="b"),
        lambda: ann_client.post(f"{ann.get_absolute_url()}play/health/", {"change": "damage", "amount": 4}),
    ]
    all_at_once(lambda request: request(), requests)
    assert (table.lost("Ann"), table.lost("Rat")) == (7, 3)


@pytest.mark.parametrize("tokens", ["aa", "ab"])
def test_a_double_next_turn_moves_once(table, client_for, owner, tokens):
    table.add(foe("Grask"), foe("Mog"))
    table.start(Grask=20, Ann=15, Mog=10)
    turn, clients = table.fight.turns, [(client_for(owner), token) for token in tokens]
    all_at_once(lambda each: each[0].post(f"{table.url}do/next/", {"turn": turn, "token": each[1]}), clients)
    assert (table.acting, table.fight.turns) == ("Ann", turn + 1)
