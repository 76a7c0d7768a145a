"""What the generator's tests share."""

from benchmarks.shopping import paid_cp
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.rules.compute import compute_sheet

RACES = ("dwarf", "elf", "gnome", "half-elf", "half-orc", "halfling", "human")
CLASSES = (
    "barbarian", "bard", "cleric", "druid", "fighter", "monk",
    "paladin", "ranger", "rogue", "sorcerer", "wizard",
)  # fmt: skip


def make(book, character_class=None, level=None, seed=1, **more):
    return generate(book, Request(character_class=character_class, level=level, seed=seed, **more))


def several(book, character_class, level, seeds=8, **more):
    """Pairs of a character and its sheet."""
    made = (make(book, character_class, level, seed, **more) for seed in range(seeds))
    return [(data, compute_sheet(book, data)) for data in made]


def faults(book, data, but=()):
    return [problem.message for problem in compute_sheet(book, data).problems if problem.code not in but]


def wealth_cp(book, data):
    return sum(paid_cp(book, data)) + data.loadout.purse.total_cp


def types_of(data):
    return {gear.type for gear in data.loadout.items}


def picks_of(data, group):
    return [key for level in data.build.levels for key in level.choices.get(group, ())]


def feats_of(data):
    return [pick for level in data.build.levels for pick in level.feats]
