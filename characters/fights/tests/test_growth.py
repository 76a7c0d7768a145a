"""What a move costs as the fight grows."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.fights.tests.table import foe


def test_undoing_damage_takes_no_more_queries_for_a_later_foe_than_for_an_earlier(table):
    counts = []
    for names in (["Grask", "Mog"], ["Urz", "Lug"], ["Snag", "Bol"]):
        table.add(*map(foe, names))
        table.tick("foes", do="damage", points=1)
        with CaptureQueriesContext(connection) as queries:
            table.undo()
        counts.append(len(queries))
        assert table.lost(names[0]) == 0
    assert counts[2] - counts[1] <= counts[1] - counts[0]
