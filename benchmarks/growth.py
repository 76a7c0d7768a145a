"""How time and memory grow with the data. The small and the large case are timed in turn."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import filling, wizard
from benchmarks.browser import Browser
from benchmarks.servers import Server, running
from benchmarks.sites import connected_to, copy_of
from benchmarks.timing import Report, time_in_turn
from characters.storage.rulebook import current_rulebook

ROUNDS = 60
TIMES = 10


def _first_wizard(folder: Path) -> tuple[dict[str, str], str]:
    """A new guest's cookies, and the address of their sheet."""
    with running(Server(folder)) as server:
        browser = Browser(server.port)
        sheet = wizard.create(browser)
        return browser.cookies, sheet


@contextmanager
def _two_servers(small: Path, large: Path) -> Iterator[list[Server]]:
    with running(Server(small)) as first, running(Server(large)) as second:
        yield [first, second]


def _compare_pages(
    report: Report, case: str, servers: list[Server], cookies: dict[str, str], sheets: list[str]
) -> None:
    visits = [(Browser(server.port, cookies), sheet) for server, sheet in zip(servers, sheets, strict=True)]
    for name, work in (
        ("sheet page", wizard.viewing),
        ("equip click", wizard.equipping),
        ("store search", wizard.searching),
    ):
        small, large = time_in_turn(ROUNDS, *(work(*visit) for visit in visits))
        report.growth(f"{case}: {name}", small, large, TIMES)
    report.memory_growth(f"{case}: server memory", servers[0].memory_mb(), servers[1].memory_mb(), TIMES)


def measure_rules(folder: Path, report: Report) -> None:
    case = "Ten times the rule rows"
    cookies, sheet = _first_wizard(folder)
    larger, books = copy_of(folder, "rules"), [current_rulebook()]
    with connected_to(larger):
        filling.multiply_rules(TIMES)
        books.append(current_rulebook())
    small, large = time_in_turn(ROUNDS, *map(wizard.generating, books))
    report.growth(f"{case}: generate", small, large, TIMES)
    small, large = time_in_turn(3, *map(wizard.running_the_command, (folder, larger)))
    report.growth(f"{case}: rpgsite generate", small, large, TIMES)
    with _two_servers(folder, larger) as servers:
        _compare_pages(report, case, servers, cookies, [sheet, sheet])


def measure_packs(folder: Path, report: Report) -> None:
    cookies, sheet = _first_wizard(folder)
    sheets = [filling.wizard_with(items, owner_of=sheet) for items in (50, 50 * TIMES)]
    with _two_servers(folder, folder) as servers:
        _compare_pages(report, "500 items against 50", servers, cookies, sheets)


def measure_characters(folder: Path, report: Report) -> None:
    """Needs a site with fewer than 100 characters."""
    few = copy_of(folder, "few")
    with running(Server(few)) as server:
        owner = Browser(server.port)
        sheets = [wizard.create(owner, seed) for seed in range(30)]
    many = copy_of(few, "many")
    for site, total in ((few, 100), (many, 100_000)):
        with connected_to(site):
            filling.fill_with_characters(total)
    with _two_servers(few, many) as servers:
        browsers = [Browser(server.port, owner.cookies) for server in servers]
        for name, path in (("sheet page", sheets[0]), ("list page", "/characters/")):
            small, large = time_in_turn(200, *(wizard.viewing(browser, path) for browser in browsers))
            report.growth(f"100,000 characters against 100: {name}", small, large, 1.2)
