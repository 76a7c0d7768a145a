"""The work that is timed, all of it on a level 20 elf wizard with PC wealth."""

import secrets
import subprocess
from collections.abc import Callable, Iterator, Sequence
from itertools import count, cycle
from pathlib import Path
from random import Random
from urllib.parse import urlencode

from benchmarks.browser import Browser, pack_url
from benchmarks.servers import RPGSITE, environment
from characters.generator.generate import generate_with_sheet
from characters.generator.request import Request
from characters.management.printing import render
from characters.rules.book.rulebook import Rulebook

Work = Callable[[], object]
SEARCHES = ("sword", "potion cure", "ring", "scroll", "a", "wand of fire", "")


def request(seed: int) -> Request:
    return Request(race="elf", character_class="wizard", level=20, wealth="pc", seed=seed)


def generating(book: Rulebook) -> Work:
    """A new seed each time, so that no cache can hold the answer."""
    seeds = count()

    def generate() -> str:
        data, sheet = generate_with_sheet(book, request(next(seeds)))
        return render(book, data, "json", sheet)

    return generate


def running_the_command(folder: Path) -> Work:
    options = ["--race", "elf", "--class", "wizard", "--level", "20", "--wealth", "pc", "--format", "json"]
    command = [*RPGSITE, "generate", *options]
    return lambda: subprocess.run(command, env=environment(folder), stdout=subprocess.DEVNULL, check=True)


def create(browser: Browser, seed: int = 0) -> str:
    """Returns the address of the new sheet."""
    return browser.submit(
        "/",
        name="Ilyra",
        gender="female",
        race="elf",
        character_class="wizard",
        level=20,
        wealth="pc",
        seed=seed,
    ).location


def creating(browser: Browser) -> Work:
    seeds = count(1000)
    return lambda: browser.get(create(browser, next(seeds)))


def viewing(browser: Browser, *paths: str) -> Work:
    turns = cycle(paths)
    return lambda: browser.get(next(turns))


def equipping(browser: Browser, sheet_url: str) -> Work:
    """Each click takes off or puts back a worn item at random, so most give a sheet not seen before."""
    page, rng = browser.get(sheet_url), Random(1)
    worn = [form.action.removesuffix("unequip/") for form in page.forms("/unequip/")]

    def click() -> None:
        nonlocal page
        item = rng.choice(worn)
        page = browser.click(next(form for form in page.forms(item) if form.action.endswith("equip/")))

    return click


def equipping_in_turn(browser: Browser, sheet_urls: Sequence[str]) -> Work:
    """Each wizard takes off a worn item at one turn, and puts it back at the next. No digests are sent."""
    rng = Random(1)
    worn = [[form.action for form in browser.get(url).forms("/unequip/")] for url in sheet_urls]

    def addresses() -> Iterator[str]:
        while True:
            chosen = [rng.choice(each) for each in worn]
            yield from chosen
            yield from (address.replace("/unequip/", "/equip/") for address in chosen)

    def click() -> None:
        fields = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "token": secrets.token_hex(6)}
        browser.send(next(turns), urlencode(fields), {"HX-Request": "true"})

    turns = addresses()
    return click


def searching(browser: Browser, sheet_url: str) -> Work:
    store, searches = f"{pack_url(browser.get(sheet_url))}store/", cycle(SEARCHES)
    return lambda: browser.market(store, q=next(searches))
