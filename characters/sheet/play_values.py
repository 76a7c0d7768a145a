"""A play state as single values, each under a path such as ("uses_spent", "rage").

A step's changes are found by comparing them, so a new step, or a new field of the state, needs no undo code.
"""

from typing import Any

from characters.formats.build_json import Json, play_from_json, play_to_json
from characters.rules.build import CharacterData, PlayState
from characters.rules.levels.spell_rules import SPELL_LEVELS

Path = tuple[Any, ...]
Values = dict[Path, Any]

# Steps add to these and take from them. Any other value is simply set.
COUNTED = {"damage", "nonlethal", "temporary_hp", "xp", "uses_spent", "slots_spent"}


def prepared_at(data: CharacterData, class_key: str, index: int) -> str:
    """Part of a cast spell's path, since its index means another spell once the list is edited."""
    picks = data.build.spells.get(class_key)
    found = picks.prepared[index : index + 1] if picks else []
    return " ".join(name for each in found for name in (each.spell, *each.metamagic))


def values_of(data: CharacterData) -> Values:
    values: Values = {}
    for field, held in play_to_json(data.play).items():
        if field == "modifiers":
            for modifier in held:
                values.setdefault((field, modifier["target"], modifier["name"]), []).append(modifier)
        elif field == "prepared_cast":
            for key, cast in held.items():
                values |= {(field, key, index, prepared_at(data, key, index)): True for index in cast}
        elif field == "slots_spent":
            for key, spent in held.items():
                values |= {(field, key, level): count for level, count in enumerate(spent) if count}
        elif isinstance(held, dict):
            values |= {(field, key): value for key, value in held.items()}
        else:
            values[field,] = held
    return values


def play_of(values: Values) -> PlayState:
    """A value of None is left out."""
    play: Json = {}
    for (field, *keys), value in values.items():
        if value is None or (keys and field in COUNTED and not value):
            continue
        if field == "modifiers":
            play.setdefault(field, []).extend(value)
        elif field == "prepared_cast":
            cast = play.setdefault(field, {})
            cast[keys[0]] = sorted([*cast.get(keys[0], ()), keys[1]])
        elif field == "slots_spent":
            play.setdefault(field, {}).setdefault(keys[0], [0] * len(SPELL_LEVELS))[keys[1]] = value
        elif keys:
            play.setdefault(field, {})[keys[0]] = value
        else:
            play[field] = value
    return play_from_json(play)


def differences(before: Values, after: Values) -> list[tuple[Path, Any, Any]]:
    """Each path whose value differs, with both values. None stands for a missing one."""
    pairs = ((path, before.get(path), after.get(path)) for path in before | after)
    return [(path, old, new) for path, old, new in pairs if old != new]
