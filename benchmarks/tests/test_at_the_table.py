"""The table scenario against the real server, which is killed in the middle of it."""

import time

import pytest

from benchmarks.at_the_table import Seated, pages_open, playing
from benchmarks.servers import Server, running
from rpgsite.tests.processes import query

# Every step that the game master took on a sheet belongs to a move, and every move has all of its steps.
STEPS_OF_MOVES = "SELECT value FROM characters_fightline, json_each(before, '$.steps') ORDER BY 1"
STEPS_BY_THE_GAME_MASTER = "SELECT id FROM characters_playline WHERE who = 'the game master' ORDER BY 1"


@pytest.mark.slow
def test_after_a_kill_every_acknowledged_step_is_there_once_and_pages_listen_again(site_folder):
    with running(Server(site_folder, DATABASE_URL="", DJANGO_SETTINGS_MODULE="rpgsite.settings")) as server:
        table = Seated(server.port, 1, players=2)
        with pages_open([table]):
            with playing([table], seconds=4, every=0.01):
                while len(table.clicks) < 8:
                    time.sleep(0.01)
                server.kill()
                server.start()
            table.master.press(f"{table.master.url}do/next/", turn=str(table.turns))
            table.turns, table.moves, moved = table.turns + 1, table.moves + 1, time.monotonic()
            while not all(player.updated_at and player.updated_at[-1] > moved for player in table.players):
                assert time.monotonic() < moved + 30
                time.sleep(0.05)
        assert not list(table.faults())
        table.damage[table.players[0]] += 1
        table.moves += 1
        assert len(list(table.faults())) == 2
    assert query(site_folder, STEPS_OF_MOVES) == query(site_folder, STEPS_BY_THE_GAME_MASTER) != []
