"""Reads the two data files, and pairs each printed number with the one on a sheet.

`totals.jsonl` has one stat block a line, misprints and all. An attack is named by its weapon's key or its
own name, with how it is made ("claw with-weapon"), and holds the full attack's bonuses and then the damage.
"""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from characters.generator.monsters import make_monster
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Stat
from inventory.goods.lookup import folded

FOLDER = Path(__file__).parent
STATS = (
    "hp",
    "initiative",
    "ac",
    "touch_ac",
    "flat_footed_ac",
    "base_attack",
    "grapple",
    "fort",
    "ref",
    "will",
)


@dataclass(frozen=True)
class Number:
    creature: str
    name: str  # "hp", "attack:bite", "damage:bite" or "skill:hide"
    printed: str
    computed: str
    stat: Stat | None = None

    @property
    def agrees(self):
        return self.printed == self.computed

    def __str__(self):
        return f"{self.creature} | {self.name} | {self.printed} | {self.computed}"


def printed_blocks():
    blocks = map(json.loads, (FOLDER / "totals.jsonl").read_text(encoding="utf-8").splitlines())
    return {block["key"]: block for block in blocks}


def listed_differences():
    """Each as `Number` words it, with its reason."""
    lines = (FOLDER / "differences.txt").read_text(encoding="utf-8").splitlines()
    return [line.rpartition(" | ")[::2] for line in lines if line and not line.startswith("#")]


def without_open_choices(book):
    """A dragon's table counts no feats or skills. Its spells are slow to choose, and change no total."""
    creatures = {
        key: replace(row, open_choices=False, feats=(), casts_as=()) if row.open_choices else row
        for key, row in book.creatures.items()
    }
    return replace(book, creatures=creatures)


def attack_lines(data, sheet):
    lines = {}
    for line in sheet.attacks:
        gear = None if line.index is None else data.loadout.items[line.index]
        off_hand = "off-hand" if gear and gear.slot == "off-hand" and not line.mode else ""
        words = (gear.type if gear else folded(line.item), off_hand, line.mode)
        lines.setdefault(" ".join(filter(None, words)), line)
    return lines


def _attack_numbers(key, name, printed, line):
    bonuses, _, damage = printed.partition(" ")
    if bonuses != "-":
        computed = "/".join(f"{bonus:+}" for bonus in line.bonuses) if line else "none"
        yield Number(key, f"attack:{name}", bonuses, computed, line and line.attack)
    if damage:
        yield Number(
            key, f"damage:{name}", damage, line.damage if line else "none", line and line.damage_bonus
        )


def compare(book, block):
    """The monster's sheet, and a Number for each total of its block."""
    key = block["key"]
    data = make_monster(book, key, seed=1)
    sheet = compute_sheet(book, data)
    totals = [(name, block[name], getattr(sheet, name)) for name in STATS if name in block]
    totals += [(f"skill:{name}", n, sheet.skills[name].stat) for name, n in block.get("skills", {}).items()]
    numbers = [Number(key, name, str(printed), str(stat.total), stat) for name, printed, stat in totals]
    lines = attack_lines(data, sheet)
    for name, printed in block.get("attacks", {}).items():
        numbers += _attack_numbers(key, name, printed, lines.get(name))
    return sheet, numbers
