"""From a tap on a phone to the changed number, in a slowed Chromium. docs/benchmarks.md has the method."""

import re
import shutil
import statistics
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import Browser as Chromium
from playwright.sync_api import sync_playwright

from benchmarks import wizard
from benchmarks.browser import Browser, Unexpected
from benchmarks.servers import Release, Server, running
from benchmarks.tables import Table
from benchmarks.timing import yardstick_ms

SLOWDOWN = 4
WARM_UP = 4
TAPS = 24
PAUSE_SECONDS = 0.6  # any sooner, and the page would take it for a double tap
CHANGES_A_NUMBER = re.compile("protection|resistance|armor", re.IGNORECASE)

SCROLL_TO = """async (button) => {
  button.scrollIntoView({ block: "center" });
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
}"""

# A message that is posted from a frame's callback arrives once that frame has been laid out and painted.
STOPWATCH = """(numbers) => {
  const read = () => [...document.querySelectorAll(numbers)].map((number) => number.textContent).join();
  const before = read();
  let tapped;
  addEventListener("pointerup", ({ timeStamp }) => (tapped = timeStamp), { capture: true, once: true });
  performance.clearResourceTimings();
  window.timed = new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      const drawn = performance.now();
      const fetched = performance.getEntriesByType("resource");
      const request = fetched.find((each) => each.initiatorType === "xmlhttprequest");
      resolve([drawn - tapped, request.responseEnd - request.requestStart]);
    };
    new MutationObserver((_, observer) => {
      if (read() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => port2.postMessage(null));
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
    setTimeout(() => reject(new Error("The tap changed no number.")), 20000);
  });
}"""


class Tap(NamedTuple):
    ms: float
    server_ms: float  # the part that was spent waiting for the reply


class Phone:
    """It has a new wizard's sheet open."""

    def __init__(self, chromium: Chromium, server: Server) -> None:
        visitor, site = Browser(server.port), f"http://{server.address}"
        self.url = site + wizard.create(visitor)
        context = chromium.new_context(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
        context.add_cookies(
            [{"name": key, "value": text, "url": site} for key, text in visitor.cookies.items()]
        )
        self.page = context.new_page()
        self.devtools = context.new_cdp_session(self.page)
        self.page.goto(self.url)
        self.ready_at = 0.0

    def tap(self, button: str, numbers: str) -> Tap:
        target = self.page.locator(button)
        target.evaluate(SCROLL_TO)
        self.page.wait_for_timeout(1000 * max(0, self.ready_at - time.monotonic()))
        box = target.bounding_box()
        assert box
        self.page.evaluate(STOPWATCH, numbers)
        # A slowed page keeps a core busy even at rest, which would slow the other phones.
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        timed = Tap(*self.page.evaluate("timed"))
        self.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        self.ready_at = time.monotonic() + PAUSE_SECONDS
        return timed

    def wounds(self) -> Iterator[Tap]:
        for button in cycle(["#hp-damage", "#hp-heal"]):
            self.page.fill("#hp-amount", "7")
            yield self.tap(button, "#current-hp")

    def equips(self) -> Iterator[Tap]:
        worn = self.page.locator("#equipped .item-name").filter(has_text=CHANGES_A_NUMBER).all()
        buttons = [f"#{name.get_attribute('id')}".replace("name", "equip") for name in worn]
        if not buttons:
            raise Unexpected("The wizard wears nothing that changes AC or a save")
        for button in cycle(buttons):
            for _ in ("off", "on"):
                yield self.tap(button, ":is(#armor, #saves) .stat > b")


def _chromium_path() -> str:
    for name in ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    raise SystemExit("No Chromium on PATH. Timing a tap needs one: `sudo apt install chromium` on Debian.")


def _medians(phones: Sequence[Iterator[Tap]]) -> list[Tap]:
    """The phones take turns, so that a busy moment slows all of them alike."""
    rounds = [[next(taps) for taps in phones] for _ in range(WARM_UP + TAPS)][WARM_UP:]
    return [
        Tap(statistics.median(tap.ms for tap in taps), statistics.median(tap.server_ms for tap in taps))
        for taps in zip(*rounds, strict=True)
    ]


def print_report(folder: Path, checkouts: Sequence[Path]) -> None:
    others = [Release(folder.with_name(f"checkout-{n}"), path) for n, path in enumerate(checkouts)]
    names = ["this one", *(path.resolve().name for path in checkouts)]
    with ExitStack() as stack:
        servers = [stack.enter_context(running(server)) for server in (Server(folder), *others)]
        playwright = stack.enter_context(sync_playwright())
        arguments = ["--disable-background-networking", "--disable-gpu"]
        chromium = playwright.chromium.launch(executable_path=_chromium_path(), args=arguments)
        phones = [Phone(chromium, server) for server in servers]
        widths = {"Tap": 16, "Checkout": 16, "Median": 8, "Yardsticks": 0, "Server": 7, "Browser": 8}
        table = Table(widths | ({"This one takes": 0} if others else {}))
        for work, tapping in {"Damage or Heal": Phone.wounds, "Equip or Unequip": Phone.equips}.items():
            before = yardstick_ms()
            medians = _medians([tapping(phone) for phone in phones])
            yardstick = statistics.mean([before, yardstick_ms()])
            for name, (ms, server_ms) in zip(names, medians, strict=True):
                shares = f"{server_ms:.0f} ms", f"{ms - server_ms:.0f} ms"
                ratio = [f"{medians[0].ms / ms:.2f} times"] if others else []
                table.row(work, name, f"{ms:.0f} ms", f"{ms / yardstick:.1f}", *shares, *ratio)
