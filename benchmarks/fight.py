"""The steps of a fight between thirty characters, as its page sends them, and a new encounter."""

import re
import secrets
from collections.abc import Callable, Iterator
from html import unescape
from random import Random

from benchmarks.browser import Browser, Form, Reply, Unexpected

SIDE = "15 fighters, barbarians, clerics or wizards, level 6"
ENCOUNTER = "4 ogre barbarians 4, 4 bugbear rogues 5 and 4 troll clerics 6"


def _steps(browser: Browser, url: str, page: Reply) -> Iterator[None]:
    def click(action: str, **fields: str) -> Reply:
        once = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "token": secrets.token_hex(6)}
        return browser.click(Form(action, list((fields | once).items())))

    def value(name: str) -> str:
        return unescape(page.find(rf'(?<=name="{name}" value=")[^"]+'))

    rng, everyone = Random(1), re.findall(r'id="row-([^"]+)"', page.text)
    while True:
        turn, weapon = value("turn"), unescape(page.find(r'attack:[^"]+'))
        action = page.find(r'/parties/[^"]+/play/attack/')
        page = click(action, roll=weapon, target=rng.choice(everyone), anyway="1")
        yield
        page = click(f"{url}do/apply/", blow=value("blow"), turn=turn, next="1")
        yield
        who = rng.choice(everyone)
        for what, points in (("damage", "1d6 fire"), ("heal", "20")):
            click(f"{url}do/ticked/", who=who, do=what, points=points, dc="15")
            yield


def stepping(browser: Browser) -> Callable[[], object]:
    url = f"{browser.submit('/parties/', name='Bench').location}fight/"
    for side in ("foe", "ally"):
        browser.submit(f"{url}add/", sentence=SIDE, side=side)
    browser.submit(f"{url}do/initiative/", roll="start")
    page = browser.get(url)
    browser.connection.close()  # it would sit idle, and be dropped, while other rows are timed
    return _steps(browser, url, page).__next__


def meeting(browser: Browser, times: int) -> Callable[[], object]:
    """From the sentence to the fight's page, each time at a new table."""
    urls = [f"{browser.submit('/parties/', name='Bench').location}fight/" for _ in range(times)]
    browser.connection.close()

    def meet() -> None:
        page = browser.get(browser.submit(f"{urls.pop()}add/", sentence=ENCOUNTER, side="foe").location)
        if page.text.count('id="row-') != 12:
            raise Unexpected("The fight does not have its 12 foes")

    return meet
