"""Where each problem is put right, as an address below the sheet's."""

from characters.rules.book.rulebook import Rulebook
from characters.rules.build import Build
from characters.rules.levels.replay import standing_after
from characters.rules.sheet import Problem

PLACES = {
    "details": "edit/details/",
    "templates": "edit/templates/",
    "scores": "edit/scores/",
    "known": "edit/spells/",
    "prepared": "edit/prepare/",
    "switches": "#switches",
    "gear": "#gear",
    "personal": "personal/",
}


def level_place(number: int) -> str:
    return f"edit/level/{number}/"


def _level_that_offered(book: Rulebook, build: Build, group: str) -> int:
    """The latest level that added to the group's open picks."""
    number, left = len(build.levels), standing_after(book, build).open_picks().get(group, 0)
    while number > 1 and standing_after(book, build, number - 1).open_picks().get(group, 0) >= left:
        number -= 1
    return number


def place_of(book: Rulebook, build: Build, problem: Problem) -> str:
    if problem.about == "level":
        return level_place(problem.level)
    if problem.about != "pick":
        return PLACES[problem.about]
    if problem.code == "unspent":
        return level_place(_level_that_offered(book, build, problem.group))
    return level_place(max(at for at, level in enumerate(build.levels, 1) if problem.group in level.choices))
