"""Many players generate, equip, buy and trade at once on loopback. Then their books are audited."""

import argparse
import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

from benchmarks.players import Player, seat
from benchmarks.servers import Gunicorn, Nginx, Server, running
from benchmarks.sites import temporary_site
from benchmarks.tables import Table
from benchmarks.timing import machine, p95

SERVERS = {"serve": Server, "gunicorn": Gunicorn, "nginx": Nginx}


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--users", type=int, default=50, help="default 50")
    parser.add_argument("--seconds", type=int, default=60, help="default 60")
    parser.add_argument("--server", choices=SERVERS, default="serve", help="nginx fronts two gunicorns")
    parser.add_argument("--database", metavar="URL", default="", help="an empty PostgreSQL database to fill")
    parser.add_argument(
        "--kill", type=int, nargs="?", const=1, default=0, metavar="TIMES",
        help="send SIGKILL to the server in the middle of the load, and start it again",
    )  # fmt: skip
    options = parser.parse_args()
    if options.users < 2 or options.seconds < 1 or options.kill < 0:
        parser.error("It takes at least 2 users and 1 second, and --kill cannot be negative.")
    return options


def _play(server: Server, players: list[Player], seconds: int, kills: int, killed: Event) -> list[str]:
    """Returns what went wrong. A player stops at their first 5xx or lost connection."""
    end = time.monotonic() + seconds
    with ThreadPoolExecutor(len(players)) as pool:
        games = [pool.submit(player.play_until, end) for player in players]
        for to_come in range(kills, 0, -1):
            time.sleep(max(0, end - time.monotonic()) / (to_come + 1))
            killed.set()
            server.kill()
            server.start()
    return [f"A player stopped: {error!r}" for game in games if (error := game.exception())]


def _print_figures(site: str, players: list[Player], seconds: float) -> None:
    def total(name: str) -> str:
        return f"{sum(getattr(player, name) for player in players):,}"

    times = [ms for player in players for ms in player.times_ms]
    if times:
        table = Table({"Site": 22, "Requests": 0, "A second": 0, "Median": 8, "p95": 8})
        waits = (f"{ms:,.0f} ms" for ms in (statistics.median(times), p95(times)))
        table.row(site, f"{len(times):,}", f"{len(times) / seconds:.0f}", *waits)
    print(f"{total('actions')} actions were acknowledged, and {total('refusals')} refused.")
    if any(player.resent for player in players):
        print(f"{total('resent')} requests were sent again; {total('found_done')} had been done already.")


def main() -> None:
    options = _options()
    with temporary_site(options.database) as folder:
        from benchmarks import audit

        print(machine(), flush=True)
        killed = Event()
        # The servers set up the database themselves, as at a first start.
        with running(SERVERS[options.server](folder)) as server:
            players = seat(server.port, options.users, killed)
            start = time.monotonic()
            faults = _play(server, players, options.seconds, options.kill, killed)
            database = "PostgreSQL" if options.database else "SQLite"
            _print_figures(f"{database}, `{options.server}`", players, time.monotonic() - start)
        if faults := [*faults, *audit.faults(players)]:
            sys.exit("\n".join(faults))
        print(f"No 5xx. Every acknowledged action is stored once, and {audit.extent()} add up.")


if __name__ == "__main__":
    main()
