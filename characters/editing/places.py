"""Where each problem is put right, as an address below the sheet's."""

import re

from characters.rules.build import Build
from characters.rules.options import pick_options
from characters.rules.replay import standing_after
from characters.rules.rulebook import Rulebook
from characters.rules.sheet import Problem

KNOWN, PREPARED, SCORES, GEAR = "edit/spells/", "edit/prepare/", "edit/scores/", "#gear"
AT_LEVEL = re.compile(r"Level (\d+): ")


def level_place(number: int) -> str:
    return f"edit/level/{number}/"


def _level_that_offered(book: Rulebook, build: Build, group: str) -> int:
    """The latest level that added to the group's open picks."""
    number, left = len(build.levels), standing_after(book, build).open_picks().get(group, 0)
    while number > 1 and standing_after(book, build, number - 1).open_picks().get(group, 0) >= left:
        number -= 1
    return number


def _pick_place(book: Rulebook, build: Build, problem: Problem) -> str:
    for key, row in book.groups.items():
        if problem.code == "unspent" and problem.message.startswith(f"{row.name}: "):
            return level_place(_level_that_offered(book, build, key))
    if problem.code == "choice":
        for number, level in reversed(list(enumerate(build.levels, 1))):
            for group in level.choices.keys() & book.groups.keys():
                names = pick_options(book, group)
                if any(problem.message.startswith(f"{names.get(key)} ") for key in level.choices[group]):
                    return level_place(number)
    return ""


def _spell_place(book: Rulebook, build: Build, problem: Problem) -> str:
    message = problem.message
    if problem.code == "spell-slots" or "prepare" in message or "no feat" in message:
        return PREPARED
    for key, picks in build.spells.items():
        for spell in {entry.spell for entry in picks.prepared}.difference(picks.known):
            named = message.startswith(f"{book.spells[spell].name} is") if spell in book.spells else False
            if key in build.class_levels() and (named or f"“{spell}”" in message):
                return PREPARED
    return KNOWN


def place_of(book: Rulebook, build: Build, problem: Problem) -> str:
    code, message = problem.code, problem.message
    if found := AT_LEVEL.match(message):
        if code == "class" and " cannot be taken" not in message:
            return "edit/details/"
        return level_place(int(found[1]))
    if code == "casting-ability":
        return SCORES
    if place := _pick_place(book, build, problem):
        return place
    subject = message.partition(":")[0]
    if code in ("spell", "spell-slots", "unspent") or subject.lower().endswith("spells"):
        return _spell_place(book, build, problem)
    return "#switches" if subject in ("Switches", "Wild shape") else GEAR
