"""Small characters written inline, for tests that compare a sheet with the SRD."""

from characters.rules.book.words import ABILITIES
from characters.rules.build import Build, CharacterData, FeatPick, Level, PlayState, Prepared, SpellPicks
from characters.rules.compute import compute_sheet
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Gear, Loadout


def item(type_key, slot=None, **fields):
    return {"type_key": type_key, "slot": slot, **fields}


def armor(type_key, **fields):
    return item(type_key, "chestpiece", **fields)


def main(type_key, **fields):
    return item(type_key, "main-hand", **fields)


def off(type_key, **fields):
    return item(type_key, "off-hand", **fields)


def character(
    book, classes="fighter 1", *gear, race="human", alignment="", feats=(), choices=None, skills=None,
    weight=None, play=None, known=(), prepared=(), **scores,
):  # fmt: skip
    """`classes` reads "fighter 1/ranger 2". Scores are final and default to 10.

    Feats, picks and skill points go on the last level. `weight` pads the load to that many pounds.
    """
    levels = []
    for part in classes.split("/"):
        key, count = part.split()
        levels += [Level(key, book.classes[key].hit_die) for _ in range(int(count))]
    levels[-1].feats = [FeatPick(*feat.split(":")) for feat in feats]
    levels[-1].choices = choices or {}
    levels[-1].skill_points = skills or {}
    row = book.races[race]
    build = Build(
        name="Tester",
        gender="female",
        race=race,
        alignment=alignment,
        levels=levels,
        base_scores={each: scores.get(each, 10) - row.adjustment(each) for each in ABILITIES},
    )
    if known or prepared:
        entries = [Prepared(key, tuple(rest)) for key, *rest in (each.split("+") for each in prepared)]
        build.spells = {levels[-1].character_class: SpellPicks(list(known), entries)}
    items = [new_gear(book.catalogue, **{"size": row.size, **each}) for each in gear]
    data = CharacterData(build, Loadout(items), play or PlayState())
    if weight is not None:
        missing = weight - compute_sheet(book, data).load.weight_lb
        items.append(Gear(type="custom", name="Ballast", weight_lb=missing))
    return data


def sheet_of(book, *args, **kwargs):
    return compute_sheet(book, character(book, *args, **kwargs))


def attack(sheet, name="", mode=""):
    return next(each for each in sheet.attacks if name.lower() in each.item.lower() and each.mode == mode)


def armor_classes(sheet):
    return sheet.ac.total, sheet.touch_ac.total, sheet.flat_footed_ac.total


def saves(sheet):
    return sheet.fort.total, sheet.ref.total, sheet.will.total


def messages(sheet, *codes):
    return [problem.message for problem in sheet.problems if problem.code in codes]
