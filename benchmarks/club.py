"""Busy and idle tables, a full party and an encounter. docs/benchmarks.md has the method."""

import argparse
import re
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from benchmarks import fight
from benchmarks.at_the_table import Seated, id_in, pages_open, playing
from benchmarks.browser import Browser, Unexpected
from benchmarks.servers import Nginx, Release, Server, running
from benchmarks.sites import temporary_site
from benchmarks.tables import Table
from benchmarks.timing import WARM_UP, machine, p95, time_in_turn, yardstick_ms

PARTS = ("busy", "idle", "party", "encounter")
ROUNDS = 40
SETTLE_SECONDS = 3
NPCS_A_FORM = 100
UNDO = r"/inventories/[\w-]+/undo/\d+/"
Figures = Iterator[tuple[str, float]]


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.club", description=__doc__)
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="default: every part")
    add("--tables", nargs="+", type=int, default=[3, 6, 12], help="busy at once, a run each; default 3 6 12")
    add("--idle", type=int, default=10, help="idle tables; default 10")
    add("--seconds", type=int, default=60, help="of each run; default 60")
    add("--players", type=int, default=30, help="of the full party; default 30")
    add("--npcs", type=int, default=200, help="of the full party; default 200")
    add("--release", type=Path, metavar="PATH", help="a checkout of release 9304500 to compare with")
    add("--database", metavar="URL", default="", help="an empty PostgreSQL database to fill")
    add("--nginx", action="store_true", help="two instances behind nginx; needs --database")
    add("--kill", action="store_true", help="send SIGKILL in the middle of each busy run, and start again")
    options = parser.parse_args()
    if options.nginx and not options.database:
        parser.error("Two instances hear each other only through PostgreSQL: give --database.")
    if min(*options.tables, options.idle, options.players) < 1 or options.seconds < 4:
        parser.error("It takes at least 1 table, 1 player and 4 seconds.")
    return options


def _check_pages(tables: Sequence[Seated]) -> None:
    if behind := [person.url for table in tables for person in table.people if person.is_behind()]:
        sys.exit(f"These pages did not catch up by themselves: {' '.join(behind)}")


def _busy(server: Server, tables: Sequence[Seated], seconds: int, kill: bool) -> Figures:
    before = yardstick_ms()
    with pages_open(tables):
        time.sleep(SETTLE_SECONDS)
        used = server.cpu_seconds()
        with playing(tables, seconds):
            if kill:
                time.sleep(seconds / 2)
                server.kill()
                server.start()
        used = server.cpu_seconds() - used
        time.sleep(SETTLE_SECONDS)
        if not isinstance(server, Release):
            _check_pages(tables)
    yardstick, name = statistics.mean([before, yardstick_ms()]), f"{len(tables)} busy tables"
    clicks = [1000 * (answered - sent) for table in tables for sent, answered in table.clicks]
    yield f"{name}: a click's p95, in yardsticks", p95(clicks) / yardstick
    yield f"{name}: until others see it, p95 in ms", 1000 * p95([s for each in tables for s in each.lags()])
    if not kill:
        yield f"{name}: % of a core", 100 * used / seconds


def _idle(server: Server, tables: Sequence[Seated], seconds: int) -> Figures:
    with pages_open(tables):
        time.sleep(SETTLE_SECONDS)
        before = server.cpu_seconds()
        time.sleep(seconds)
        yield f"{len(tables)} idle tables: % of a core", 100 * (server.cpu_seconds() - before) / seconds


