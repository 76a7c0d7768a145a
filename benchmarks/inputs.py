"""What each input costs at ten times its usual size. Each function gives the work for one size."""

import json
import re
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from io import BytesIO
from itertools import count, cycle, islice
from pathlib import Path
from urllib.parse import urlencode

from PIL import Image

from benchmarks.browser import Browser, Form, Reply, Unexpected
from benchmarks.servers import HOST, Server, running
from benchmarks.timing import Report, time_in_turn
from benchmarks.wizard import Work
from characters.formats.personal_rules import make_rule
from characters.formats.written.gear import item_names
from characters.rules.book.words import ABILITIES
from characters.storage.rulebook import current_rulebook
from rpgsite.hosting.streams import MOST_FOR_ONE_PERSON

ROUNDS = 5
IMPORT = "/characters/import/"


def _press(browser: Browser, action: str, **fields: object) -> Reply:
    once = {"csrfmiddlewaretoken": browser.cookies["csrftoken"], "token": secrets.token_hex(6)}
    return browser.click(Form(action, [(name, str(value)) for name, value in (fields | once).items()]))


def _fighter(browser: Browser) -> str:
    chosen = {"race": "human", "character_class": "fighter", "level": 6, "seed": 1}
    return browser.submit("/", name="Odda", gender="female", **chosen).location


def _gear(size: int) -> list[str]:
    """Every tenth name has a slip in it."""
    names = islice(item_names(current_rulebook()).names.values(), size)
    return [name if at % 10 else f"{name[:3]}x{name[3:]}" for at, name in enumerate(names)]


def _sentence(browser: Browser, size: int) -> Work:
    who, seeds = f"{size // 2} guards and {size // 2} orcs", count(1)

    def show() -> None:
        browser.get(f"/cast/?{urlencode({'who': who, 'seed': next(seeds)})}").find(f'id="npc-{size}"')

    return show


def _dice(browser: Browser, size: int) -> Work:
    sheet = _fighter(browser)
    return lambda: _press(browser, f"{sheet}play/dice/", dice=f"{size}d6")


def _pasted_list(browser: Browser, size: int) -> Work:
    draft = browser.submit("/build/", paper="1").location
    revision = browser.get(draft).find(r'(?<=name="revision" value=")\d+')
    paper = {"race": "human", "classes": "Fighter 6", "gear": "\n".join(_gear(size))}
    sent: dict[str, object] = {**paper, **dict.fromkeys(ABILITIES, 14), "revision": revision, "tab": "one"}
    return lambda: _press(browser, draft, check=1, **sent).find("Names to check")


