"""Installs rpgsite outside the checkout, from a wheel and from a git URL, and runs a fight on each."""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.parse
import urllib.request
import venv
from collections.abc import Callable
from http.client import HTTPResponse
from itertools import islice
from pathlib import Path
from typing import Any

CHECKOUT = Path(__file__).resolve().parent.parent
PCGEN_FILE = """PCGVERSION:2.0
GAMEMODE:35e
CHARACTERNAME:Odda
GENDER:Female
RACE:Human
CLASSABILITIESLEVEL:Fighter=1|HITPOINTS:10
""" + "".join(f"STAT:{ability}|SCORE:12\n" for ability in ("STR", "DEX", "CON", "INT", "WIS", "CHA"))


def find(pattern: str, page: str) -> str:
    found = re.search(pattern, page)
    assert found, f"The page has nothing like {pattern}"
    return html.unescape(found[1])


class Visitor:
    """Without JavaScript. `url` is where the last page came from."""

    def __init__(self, address: str) -> None:
        self.url = address
        self.browser = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        )
        self.token = find(r'name="csrfmiddlewaretoken" value="([^"]+)"', self.read("/"))

    def open(self, path: str, data: bytes | None = None, accept: str = "*/*") -> HTTPResponse:
        request = urllib.request.Request(urllib.parse.urljoin(self.url, path), data, {"Accept": accept})
        return self.browser.open(request, timeout=60)

    def read(self, path: str, data: bytes | None = None) -> str:
        with self.open(path, data) as reply:
            self.url = reply.url.partition("#")[0]
            return reply.read().decode(errors="replace")

    def post(self, path: str, **fields: str) -> str:
        return self.read(path, urllib.parse.urlencode(fields | {"csrfmiddlewaretoken": self.token}).encode())


def make_character(player: Visitor) -> str:
    """Returns the address of her sheet."""
    home = player.read("/")
    sheet = player.post(
        "/", name="Brunna", gender="female", race="dwarf", character_class="cleric", level="5"
    )
    assert "Brunna" in sheet and "Unequip" in sheet, "The form did not lead to a sheet."
    address = player.url
    read_static_files(player, home + sheet + player.read("/admin/"))
    return address


def read_static_files(visitor: Visitor, pages: str) -> None:
    paths = set(re.findall(r'"(/static/[^"]+)"', pages))
    assert paths, "The pages link to no static file."
    for path in paths:
        assert visitor.read(path), f"{path} is empty."


def hear(stream: HTTPResponse, word: str) -> None:
    """The stream has a line every few seconds even when nothing happens, so only so many are read."""
    assert f"data: {word}\n".encode() in islice(stream, 8), f"The live stream did not say “{word}”."


def run_fight(master: Visitor, player: Visitor, sheet: str) -> None:
    """The ogre's initiative and attack roll are typed, so it acts first and hits whatever the dice do."""
    invitation = find(r"(/parties/join/[\w-]+/)", master.post("/parties/", name="The table"))
    fight = f"{master.url}fight/"
    player.post(invitation, character=sheet.split("/")[-2])

    page = master.post(f"{fight}add/", sentence="2 orcs and an ogre", side="foe")
    ogre, brunna = (find(rf'value="([^"]+)" aria-label="Tick {name}"', page) for name in ("Ogre", "Brunna"))
    page = master.post(f"{fight}do/initiative/", roll="start", **{f"initiative-{ogre}": "99"})
    weapon = find(r'value="(attack:[^"]+)"', page)
    page = master.post(f"{fight}as/{ogre}/play/attack/", roll=weapon, target=brunna, d20="20")

    poll = find(r'data-poll="([^"]+)"', player.read(sheet))
    with player.open(poll, accept="text/event-stream") as stream:
        hear(stream, "open")
        master.post(f"{fight}do/apply/", blow=find(r'name="blow" value="([^"]+)"', page))
        hear(stream, "changed")
    assert json.loads(player.read(f"{sheet}export.json"))["play"]["damage"], "The hit did no damage."

    ending = master.read(f"{fight}end/")
    master.post(
        f"{fight}end/", fight=find(r'name="fight" value="([^"]+)"', ending), defeated=ogre, looted=ogre
    )
    log = master.read(find(r"(/parties/[\w-]+/fights/\d+/)", master.read(fight)))
    assert "The fight is over" in log, "The fight did not end."
    read_static_files(master, page + ending)


def use_commands(run: Callable[..., Any]) -> None:
    """Between them, they read the bestiary and the table of PCGen's names."""
    assert run("generate", "--format", "json")["format"] == "rpgsite-character"
    assert run("monster", "dire wolf", "--format", "json")["sheet"]["challenge_rating"] == 3
    encounter = run("encounter", "a hill giant and 2 trolls", "--party", "7,7,7,7", "--format", "json")
    assert (encounter["encounter_level"], len(encounter["foes"])) == (9, 3)
    actor = run("sheet", "-", "--format", "foundry", typed=PCGEN_FILE)
    assert actor["name"] == "Odda" and actor["items"], "The actor is not the file's character."


def check(source: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    install = [
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "-c",
        CHECKOUT / "constraints.txt",
        source,
    ]
    subprocess.run([programs / "pip", *install], check=True, cwd=folder)
    outside = {"cwd": folder, "env": os.environ | {"RPGSITE_DATA_DIR": str(folder / "data")}, "text": True}

    with subprocess.Popen(
        [programs / "rpgsite", "serve", "--port", "0"], stdout=subprocess.PIPE, **outside
    ) as server:
        try:
            address = find(r"(http://\S+)", server.stdout.readline())
            player = Visitor(address)
            run_fight(Visitor(address), player, make_character(player))
        finally:
            server.terminate()

    def run(*arguments: str, typed: str = "") -> Any:
        return json.loads(subprocess.check_output([programs / "rpgsite", *arguments], input=typed, **outside))

    use_commands(run)
    print(f"Works when installed from {source}")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        dist = Path(scratch) / "dist"
        subprocess.check_output([sys.executable, "-m", "build", "--outdir", dist, CHECKOUT])
        check(str(next(dist.glob("*.whl"))), Path(scratch) / "from-wheel")
        check(f"git+{CHECKOUT.as_uri()}", Path(scratch) / "from-git")


if __name__ == "__main__":
    main()
