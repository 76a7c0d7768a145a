"""Shorthand for characters in the middle of a fight."""

from characters.rules.build import FeatPick, PlayState
from characters.rules.compute import compute_sheet
from characters.tests.builds import attack, character


def on(*keys, **play):
    """A switch with a number is written "barkskin 6"."""
    active = {key: int(amount or 0) for key, _, amount in (each.partition(" ") for each in keys)}
    return PlayState(active=active, **play)


def power(sheet, key):
    return next(each for each in (*sheet.features, *sheet.feats) if each.key == key)


def swings(sheet, name, mode=""):
    return attack(sheet, name, mode).bonuses


def speeds(sheet):
    return sheet.speed.total, *sheet.movement


def monk_with_stunning_fist(book, level, **details):
    data = character(book, f"monk {level}", **details)
    data.build.levels[0].feats = [FeatPick("stunning-fist", slot="class")]
    return compute_sheet(book, data)
