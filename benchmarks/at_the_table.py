"""A game master and five players with their pages open, over HTTP. It also drives release 9304500."""

import json
import re
import secrets
import socket
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from random import Random
from threading import Event, Lock
from urllib.parse import urlencode

from benchmarks.browser import Browser, Form, Reply, Unexpected
from benchmarks.servers import HOST, PATIENCE_SECONDS

CLASSES = ("fighter", "cleric", "wizard", "rogue", "ranger")
FOES = "6 warriors, level 3"
MOST_DAMAGE = 5  # then it is healed, so nobody falls
# As in static/js/live.js.
PAUSE_SECONDS, SAFETY_SECONDS = 2, 60
LIVE = re.compile(r'(?:data-poll="([^"]+)" )?data-seen="([^"]*)"')
ANY_PANEL = re.compile(r'id="([\w-]+)"[^<>]* data-digest="(\w+)"')


def name_of(seed: int) -> str:
    """A name may have no digits."""
    return "Hero " + str(seed).translate(str.maketrans("0123456789", "abcdefghij"))


class Person(Browser):
    """With one page, which it keeps up to date as static/js/live.js does."""

    expected = (200, 204, 302, 502)

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.port, self.turn = port, Lock()
        self.name = self.url = self.poll_url = self.seen = ""
        self.shown: dict[str, str] = {}
        self.updated_at: list[float] = []
        self.stream: socket.socket | None = None

    def send(self, path: str, body: str | None, headers: dict[str, str]) -> Reply:
        """Sends it again until it is answered: the server closes idle connections, and may be killed."""
        deadline, pause = time.monotonic() + PATIENCE_SECONDS, 0.0
        while time.monotonic() < deadline:
            with self.turn, suppress(OSError, HTTPException):
                reply = super().send(path, body, headers | {"X-Panels": " ".join(self.shown.values())})
                if reply.status != 502:
                    self.shown.update(ANY_PANEL.findall(reply.text))
                    if live := LIVE.search(reply.text):
                        self.poll_url, self.seen = live[1] or self.poll_url, live[2]
                    return reply
            time.sleep(pause)
            pause = 0.2
        raise Unexpected(f"No answer from {path}")

    def open(self, url: str) -> Reply:
        self.url, self.shown = url, {}
        return self.get(url)

    def make(self, character_class: str, level: int, seed: int) -> str:
        chosen = {"race": "human", "character_class": character_class, "level": level, "seed": seed}
        return self.submit("/", name=name_of(seed), gender="female", **chosen).location

    def press(self, action: str, **fields: str | list[str]) -> Reply:
        once = {"csrfmiddlewaretoken": self.cookies["csrftoken"], "token": secrets.token_hex(6)}
        lists = {name: [each] if isinstance(each, str) else each for name, each in (fields | once).items()}
        return self.click(Form(action, [(name, each) for name, values in lists.items() for each in values]))

    def _ask(self) -> Reply:
        return self.get(f"{self.poll_url}?{urlencode({'seen': self.seen})}")

    def poll(self) -> bool:
        """Whether the page was out of date."""
        if changed := self._ask().status == 200:
            self.updated_at.append(time.monotonic())
        return changed

    def is_behind(self) -> bool:
        """Whether a poll would still change a panel."""
        shown = dict(self.shown)
        self._ask()
        return self.shown != shown

    def _listen(self, stop: Event) -> None:
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        with closing(HTTPConnection(HOST, self.port, timeout=40)) as connection:
            connection.request("GET", self.poll_url, None, {"Accept": "text/event-stream", "Cookie": cookies})
            self.stream, polled = connection.sock, time.monotonic()
            with connection.getresponse() as reply:
                self.may_listen = reply.getheader("Content-Type") == "text/event-stream" or reply.status > 500
                while self.may_listen and not stop.is_set() and (line := reply.readline()):
                    is_due = time.monotonic() - polled > SAFETY_SECONDS
                    if line.strip() in (b"data: open", b"data: changed") or is_due:
                        self.poll()
                        polled = time.monotonic()

    def watch(self, stop: Event) -> None:
        self.may_listen = True
        while not stop.is_set():
            if self.may_listen:
                with suppress(OSError, HTTPException):
                    self._listen(stop)
            if not stop.wait(PAUSE_SECONDS):
                self.poll()

    def hang_up(self) -> None:
        if self.stream:
            with suppress(OSError):
                self.stream.shutdown(socket.SHUT_RDWR)


def id_in(url: str) -> str:
    return url.split("/")[-2]


