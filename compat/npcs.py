"""Wrappers for released names of `characters.npcs`."""

import re
from collections.abc import Iterable

from characters.generator.request import WEALTH_TABLES, Request
from characters.npcs.drawing import Brief, draw_group
from characters.npcs.forms import Group, GroupForm
from characters.npcs.sentence import read_briefs
from characters.rules.book.rulebook import Rulebook

WORD = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+|[^\s0-9,.;:/&()'_-]+")
NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
COUNTS = {word: str(at) for at, word in enumerate(NUMBERS.split(), 1)} | {"dozen": "12", "twenty": "20"}
FILLER = frozenset({"a", "an", "and", "any", "at", "characters", "character", "each", "npc", "npcs"})
FILLER |= {"of", "or", "with", "from", "between", "random"}
GENDER_WORDS = {"men": "male", "man": "male", "women": "female", "woman": "female"}

RANGE = r"(\d+)(?: (?:to |through |and |or )?(\d+))?"
LEVELS = (
    re.compile(r"\b(\d+) (?:(?:st|nd|rd|th) (?:to |or )?(\d+) )?(?:st|nd|rd|th) levels?\b"),
    re.compile(rf"\b(?:levels?|lvl) {RANGE}\b"),
)
MARKS = {"class": ";", "race": ":", "gender": ":"}
CLASS_AND_LEVEL = re.compile(rf"^([^;]*(?:; \D*?)?; )({RANGE}[^;:\d]*)$")  # "cleric 14"
PLURAL = re.compile(r"(?:s|men)\b")
WEALTH = re.compile(rf"\b({'|'.join(WEALTH_TABLES)}) wealth\b|\b((?:[\d,]+ (?:gp|sp|cp)\b ?)+)")


def read_sentence(book: Rulebook, sentence: str) -> Brief:
    brief, *others = read_briefs(book, sentence)
    if others:
        raise ValueError("Give one count and one range of levels, or read the groups with read_briefs.")
    return brief


def draw_cast(book: Rulebook, brief: Brief, seed: int, rerolled: Iterable[int] = ()) -> list[Request]:
    return [each for each in draw_group(book, [brief], seed, rerolled) if isinstance(each, Request)]


class Cast(Group):
    def __init__(self, book: Rulebook, brief: Brief, seed: int, rerolled: tuple[int, ...] = ()) -> None:
        super().__init__(book, (brief,), seed, rerolled)

    @property
    def brief(self) -> Brief:
        return self.briefs[0]


class CastForm(GroupForm):
    def cast(self) -> Cast | None:
        group = self.group()
        return Cast(group.book, group.briefs[0], group.seed, group.rerolled) if group else None
