"""Characters with a prestige class, for tests that care at which level each choice was made."""

from characters.rules.build import FeatPick
from characters.rules.compute import compute_sheet
from characters.tests.builds import character


def career(book, classes, *gear, feats="", points=None, first=None, picks=None, **details):
    """Feats, skill points and the `first` picks go on the last level before a prestige class.

    `picks` has a level's choices by the character level, as "group:key group:key".
    """
    data = character(book, classes, *gear, **details)
    levels = data.build.levels
    before = [level for level in levels if book.classes[level.character_class].kind != "prestige"][-1]
    before.feats = [FeatPick(*feat.split(":")) for feat in feats.split()]
    before.skill_points, before.choices = points or {}, first or {}
    for number, written in (picks or {}).items():
        for group, key in (pick.split(":") for pick in written.split()):
            levels[number - 1].choices.setdefault(group, []).append(key)
    return data


def career_sheet(book, *args, **kwargs):
    return compute_sheet(book, career(book, *args, **kwargs))


def each_level(start, group, keys):
    """One pick at each level from `start` on."""
    return {number: f"{group}:{key}" for number, key in enumerate(keys.split(), start)}