def _portrait(browser: Browser, size: int) -> Work:
    sheet, photo = _fighter(browser), BytesIO()
    side = round(1000 * size**0.5)
    Image.effect_noise((side // 4, side // 4), 40).resize((side, side)).convert("RGB").save(photo, "JPEG")
    return lambda: browser.upload(f"{sheet}portrait/", "picture", photo.getvalue())


def _pcgen_file(browser: Browser, size: int) -> Work:
    lines = ["PCGVERSION:2.0", "GAMEMODE:35e", "RACE:Human", "CLASS:Fighter|LEVEL:6"]
    lines += [f"STAT:{ability}|SCORE:14" for ability in ABILITIES]
    lines += [f"EQUIPNAME:{name}|COST:1|WT:1|QUANTITY:1" for name in _gear(size)]
    return lambda: browser.upload(IMPORT, "file", "\n".join(lines).encode()).find('name="keep"')


def _importing(browser: Browser, changes: Callable[[], dict[str, object]]) -> Work:
    file = json.loads(browser.get(f"{_fighter(browser)}export.json").text) | {"version": 2}

    def open_it() -> None:
        if not (sheet := browser.upload(IMPORT, "file", json.dumps(file | changes()).encode()).location):
            raise Unexpected("The file was refused.")
        browser.get(sheet)

    return open_it


def _personal_rules(browser: Browser, size: int) -> Work:
    def new_feats() -> dict[str, object]:
        """Their keys are random, so no cache has them. Each needs the two before it."""
        rules, effects = [], [{"target": "skill:hide", "amount": 2}]
        needs: list[dict[str, str]] = []
        for number in range(size):
            rules.append(make_rule("feat", f"Knack {number}", effects=effects, prerequisites=needs[-2:]))
            needs.append({"kind": "feat", "subject": rules[-1].key})
        return {"personal": [rule.values for rule in rules]}

    return _importing(browser, new_feats)


def _templates(browser: Browser, size: int) -> Work:
    keys = [key for key, row in current_rulebook().templates.items() if not row.animal_type][:size]
    return _importing(browser, lambda: {"templates": [{"template": key} for key in keys]})


def _encounter(browser: Browser, size: int) -> Work:
    page = browser.submit("/encounters/", sentence=f"{size} orcs", save="1").location
    return lambda: browser.get(page)


def _fight(browser: Browser, size: int) -> Work:
    url = f"{browser.submit('/parties/', name='Bench').location}fight/"
    browser.submit(f"{url}add/", sentence=f"{size} ogres", side="foe")
    browser.submit(f"{url}do/initiative/", roll="start")
    who, turns = re.findall(r'id="row-([^"]+)"', browser.get(url).text)[0], cycle(("damage", "heal"))
    return lambda: _press(browser, f"{url}do/ticked/", who=who, do=next(turns), points=1)


@contextmanager
def _streams_open(port: int, size: int) -> Iterator[None]:
    """Of game masters who watch their own parties."""
    with ExitStack() as stack:
        for number in range(size):
            if number % MOST_FOR_ONE_PERSON == 0:
                master = Browser(port)
                party = master.get(master.submit("/parties/", name="Bench").location)
                master.connection.close()
            cookies = "; ".join(f"{name}={value}" for name, value in master.cookies.items())
            connection = stack.enter_context(closing(HTTPConnection(HOST, port, timeout=60)))
            headers = {"Accept": "text/event-stream", "Cookie": cookies}
            connection.request("GET", party.find(r'(?<=data-poll=")[^"]+'), None, headers)
            if stack.enter_context(connection.getresponse()).readline() != b"data: open\n":
                raise Unexpected("A stream was refused.")
        yield


# Each with its usual size, and its large one.
INPUTS: tuple[tuple[str, Callable[[Browser, int], Work], int, int], ...] = (
    ("NPCs from a sentence", _sentence, 6, 60),
    ("Dice in a roll", _dice, 8, 80),
    ("Entries in a pasted list", _pasted_list, 30, 300),
    ("Megapixels of a portrait", _portrait, 2, 20),
    ("Items in a PCGen file", _pcgen_file, 40, 400),
    ("Personal rules", _personal_rules, 10, 100),
    ("Templates", _templates, 1, 8),
    ("Foes in an encounter", _encounter, 10, 100),
    ("Combatants in a fight", _fight, 10, 100),
)


def _visitor(server: Server) -> Browser:
    browser = Browser(server.port)
    browser.get("/")
    return browser


def measure(folder: Path, report: Report) -> None:
    with running(Server(folder)) as server:
        for name, prepare, usual, large in INPUTS:
            browsers = [_visitor(server), _visitor(server)]
            works = [prepare(browser, size) for browser, size in zip(browsers, (usual, large), strict=True)]
            browsers[0].connection.close()  # it may have been dropped while the other was prepared
            few, many = time_in_turn(ROUNDS, *works)
            report.growth(f"{name}: {large} against {usual}", few, many, large / usual)
        timings = []
        for size in (12, 120):
            with _streams_open(server.port, size):
                timings += time_in_turn(50, _dice(_visitor(server), 8))
        report.growth("Open connections: 120 against 12", timings[0], timings[1], 10)
