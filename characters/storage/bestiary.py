"""Loads the bestiary. An older row has words and totals, and a newer one causes; each is given the other."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from characters import models
from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import DEFAULT_TYPE, MODES, Creature, CreatureType, NaturalAttack
from characters.rules.book.progressions import base_save
from characters.rules.book.rulebook import Effects
from characters.rules.book.tables import CharacterClass
from characters.rules.book.words import MAX_HIT_DICE, SAVES, modifier
from inventory.ruletables.cache import read_children, read_rows


def _speeds(row: Creature) -> dict[str, Any]:
    if row.other_speeds:
        written = notation.speeds(row.other_speeds)
        feet = {mode: getattr(row, mode) or written.get(mode, (0, ""))[0] for mode in MODES}
        return feet | {"maneuverability": row.maneuverability or written.get("fly", (0, ""))[1]}
    remarks = {"fly": f" ({row.maneuverability})"} if row.maneuverability else {}
    modes = (f"{mode} {feet} ft.{remarks.get(mode, '')}" for mode in MODES if (feet := getattr(row, mode)))
    return {"other_speeds": ", ".join(modes)}


def _totals(row: Creature, racial: CharacterClass | None) -> dict[str, Any]:
    """A companion keeps these, and a row that gives its saves thereby says which are good."""
    dice, level = row.hit_dice, racial.at(row.hit_dice) if racial else None
    average = dice * ((racial.hit_die if racial else 8) + 1) // (2 * row.die_fraction)
    derived = {
        "hp": max(dice, average + dice * modifier(row.constitution or 10)),
        "base_attack": level.base_attack if level else 0,
    }
    good = []
    for save in SAVES:
        chosen = base_save("good" if save in row.good_saves else "poor", dice)
        derived[f"base_{save}"] = getattr(level, save) if level and not row.good_saves else chosen
        given = getattr(row, f"base_{save}")
        if (derived[f"base_{save}"] if given is None else given) >= base_save("good", dice):
            good.append(save)
    missing = {name: value for name, value in derived.items() if getattr(row, name) is None}
    gives_saves = any(f"base_{save}" not in missing for save in SAVES)
    return missing | ({"good_saves": tuple(good or ["none"])} if gives_saves and not row.good_saves else {})


def load_creatures(
    effects: Effects, types: Mapping[str, CreatureType], classes: Mapping[str, CharacterClass]
) -> dict[str, Creature]:
    (attacks,) = read_children(models.NaturalAttack, NaturalAttack, "creature")
    creatures = read_rows(models.Creature, Creature, attacks=attacks, effects=effects)
    for key, row in creatures.items():
        kind = row.creature_type or DEFAULT_TYPE
        racial = classes.get(types[kind].racial_class) if kind in types else None
        dice = min(row.hit_dice, MAX_HIT_DICE)
        creatures[key] = replace(
            row, creature_type=kind, hit_dice=dice, **_speeds(row), **_totals(row, racial)
        )
    return creatures
