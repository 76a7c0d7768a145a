"""How long the everyday things take, and how much memory the server keeps."""

from pathlib import Path

from benchmarks import fight, wizard
from benchmarks.browser import Browser
from benchmarks.servers import Server, running
from benchmarks.timing import Report, time_in_turn
from characters.storage.rulebook import current_rulebook

VIEWS = 1000
SHEETS = 100  # more than the server remembers
IN_TURN = 80


def measure(folder: Path, report: Report) -> None:
    (timing,) = time_in_turn(500, wizard.generating(current_rulebook()))
    report.speed("Generate, compute the sheet, write JSON: median", timing, timing.median, 0.6)

    with running(Server(folder)) as server:
        browser = Browser(server.port)
        sheets = [wizard.create(browser, seed) for seed in range(SHEETS)]
        for name, work, limit in (
            (f"Sheet page, {IN_TURN} in turn", wizard.viewing(browser, *sheets[-IN_TURN:]), 2.5),
            (f"Equip click, {IN_TURN} in turn", wizard.equipping_in_turn(browser, sheets[-IN_TURN:]), 2),
        ):
            (timing,) = time_in_turn(4 * IN_TURN, work)
            report.speed(f"{name}: median", timing, timing.median, limit)
        sheet = sheets[0]
        for name, work, most in (
            ("Sheet page, reloaded", wizard.viewing(browser, sheet), 5),
            ("Sheet page, not seen lately", wizard.viewing(browser, *sheets), 5),
            ("Equip click", wizard.equipping(browser, sheet), 4),
            ("Store search", wizard.searching(browser, sheet), 4),
            ("Submit the form and receive the sheet", wizard.creating(browser), 12),
            ("A step in a fight of 30", fight.stepping(Browser(server.port)), 5),
        ):
            (timing,) = time_in_turn(300, work)
            report.speed(f"{name}: p95", timing, timing.p95, most)

    (timing,) = time_in_turn(20, wizard.running_the_command(folder))
    report.speed("rpgsite generate, whole process: median", timing, timing.median, 100)


def measure_memory(folder: Path, report: Report) -> None:
    """Of many different sheets, so that the caches fill. Flat means that as many views again add nothing."""
    with running(Server(folder)) as server:
        browser = Browser(server.port)
        sheets = [wizard.create(browser, seed) for seed in range(SHEETS)]
        sizes = []
        for _ in range(2):
            for view in range(VIEWS):
                browser.get(sheets[view % SHEETS])
            sizes.append(server.memory_mb())
    report.line(f"Server memory after {VIEWS:,} sheet views", "", sizes[0], 150, "MB")
    report.memory_growth(f"Server memory after {VIEWS:,} more", sizes[0], sizes[1], 1.05)
