"""Character files for tests: the least that can be read, and one that uses every field."""

import json

from characters.formats.character_file import read_character, write_character
from characters.rules.compute import compute_sheet


def minimal(**changes):
    return {
        "format": "rpgsite-character",
        "version": 1,
        "name": "Brunna",
        "gender": "female",
        "race": "dwarf",
        "base_scores": {"str": 14, "dex": 10, "con": 13, "int": 10, "wis": 16, "cha": 12},
        "levels": [{"class": "cleric", "hit_die": 8}],
    } | changes


def everything():
    first = {
        "class": "wizard",
        "hit_die": 4,
        "skill_points": {"concentration": 4, "tumble": 3},
        "feats": [
            {"feat": "silent-spell", "choice": None, "slot": "level"},
            {"feat": "owl-eyes", "choice": "night", "slot": "race"},
        ],
        "choices": {"familiar": ["bat"], "languages": ["elven", "draconic"]},
    }
    later = [{"class": "wizard", "hit_die": 3}, {"class": "wizard", "hit_die": 2}]
    spells = {
        "known": ["light", "magic-missile", "owl-call"],
        "prepared": ["light", "magic-missile", "magic-missile"],
        "metamagic": [{"index": 2, "feats": ["silent-spell"]}],
    }
    items = [
        {"type": "dagger", "name": "Sting", "inside": 1, "hp": 1,
         "notes": "Found\nin a <well>", "size": "small"},
        {"type": "backpack", "name": "Backpack", "generated": True},
        {"type": "longsword", "name": "Blade", "slot": "main-hand", "two_handed": True, "enhancement": 1,
         "masterwork": True, "material": "cold-iron", "abilities": ["flaming"]},
        {"type": "quarterstaff", "name": "Staff", "other_end":
            {"masterwork": True, "enhancement": 2, "material": None, "abilities": ["frost"]}},
        {"type": "longbow-composite", "name": "Bow", "strength_rating": 2},
        {"type": "arrows", "name": "Arrows", "quantity": 12},
        {"type": "wand", "name": "Twig", "spell": "magic-missile", "caster_level": 5, "charges": 12},
        {"type": "scroll", "name": "Owl scroll", "spell": "owl-call", "spell_level": 2, "caster_level": 3,
         "component_cost_cp": 500},
        {"type": "custom-weapon", "name": "Ladle", "attack": 3, "damage": "1d4", "price_cp": 70,
         "weight_lb": 1.5, "max_hp": 7, "hp": 0},
        {"type": "custom-helmet", "name": "Pot", "slot": "helmet", "defense": 2},
        {"type": "owl-cloak", "name": "Owl cloak", "slot": "shoulders", "hp": 25},
    ]  # fmt: skip
    play = {
        "damage": 3,
        "temporary_hp": 2,
        "nonlethal": 1,
        "xp": 6500,
        "active": {"shaken": 0},
        "ability_damage": {"str": 2},
        "modifiers": [{"name": "High ground", "target": "attack", "type": "untyped", "value": 1}],
        "uses_spent": {"rage": 1},
        "prepared_cast": {"wizard": [1]},
        "slots_spent": {"sorcerer": [1, 0]},
        "shape": "",
    }
    return minimal(
        seed=7,
        name="Zoë",
        race="human",
        alignment="cg",
        appearance={"age": 24, "height_in": 64, "weight_lb": 135, "eyes": "Gray", "hair": "Auburn"},
        base_scores={"str": 14, "dex": 10, "con": 13, "int": 16, "wis": 10, "cha": 12},
        description="Tall hat.",
        notes="Owes 雪 5 gp.\nAnd a favor.",
        plan="blaster",
        levels=[first, *later, {"class": "barbarian", "hit_die": 9, "ability_increase": "int"}],
        spells={"wizard": spells},
        budget_cp=12000,
        purse={"pp": 1, "gp": 58, "sp": 3, "cp": 9},
        coins_weigh=False,
        items=items,
        play=play,
    )


def read(book, file):
    return read_character(book, json.dumps(file).encode())


def written(book, data):
    """As a program that reads the file sees it."""
    return json.loads(json.dumps(write_character(book, data, compute_sheet(book, data)), allow_nan=False))


def holds(whole, part):
    """Whether `whole` has all that `part` has, and perhaps more fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part
