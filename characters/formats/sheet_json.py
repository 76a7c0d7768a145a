"""The `sheet` of a character file: every computed number, for programs that read the file."""

from dataclasses import fields
from typing import Any

from characters.formats.build_json import Json
from characters.rules.sheet import (
    Attack,
    Casting,
    CompanionAttack,
    CompanionBlock,
    Power,
    Sheet,
    SkillLine,
    SpecialUse,
    Stat,
)
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear
from inventory.goods.pricing import price_cp, repair_cp, value_cp
from inventory.goods.qualities import max_hp, weight_lb

STATS = (
    "hp",
    "initiative",
    "speed",
    "run",
    "ac",
    "touch_ac",
    "flat_footed_ac",
    "fort",
    "ref",
    "will",
    "grapple",
)
# The engine keeps an enhancement to natural armor apart, since a touch attack ignores it.
SRD_TYPES = {"natural": "natural-armor", "natural-enhancement": "enhancement"}
_COMPANION_FIELDS: dict[type, list[str]] = {
    record: [field.name for field in fields(record)] for record in (CompanionBlock, CompanionAttack)
}


def tidy(value: float) -> float:
    """4.0 becomes 4, and 1.7999999999999998 becomes 1.8."""
    if value == int(value):
        return int(value)
    rounded = round(value, 4)
    return int(rounded) if rounded == int(rounded) else rounded


def _stat(stat: Stat) -> Json:
    parts = []
    for part in stat.parts:
        written = {
            "source": part.source,
            "origin": part.origin,
            "type": SRD_TYPES.get(part.type, part.type),
            "value": part.value,
            "applies": part.applies,
        }
        if part.reason:
            written["reason"] = part.reason
        parts.append(written)
    notes = list(map(str, stat.notes)) if stat.notes else []
    return {"total": None if stat.absent else stat.total, "parts": parts, "notes": notes}


def _skills(lines: dict[str, SkillLine]) -> Json:
    """Most share their Stat with others, so each is written once."""
    skills: Json = {}
    alike: dict[tuple[int, float], Json] = {}
    for key, line in lines.items():
        if (written := alike.get(at := (id(line.stat), line.ranks))) is None:
            written = alike[at] = _stat(line.stat)
            written["ranks"] = tidy(line.ranks)
        skills[key] = written.copy()
    return skills


def _attack(attack: Attack) -> Json:
    written = {
        "item": attack.item,
        "index": attack.index,
        "wielded": attack.wielded,
        "ranged": attack.ranged,
        "attack": _stat(attack.attack),
        "bonuses": list(attack.bonuses),
        "damage": attack.damage,
        "damage_bonus": _stat(attack.damage_bonus),
        "extra_damage": list(attack.extra_damage),
        "damage_type": attack.damage_type,
        "threat": attack.threat,
        "multiplier": attack.multiplier,
        "range_ft": attack.range_ft,
    }
    if attack.riders:
        written["on_hit"] = list(attack.riders)
    if attack.mode:
        written["mode"] = attack.mode
    if attack.natural:
        written |= {"natural": attack.natural, "group": attack.group}
    return written


def _casting(casting: Casting) -> Json:
    return {
        "class": casting.character_class.key,
        "caster_level": casting.caster_level.total,
        "spell_failure": casting.spell_failure,
        "slots": list(casting.slots),
        "extra_slots": list(casting.extra_slots),
        "save_dcs": list(casting.save_dcs),
        "blocked": casting.blocked or None,
    }


def _special(power: Power, use: SpecialUse) -> Json:
    return {
        "kind": use.row.kind,
        "nature": power.kind,
        "description": power.summary,
        "dc": _stat(power.dc) if power.dc else None,
        "caster_level": use.caster_level if use.spell_like else None,
        "recharges_in": use.waits,
    }


def _power(power: Power) -> Json:
    return {
        "key": power.key,
        "title": power.title,
        "origin": power.origin,
        "uses": power.uses.total if power.uses else None,
        "period": power.period if power.uses else None,
        "dc": power.dc.total if power.dc else None,
        "inactive": power.inactive or None,
        **({"special": _special(power, power.special)} if power.special else {}),
    }


def _record(value: Any) -> Any:
    """A companion, field by field."""
    if isinstance(value, Stat):
        return _stat(value)
    if isinstance(value, list):
        return [_record(each) for each in value]
    if isinstance(value, dict):
        return {key: _record(each) for key, each in value.items()}
    if names := _COMPANION_FIELDS.get(type(value)):
        return {name: _record(getattr(value, name)) for name in names}
    return value


def _item(gear: Gear, catalogue: Catalogue) -> Json:
    price, as_new = price_cp(gear, catalogue), gear.hp is None and gear.charges is None
    return {
        "name": gear.name,
        "price_cp": price,
        "value_cp": price if as_new else value_cp(gear, catalogue),
        "repair_cp": 0 if as_new else repair_cp(gear, catalogue),
        "weight_lb": tidy(weight_lb(gear, catalogue)),
        "max_hp": max_hp(gear, catalogue),
        "broken": gear.broken,
    }


def sheet_to_json(sheet: Sheet, items: list[Gear], catalogue: Catalogue) -> Json:
    return {
        "level": sheet.level,
        "hit_dice": sheet.hit_dice,
        "effective_level": sheet.effective_level,
        "challenge_rating": sheet.challenge_rating,
        "type": sheet.creature_type,
        "subtypes": list(sheet.race.nature.subtypes),
        "space_ft": tidy(sheet.space_ft),
        "reach_ft": sheet.reach_ft,
        "xp": sheet.xp,
        "base_attack": sheet.base_attack.total,
        "size": sheet.size,
        "scores": {ability: _stat(score) for ability, score in sheet.scores.items()},
        "ability_checks": {ability: _stat(check) for ability, check in sheet.checks.items()},
        **{name: _stat(getattr(sheet, name)) for name in STATS},
        "current_hp": sheet.health.current,
        "states": list(sheet.states),
        "forbidden": dict(sheet.forbidden),
        "suspended": dict(sheet.suspended),
        "total_defense": sheet.total_defense.total,
        "check_penalty": sheet.check_penalty.total,
        "spell_failure": sheet.spell_failure.total,
        "attacks": [_attack(attack) for attack in sorted(sheet.attacks, key=lambda each: bool(each.mode))],
        "skills": _skills(sheet.skills),
        "feats": [
            {"feat": feat.key, "choice": feat.choice}
            for feat in sheet.feats
            if not feat.inactive
            for _ in range(feat.times)
        ],
        "features": [feature.name for feature in sheet.features if not feature.lost],
        "feature_details": [_power(feature) for feature in sheet.features],
        "languages": list(sheet.languages),
        "senses": list(sheet.senses),
        "immunities": list(sheet.immunities),
        "resistances": list(sheet.resistances),
        "damage_reduction": list(sheet.damage_reduction),
        "movement": list(sheet.movement),
        "speeds": {each.mode: _stat(each.speed) for each in sheet.modes},
        "casting": [_casting(casting) for casting in sheet.casting],
        "companions": [_record(companion) for companion in sheet.companions],
        "load": {
            "weight_lb": tidy(sheet.load.weight_lb),
            "category": sheet.load.category,
            "limits": list(sheet.load.limits),
        },
        "items": [_item(gear, catalogue) for gear in items],
        "problems": [{"code": problem.code, "message": problem.message} for problem in sheet.problems],
    }
