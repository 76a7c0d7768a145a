"""Turns a personal rule into the values that the Rulebook holds."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from characters.rules.book import tables
from characters.rules.book.progressions import base_attack, base_save
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.spell_numbers import SpellCondition, SpellRoll
from characters.rules.book.spell_wording import worded
from characters.rules.book.words import ABILITIES, MAX_LEVEL, SAVES
from inventory.goods.personal import columns_for

Values = dict[str, Any]

# What a rule has where it says nothing: the same as a new row of its table.
DEFAULTS: dict[str, Values] = {
    "feat": {},
    "spell": {"school": "universal", "casting_time": "1 standard action"},
    "item": {"kind": "gear"},
    "race": {
        "size": "medium", "speed": 30, **{f"{ability}_adjustment": 0 for ability in ABILITIES},
        "bonus_feats": 0, "bonus_skill_points": 0, "favored_class": "", "any_bonus_language": False,
        "adult_age": 15, "age_dice_quick": "1d4", "age_dice_trained": "1d6", "age_dice_studied": "2d6",
        "male_height_in": 58, "female_height_in": 53, "height_dice": "2d10",
        "male_weight_lb": 120, "female_weight_lb": 85, "weight_dice": "2d4",
    },
    "class": {
        "kind": "base", "last_level": MAX_LEVEL, "hit_die": 8, "skill_points": 2,
        "attack_progression": "average", **{f"{save}_progression": "poor" for save in SAVES},
        "gold_dice": "4d4", "gold_multiplier": 10, "age_group": "trained", "single_path": False,
        "casting": "", "magic": "", "casting_ability": "", "half_caster_level": False, "spell_list": "",
    },
}  # fmt: skip
CHILDREN = {
    "effects": tables.Effect,
    "prerequisites": tables.Prerequisite,
    "features": tables.ClassFeature,
    "rolls": SpellRoll,
}


def children(values: Values, name: str) -> tuple[Any, ...]:
    return tuple(CHILDREN[name](**columns_for(CHILDREN[name], each)) for each in values.get(name, ()))


def _columns(row_type: Any, values: Values) -> Values:
    rows = {name: children(values, name) for name in CHILDREN}
    return columns_for(row_type, DEFAULTS[values["table"]] | values | rows)


def feat_row(values: Values) -> tables.Feat:
    return tables.Feat(**_columns(tables.Feat, values))


def race_row(values: Values) -> tables.Race:
    return tables.Race(**_columns(tables.Race, values))


def class_row(site: Rulebook, values: Values) -> tables.CharacterClass:
    """As in the table, a class that names one lender takes both its slots and its list from that one."""
    values = DEFAULTS["class"] | values
    row = tables.CharacterClass(**_columns(tables.CharacterClass, values))
    lender = site.classes.get(values.get("spell_slots") or row.spell_list)
    listing = site.classes.get(row.spell_list) or lender
    levels = tuple(
        tables.ClassLevel(
            level=level,
            base_attack=base_attack(values["attack_progression"], level),
            **{save: base_save(values[f"{save}_progression"], level) for save in SAVES},
            slots=lender.at(level).slots if lender else (),
            known=lender.at(level).known if lender else (),
        )
        for level in range(1, row.last_level + 1)
    )
    row = replace(
        row,
        levels=levels,
        features=tuple(sorted(row.features, key=lambda gained: gained.level)),
        spell_list=listing.spell_list if listing else row.key,
        borrowed_lists=listing.borrowed_lists if listing else (),
    )
    if not lender:
        return row
    return replace(
        row,
        casting=row.casting or lender.casting,
        magic=row.magic or lender.magic,
        casting_ability=row.casting_ability or lender.casting_ability,
        half_caster_level=row.half_caster_level or lender.half_caster_level,
    )


def spell_row(classes: Mapping[str, tables.CharacterClass], values: Values) -> tables.Spell:
    """One with effects switches them on for its caster: nobody else's rules have the switch."""
    row = tables.Spell(**_columns(tables.Spell, values))
    levels = {classes[key].spell_list: level for key, level in row.levels.items() if key in classes}
    for each in classes.values():
        for lender in each.borrowed_lists:
            if lender in levels:
                levels.setdefault(each.spell_list, levels[lender])
    row = replace(row, levels=levels, lasts="timed" if row.time_per_level else "")
    if values.get("effects"):
        row = replace(row, affects="self", conditions=(SpellCondition(condition=row.key),))
    return worded(row)


def switch_row(spell: Values) -> tables.Condition:
    """What holds a spell's effects, under the spell's own key."""
    return tables.Condition(**_columns(tables.Condition, spell), kind="buff")