def _full_party(port: int, players: int, npcs: int, *, every_click: bool) -> Figures:
    table = Seated(port, 0, fights=False, players=players)
    master, url = table.master, table.url
    for start in range(0, npcs, NPCS_A_FORM):
        group = f"/cast/?count={min(NPCS_A_FORM, npcs - start)}&seed={start + 1}"
        master.submit(group, keep="all", party=id_in(url))
    if len(kept := re.findall(r'<li id="npc-([^"]+)"', master.open(url).text)) != npcs:
        raise Unexpected(f"The party has {len(kept)} NPCs, not {npcs}")
    everyone = [id_in(player.url) for player in table.players]

    def loot_and_undo() -> Iterator[None]:
        """Undone, so that the stash does not grow."""
        while True:
            reply = master.press(f"{url}npcs/{table.rng.choice(kept)}/loot/")
            yield
            master.press(reply.find(UNDO))
            yield

    def and_undo(action: str, **fields: str | list[str]) -> Iterator[None]:
        while True:
            reply = master.press(f"{url}{action}", **fields)
            yield
            master.press(reply.find(UNDO))
            yield

    clicks: dict[str, Callable[[], object]] = {
        "XP for one": lambda: master.press(f"{url}award/xp/", to=table.rng.choice(everyone), xp="1"),
        "a hoard": lambda: master.press(f"{url}hoard/", level="5"),
        "a secret roll for all": lambda: master.press(f"{url}roll/", roll="skill:spot"),
        **({"looting an NPC, or undoing it": loot_and_undo().__next__} if npcs else {}),
        "time for all": lambda: master.press(f"{url}time/", time="10", unit="minute"),
        "XP for all": lambda: master.press(f"{url}award/xp/", to=everyone, xp="1"),
        "XP for all, or undoing it": and_undo("award/xp/", to=everyone, xp="1").__next__,
        "coins for all, or undoing it": and_undo("award/coins/", to=everyone, amount="3 gp").__next__,
        "rest for all, or undoing it": and_undo("time/", rest="1").__next__,
    }
    for name, click in islice(clicks.items(), None if every_click else 1):
        [timing] = time_in_turn(ROUNDS, click)
        yield f"Full party, {name}: p95 in yardsticks", timing.in_yardsticks(timing.p95)


def _encounter(port: int) -> Figures:
    [timing] = time_in_turn(ROUNDS, fight.meeting(Browser(port), WARM_UP + ROUNDS))
    yield "An encounter of 12: p95 in yardsticks", timing.in_yardsticks(timing.p95)


def _measure(server: Server, options: argparse.Namespace) -> Figures:
    is_release, parts = isinstance(server, Release), options.only
    count = max(max(options.tables) * ("busy" in parts), options.idle * ("idle" in parts))
    with running(server):
        tables = [Seated(server.port, seed + 1, fights=not is_release) for seed in range(count)]
        if "idle" in parts:
            yield from _idle(server, tables[: options.idle], options.seconds)
        for busy in options.tables if "busy" in parts else ():
            yield from _busy(server, tables[:busy], options.seconds, options.kill)
            yield f"{busy} busy tables: MB of memory afterwards", server.memory_mb()
        if faults := [fault for table in tables for fault in table.faults()]:
            sys.exit("\n".join(faults))
        if "party" in parts:
            yield from _full_party(server.port, options.players, options.npcs, every_click=not is_release)
        if "encounter" in parts and not is_release:
            yield from _encounter(server.port)
        yield "MB of memory at the end", server.memory_mb()


def main() -> None:
    options = _options()
    with temporary_site(options.database) as folder:
        print(machine(), end="\n\n", flush=True)
        released = {}
        if options.release:
            released = dict(_measure(Release(folder.with_name("release"), options.release), options))
        table = Table({"Work": 60, "Now": 8, **({"9304500": 8, "Ratio": 6} if released else {})})
        for work, figure in _measure(Nginx(folder, Server) if options.nginx else Server(folder), options):
            old = released.get(work)
            compared = ["" if old is None else f"{old:,.1f}", f"{figure / old:.2f}" if old else ""]
            table.row(work, f"{figure:,.1f}", *(compared if released else []))
    print("\nEvery acknowledged step and move is stored once, and every page kept up.")


if __name__ == "__main__":
    main()
