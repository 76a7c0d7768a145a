"""Players under load. Each counts what the site told them was done, for the audit."""

import re
import time
from http.client import HTTPException
from random import Random
from threading import Event

from benchmarks.browser import Browser, Form, Reply, pack_url

RACES = ("human", "dwarf", "elf", "gnome", "half-elf", "half-orc", "halfling")
CLASSES = ("barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue", "wizard")
SEARCHES = ("dagger", "torch", "rope", "potion cure light", "arrows", "candle", "sling")
PARTY_SIZE = 5
RETRY_SECONDS = 0.2


class Player(Browser):
    # A refusal is an answer too: two players can go for the same item.
    expected = (200, 302, 409, 422)

    def __init__(self, port: int, seed: int, killed: Event) -> None:
        super().__init__(port)
        self.rng, self.killed = Random(seed), killed
        self.times_ms: list[float] = []
        self.sheets: list[str] = []
        self.actions = self.refusals = self.resent = self.found_done = 0

    def send(self, path: str, body: str | None, headers: dict[str, str]) -> Reply:
        """After a kill it sends the same request again until the site is back, as a player would."""
        deadline, lost = time.monotonic() + 120, False
        while True:
            start = time.perf_counter()
            try:
                reply = super().send(path, body, headers)
            except (OSError, HTTPException):
                if not self.killed.is_set() or time.monotonic() > deadline:
                    raise
                lost = True
                time.sleep(RETRY_SECONDS)
            else:
                self.times_ms.append((time.perf_counter() - start) * 1000)
                self.resent += lost
                return reply

    def sit_down(self, invitation: str) -> None:
        self.page = self.get(self.generate())
        self.pack = pack_url(self.page)
        self.submit(invitation, character=self.sheets[0].split("/")[-2])

    def play_until(self, end: float) -> None:
        """With no pause between requests."""
        others = self.market(f"{self.pack}trade/", "market-body")
        self.partners = re.findall(r"with=([\w-]+)", others.text)
        moves = (self.roll_another, self.look, self.equip, self.buy, self.offer, self.answer)
        while time.monotonic() < end:
            self.rng.choices(moves, weights=(1, 1, 3, 2, 2, 3))[0]()

    def act(self, forms: list[Form]) -> None:
        if forms:
            self.page = self.click(self.rng.choice(forms))
            self.actions += self.page.status == 200
            self.refusals += self.page.status != 200
            self.found_done += "That was already done" in self.page.text

    def generate(self) -> str:
        rng = self.rng
        chosen = {
            "race": rng.choice(RACES),
            "character_class": rng.choice(CLASSES),
            "level": rng.randint(2, 20),
        }
        reply = self.submit("/", name="Brunna", gender="female", seed=rng.getrandbits(32), **chosen)
        self.sheets.append(reply.location)
        return reply.location

    def roll_another(self) -> None:
        held = dict(self.panels)
        self.get(self.generate())
        self.panels = held  # that sheet is in another tab

    def look(self) -> None:
        self.page = self.get(self.sheets[0])

    def equip(self) -> None:
        self.act(self.page.forms("equip/"))

    def buy(self) -> None:
        found = self.market(f"{self.pack}store/", q=self.rng.choice(SEARCHES))
        self.act(found.forms("/store/buy/")[:1])

    def offer(self) -> None:
        """One of its items for one of a companion's, with coins on top."""
        screen, terms = f"{self.pack}trade/", {"with": self.rng.choice(self.partners)}
        pickers = self.market(screen, "market-body", **terms).text.split("<select")[1:]
        for side, picker in zip(("give", "get"), pickers, strict=True):
            terms[side] = self.rng.choice(re.findall(r'<option value="(\d*)"', picker))
        compared = self.market(screen, "market-results", **terms, give_coins=f"{self.rng.randint(1, 30)} sp")
        self.act(compared.forms("/trade/propose/"))

    def answer(self) -> None:
        self.act(self.page.forms("/accept/" if self.rng.random() < 0.8 else "/decline/"))


def seat(port: int, count: int, killed: Event) -> list[Player]:
    """Each is a new guest with a character in a party, so that they can trade with one another."""
    game_master, players = Browser(port), []
    for number in range(count):
        # A party of one would have nobody to trade with.
        if number % PARTY_SIZE == 0 and number < count - 1:
            party = game_master.get(game_master.submit("/parties/", name=f"Table {number}").location)
            invitation = party.find(r"/parties/join/[\w-]+/")
        players.append(player := Player(port, number, killed))
        player.sit_down(invitation)
        player.times_ms.clear()
    return players
