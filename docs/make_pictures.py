"""Makes every picture in docs/pictures/: `.venv/bin/python docs/make_pictures.py`.

It starts its own site in a temporary folder, so it touches no real data, and clicks through it in Chromium.
Characters come from fixed seeds, so a picture changes little unless its screen does.
"""

import io
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import Browser, Locator, Page, ViewportSize, expect, sync_playwright

PICTURES = Path(__file__).parent / "pictures"
WIDE = ViewportSize(width=1280, height=720)
TALL = ViewportSize(width=1280, height=1040)
PHONE = ViewportSize(width=390, height=760)
# The shell draws no window around the page, which takes much less time.
BROWSERS = ("chromium-headless-shell", "chromium")


class Hero(NamedTuple):
    name: str
    gender: str
    race: str
    character_class: str
    level: int
    seed: int


CLERIC = Hero("Brunna Ironvow", "Female", "Dwarf", "Cleric", 14, 7)
PLAYERS = (
    Hero("Odo", "Male", "Halfling", "Rogue", 5, 4),
    Hero("Ilyra", "Female", "Elf", "Wizard", 5, 2),
    Hero("Garrick", "Male", "Human", "Fighter", 5, 3),
)
INITIATIVE = {"Odo": 21, "Ilyra": 17, "Ogre": 14, "Garrick": 11} | {f"Orc {n}": 10 - n for n in range(1, 7)}


@contextmanager
def _own_site() -> Iterator[tuple[str, str]]:
    """Gives the site's address, and its link for creating the admin account."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    # The caller's settings could point at a real database.
    variables = {k: v for k, v in os.environ.items() if not k.startswith(("RPGSITE_", "DATABASE_URL"))}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, "-m", "rpgsite", "serve", "--port", str(port)],
            env={**variables, "RPGSITE_DATA_DIR": folder},
            stdout=subprocess.PIPE,
            text=True,
        ) as server,
    ):
        try:
            admin_link = next((line.split()[-1] for line in server.stdout or () if "first-admin" in line), "")
            if not admin_link:
                raise SystemExit("The site did not start.")
            yield f"http://127.0.0.1:{port}", admin_link
        finally:
            server.terminate()


def _visitor(browser: Browser, address: str) -> Page:
    """A person with a browser of their own."""
    return browser.new_context(base_url=address, viewport=WIDE, reduced_motion="reduce").new_page()


def _press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).first.click()


def _follow(page: Page, name: str) -> None:
    page.get_by_role("link", name=name, exact=True).first.click()


def _save(page: Page, name: str, start_at: Locator | None = None) -> None:
    """Saves what the window shows, from the top of the page or from `start_at`."""
    page.wait_for_load_state()
    if start_at:
        start_at.evaluate("part => part.scrollIntoView()")
    else:
        page.evaluate("scrollTo(0, 0)")
    page.mouse.move(0, 0)
    path = PICTURES / f"{name}.png"
    # A palette halves the file, and the pages have few colors.
    Image.open(io.BytesIO(page.screenshot(animations="disabled"))).quantize().save(path, optimize=True)
    print(f"{path.name}: {path.stat().st_size // 1000} KB")


def _fill_in(page: Page, hero: Hero) -> None:
    page.goto("/")
    page.get_by_label("Name", exact=True).fill(hero.name)
    page.get_by_label("Level", exact=True).fill(str(hero.level))
    for choice in (hero.gender, hero.race, hero.character_class, "Player-character table"):
        page.get_by_role("radio", name=re.compile(rf"^{choice}\b")).check()
    page.get_by_text("More", exact=True).click()
    page.get_by_label("Seed").fill(str(hero.seed))


def _create(page: Page, hero: Hero) -> None:
    _fill_in(page, hero)
    _press(page, "Create character")
    expect(page.get_by_role("heading", name=hero.name, level=1)).to_be_visible()


def _player_screens(page: Page) -> None:
    _fill_in(page, CLERIC)
    page.get_by_text("More", exact=True).click()
    page.set_viewport_size(TALL)
    _save(page, "create")

    _create(page, CLERIC)
    page.reload()  # without the message that greets a new character
    page.set_viewport_size(PHONE)
    _save(page, "sheet-phone")
    page.set_viewport_size(WIDE)
    page.get_by_role("group", name="Armor Class", exact=True).first.focus()
    _save(page, "sheet")

    page.reload()
    _save(page, "pack", start_at=page.get_by_role("region", name="Pack"))

    _follow(page, "Store")
    store = page.get_by_role("region", name="Buy and trade")
    expect(store).to_contain_text("Good for you")
    _save(page, "store", start_at=store)

    _follow(page, "Edit")
    _follow(page, "Edit level 12")
    expect(page.get_by_role("button", name="Pick the rest for me")).to_be_visible()
    _save(page, "edit-level")


def _move(page: Page, name: str) -> None:
    """Presses a button of the fight's page, and waits until its panels are drawn again."""
    with page.expect_response(lambda reply: reply.request.method == "POST"):
        _press(page, name)
    expect(page.locator(".htmx-request")).to_have_count(0)