class Seated:
    """The players watch their sheets. The game master watches the fight or, without `fights`, the party."""

    def __init__(self, port: int, seed: int, *, fights: bool = True, players: int = 5) -> None:
        self.rng, self.fights = Random(seed), fights
        self.master, self.players = Person(port), [Person(port) for _ in range(players)]
        self.url = self.master.submit("/parties/", name=f"Table {seed}").location
        invitation = self.master.open(self.url).find(r"/parties/join/[\w-]+/")
        for number, player in enumerate(self.players):
            player.url = player.make(CLASSES[number % len(CLASSES)], 6, seed * 100 + number)
            player.name = name_of(seed * 100 + number)
            player.submit(invitation, character=id_in(player.url))
        self.damage = dict.fromkeys(self.players, 0)  # as the site acknowledged it
        self.clicks: list[tuple[float, float]] = []  # when each was sent, and answered
        self.turns = self.moves = 0
        if fights:
            self._start_fight()
        for player in self.players:
            player.open(player.url)

    @property
    def people(self) -> list[Person]:
        return [self.master, *self.players]

    def _start_fight(self) -> None:
        url = f"{self.url}fight/"
        self.master.submit(f"{url}add/", sentence=FOES, side="foe")
        self.master.submit(f"{url}do/initiative/", roll="start")
        page = self.master.open(url)
        rows = {
            name: row for row, name in re.findall(r'value="([^"]+)" aria-label="Tick ([^"]+)"', page.text)
        }
        self.rows = {player: rows[player.name] for player in self.players}
        self.turns, self.moves = self._fight_counts()

    def _fight_counts(self) -> tuple[int, int]:
        """Its turns, and the lines of its log."""
        page = Browser(self.master.port, self.master.cookies).get(f"{self.url}fight/")
        log = Browser(self.master.port, self.master.cookies).get(page.find(r"/parties/[\w-]+/fights/\d+/"))
        main = log.text.partition("<main")[2].partition("</main>")[0]
        return int(page.find(r'(?<=name="turn" value=")\d+')), main.count("<li")

    def act(self) -> None:
        """Half are a player's, on their sheet. The rest are the game master's: damage, or the next turn."""
        player, who, url = self.rng.choice(self.players), self.rng.randrange(4), self.master.url
        change, points = ("heal", -1) if self.damage[player] >= MOST_DAMAGE else ("damage", 1)
        start = time.monotonic()
        if who < 2:
            player.press(f"{player.url}play/health/", change=change, amount="1")
            self.damage[player] += points
        elif not self.fights:
            self.master.press(f"{url}award/xp/", to=id_in(player.url), xp="1")
        elif who == 2:
            self.master.press(f"{url}do/ticked/", who=self.rows[player], do=change, points="1")
            self.damage[player] += points
            self.moves += 1
        else:
            self.master.press(f"{url}do/next/", turn=str(self.turns))
            self.turns, self.moves = self.turns + 1, self.moves + 1
        self.clicks.append((start, time.monotonic()))

    def play_until(self, end: float, every: float) -> None:
        due = time.monotonic() + self.rng.random() * every
        while max(due, time.monotonic()) < end:
            time.sleep(max(0, due - time.monotonic()))
            self.act()
            due += every

    def lags(self) -> Iterator[float]:
        """Seconds from the latest click to each page's update."""
        for at in (at for person in self.people for at in person.updated_at):
            if earlier := [sent for sent, _ in self.clicks if sent < at]:
                yield at - earlier[-1]

    def faults(self) -> Iterator[str]:
        """What the site holds against what it acknowledged."""
        for player, damage in self.damage.items():
            stored = json.loads(player.get(f"{player.url}export.json").text).get("play", {}).get("damage", 0)
            if stored != damage:
                yield f"{player.url} has {stored} damage, and {damage} was acknowledged."
        if self.fights and (stored := self._fight_counts()) != (self.turns, self.moves):
            yield f"{self.url} has {stored} turns and moves, and acknowledged {self.turns, self.moves}."


@contextmanager
def pages_open(tables: Sequence[Seated]) -> Iterator[None]:
    people, stop = [person for table in tables for person in table.people], Event()
    for table in tables:
        table.clicks.clear()
    for person in people:
        person.poll()
        person.updated_at.clear()
    with ThreadPoolExecutor(len(people)) as pool:
        watching = [pool.submit(person.watch, stop) for person in people]
        try:
            yield
        finally:
            stop.set()
            for person in people:
                person.hang_up()
    for each in watching:
        each.result()


@contextmanager
def playing(tables: Sequence[Seated], seconds: float, every: float = 2) -> Iterator[None]:
    """Its block runs while they play, and then it waits for the end."""
    end = time.monotonic() + seconds
    with ThreadPoolExecutor(len(tables)) as pool:
        games = [pool.submit(table.play_until, end, every) for table in tables]
        yield
    for game in games:
        game.result()
