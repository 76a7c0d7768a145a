"""The race, the classes, and the feats and features."""

import re
from collections import Counter
from collections.abc import Callable, Mapping

from characters.formats import wording
from characters.formats.foundry.writer import Json, Writer
from characters.rules.book.tables import CharacterClass
from characters.rules.book.words import SAVES
from characters.rules.levels.makeup import hit_dice_of
from characters.rules.sheet import Power, Sheet

Progressions = Mapping[str, Callable[[int], int]]
ATTACK: Progressions = {
    "low": lambda level: level // 2,
    "med": lambda level: level * 3 // 4,
    "high": lambda level: level,
}
SAVE: Progressions = {"low": lambda level: level // 3, "high": lambda level: 2 + level // 2}
_FEATURE_TYPES = {"race": "racial", "class": "classFeat", "choice": "classFeat"}


def class_tag(row: CharacterClass) -> str:
    """What D35E's formulas and spellbooks call a class."""
    return re.sub(r"[^a-z0-9]", "", row.key.lower())


def creature_type(key: str) -> str:
    return re.sub(r"-(.)", lambda found: found[1].upper(), key)


def own_hit_dice(sheet: Sheet) -> int:
    """A familiar's sheet counts its master's, which D35E cannot."""
    return sum(level for _, level in sheet.classes)


def add_race(writer: Writer) -> None:
    sheet = writer.sheet
    fields = {
        "creatureType": creature_type(sheet.creature_type),
        "subTypes": [[subtype] for subtype in sheet.race.nature.subtypes],
        "la": sheet.effective_level - own_hit_dice(sheet),
    }
    item = writer.add_item("race", sheet.race.name, fields, sheet.race.summary)
    writer.own(item, "race", sheet.race.name, sheet.race.plain_name)


def _progression(writer: Writer, row: CharacterClass, level: int, column: str) -> str:
    """The one of D35E's that is nearest now, and of those the nearest at the class's last level."""
    choices = SAVE if column in SAVES else ATTACK
    now, last = writer.body.standing.class_shares(column)[row.key], row.levels[-1]
    return min(
        choices,
        key=lambda name: (
            abs(choices[name](level) - now),
            abs(choices[name](last.level) - getattr(last, column)),
        ),
    )


def add_classes(writer: Writer) -> dict[str, Json]:
    """The fields of each class's item, by its key."""
    body, added = writer.body, {}
    rolled: Counter[str] = Counter()
    for taken, die in zip(body.build.levels, hit_dice_of(body.book, body.race, body.build), strict=True):
        rolled[taken.character_class] += die
    for row, level in writer.sheet.classes:
        fields = {
            "classType": row.kind if row.kind in ("racial", "prestige") else "base",
            "customTag": class_tag(row),
            "levels": level,
            "maxLevel": max(level, len(row.levels)),
            "hd": body.race.nature.die_of(row.key, row.hit_die),
            "hp": rolled[row.key],
            "bab": _progression(writer, row, level, "base_attack"),
            "savingThrows": {save: {"value": _progression(writer, row, level, save)} for save in SAVES},
            "skillsPerLevel": row.skill_points,
            "creatureType": creature_type(writer.sheet.creature_type),
            "automaticFeatures": False,
        }
        item = writer.add_item("class", row.name, fields, row.summary)
        writer.own(item, "class", row.name)
        added[row.key] = item["system"]
    return added


def _add_power(writer: Writer, power: Power, feat_type: str) -> None:
    fields: Json = {"featType": feat_type}
    if power.uses:
        most = power.uses.total
        per = power.period if power.period in ("day", "week") else "charges"
        fields["uses"] = {"value": power.uses_left, "max": most, "maxFormula": str(most), "per": per}
    name = wording.power_line(power) + (f" ({power.kind.title()})" if power.kind else "")
    item = writer.add_item(
        "feat", name, fields, power.summary, power.inactive and f"Not now: {power.inactive}"
    )
    writer.own(item, power.origin, f"{power.name} ({power.choice_name})" if power.choice_name else power.name)


def add_powers(writer: Writer) -> None:
    for power in writer.sheet.feats:
        _add_power(writer, power, "feat")
    for power in writer.sheet.features:
        _add_power(writer, power, _FEATURE_TYPES.get(power.origin, "misc"))
