"""What personal rules add to the time of a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks import wizard
from benchmarks.browser import Browser
from benchmarks.servers import Server, running
from benchmarks.timing import Report, time_in_turn
from characters.formats.personal_rules import add_rule, make_rule
from characters.generator.generate import generate
from characters.management.printing import render
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData, FeatPick
from characters.storage.rulebook import current_rulebook

SHEETS = 100  # more than the server remembers, of sheets and of books


def _make_personal(data: CharacterData) -> None:
    """A personal race, last class, feat, spell and worn item take the place of ordinary ones."""
    build, bonus = data.build, [{"target": "skill:hide", "amount": 2}]
    race = make_rule("race", "Moon elf", dex_adjustment=2, con_adjustment=-2, effects=bonus)
    job = make_rule("class", "Stargazer", kind="prestige", last_level=10, hit_die=4, advances="arcane")
    feat = make_rule("feat", "Quiet step", effects=bonus)
    spell = make_rule("spell", "Moonbeam", levels={"wizard": 1}, effects=bonus)
    item = make_rule("item", "Moon charm", kind="wondrous", effects=bonus)
    for rule in (race, job, feat, spell, item):
        add_rule(build, rule)
    build.race, build.levels[-1].character_class = race.key, job.key
    build.levels[0].feats[0] = FeatPick(feat.key)
    picks = build.spells["wizard"]
    picks.known.append(spell.key)
    picks.prepared[-1] = replace(picks.prepared[-1], spell=spell.key)
    worn = next(gear for gear in data.loadout.items if gear.slot not in (None, "main-hand", "off-hand"))
    worn.type, worn.name, worn.rule, worn.slot = item.key, item.name, item.text, "slotless"


def _imported(browser: Browser, book: Rulebook, data: CharacterData) -> str:
    return browser.upload("/characters/import/", "file", render(book, data, "json").encode()).location


def _pairs(browser: Browser, book: Rulebook) -> Iterator[tuple[str, str]]:
    for seed in range(SHEETS):
        data = generate(book, wizard.request(seed))
        plain = _imported(browser, book, data)
        _make_personal(data)
        yield plain, _imported(browser, book, data)


def measure(folder: Path, report: Report) -> None:
    with running(Server(folder)) as server:
        browser = Browser(server.port)
        browser.get("/")
        plain, personal = zip(*_pairs(browser, current_rulebook()), strict=True)
        for name, count in (("reloaded", 1), ("not seen lately", SHEETS)):
            works = (wizard.viewing(browser, *sheets[:count]) for sheets in (plain, personal))
            without, with_them = time_in_turn(200, *works)
            report.growth(f"Personal rules against none: {name}", without, with_them, 1.3)
