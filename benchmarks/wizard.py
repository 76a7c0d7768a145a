"""The work that is timed, all of it on a level 20 elf wizard with PC wealth."""

import subprocess
from collections.abc import Callable
from itertools import count, cycle
from pathlib import Path

from benchmarks.browser import Browser, Unexpected, pack_url
from benchmarks.servers import RPGSITE, environment
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.management.printing import render
from characters.rules.rulebook import Rulebook

Work = Callable[[], object]
SEARCHES = ("sword", "potion cure", "ring", "scroll", "a", "wand of fire", "")


def request(seed: int) -> Request:
    return Request(race="elf", character_class="wizard", level=20, wealth="pc", seed=seed)


def generating(book: Rulebook) -> Work:
    """A new seed each time, so that no cache can hold the answer."""
    seeds = count()
    return lambda: render(book, generate(book, request(next(seeds))), "json")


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
    seeds = count(1)
    return lambda: browser.get(create(browser, next(seeds)))


def viewing(browser: Browser, path: str) -> Work:
    return lambda: browser.get(path)


def equipping(browser: Browser, sheet_url: str) -> Work:
    """Takes off each worn item in turn and puts it back on. One call is one click."""
    page = browser.get(sheet_url)
    worn = [form.action.removesuffix("unequip/") for form in page.forms("/unequip/")]
    actions = cycle([item + verb for item in worn for verb in ("unequip/", "equip/")])

    def click() -> None:
        nonlocal page
        forms = page.forms(next(actions))
        if not forms:
            raise Unexpected("The last click did not equip or unequip its item.")
        page = browser.click(forms[0])

    return click


def searching(browser: Browser, sheet_url: str) -> Work:
    store, searches = f"{pack_url(browser.get(sheet_url))}store/", cycle(SEARCHES)
    return lambda: browser.market(store, q=next(searches))