def _hurt(page: Page, amount: str, *names: str) -> None:
    for name in names:
        page.get_by_label(f"Tick {name}").check()
    page.get_by_label("Amount or dice").fill(amount)
    _move(page, "Damage")


def _fight_screen(page: Page) -> None:
    """Two players have acted, and the ogre's blow waits. The dice are typed, so it is always a hit."""
    _follow(page, "Fight")
    page.get_by_label("Who joins").fill("6 orcs and an ogre with 0 gp")
    _move(page, "Add")
    for name, count in INITIATIVE.items():
        page.get_by_label(f"Initiative of {name}").fill(str(count))
    _move(page, "Roll and start")
    _hurt(page, "11", "Ogre")
    _move(page, "Next turn")
    _hurt(page, "3 fire", "Orc 1", "Orc 2")
    _move(page, "Next turn")
    expect(page.locator("#acting")).to_have_text("Ogre")
    page.locator("#attack-dice summary").click()
    page.get_by_label("Your d20").fill("16")
    page.get_by_label("The sum of your damage dice").fill("9")
    page.locator("#attack-dice summary").click()
    _move(page, "Attack Garrick")
    page.reload()  # without the messages
    page.set_viewport_size(ViewportSize(width=1280, height=800))
    _save(page, "fight")
    page.set_viewport_size(WIDE)


def _game_master_screens(browser: Browser, address: str) -> None:
    page = _visitor(browser, address)
    page.goto("/parties/")
    page.get_by_label("Name").fill("Grey Company")
    _press(page, "Start the party")
    invitation = page.get_by_role("link", name="/join/").inner_text()
    for hero in PLAYERS:
        player = _visitor(browser, address)
        _create(player, hero)
        player.goto(invitation)
        _press(player, "Join")
        expect(player.get_by_role("heading", name="Grey Company", exact=True)).to_be_visible()
        player.context.close()
    page.reload()
    _save(page, "party")

    party = page.url
    _fight_screen(page)
    page.goto(party)
    _follow(page, "NPCs")
    _follow(page, "Generate NPCs")
    page.get_by_label("Who do you need?").fill("6 dwarf or human fighters and clerics, levels 3 to 5")
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile("seed="))
    page.goto(re.sub(r"seed=\d+", "seed=1", page.url))
    _save(page, "npcs")


def _admin_screens(page: Page, admin_link: str) -> None:
    page.goto(admin_link)
    page.get_by_label("Username").fill("admin")
    password = secrets.token_urlsafe()
    page.get_by_label("Password", exact=True).fill(password)
    page.get_by_label("Password confirmation").fill(password)
    _press(page, "Create the admin account")

    _follow(page, "Add to races")
    page.get_by_label("Name:", exact=True).press_sequentially("Stoneborn")
    page.get_by_label("Size:", exact=True).select_option(label="Large")
    page.get_by_label("Strength:").fill("4")
    page.get_by_label("Dexterity:").fill("-2")
    _save(page, "homebrew")

    _follow(page, "Races")
    _follow(page, "Import")
    rows = b"key,name,speed\nstoneborn,Stoneborn,20\nhalfling,Halfling,25\n"
    page.get_by_label("CSV or XLSX file").set_input_files(
        {"name": "races.csv", "mimeType": "text/csv", "buffer": rows}
    )
    _press(page, "Preview")
    expect(page.get_by_role("button", name="Confirm import")).to_be_visible()
    _save(page, "spreadsheet-preview")


def main() -> None:
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if not chromium:
        raise SystemExit(f"The pictures need {' or '.join(BROWSERS)} on the PATH.")
    PICTURES.mkdir(exist_ok=True)
    expect.set_options(timeout=30_000)
    with _own_site() as (address, admin_link), sync_playwright() as playwright:
        # Text without colored fringes makes smaller files.
        browser = playwright.chromium.launch(
            executable_path=chromium, args=["--disable-lcd-text", "--disable-gpu"]
        )
        _player_screens(_visitor(browser, address))
        _game_master_screens(browser, address)
        _admin_screens(_visitor(browser, address), admin_link)


if __name__ == "__main__":
    main()
