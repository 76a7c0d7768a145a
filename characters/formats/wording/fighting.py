"""Defenses and attacks."""

from characters.formats.wording.basics import NOTHING, bonuses, notes, parts
from characters.rules.sheet import (
    Attack,
    Sheet,
)


def grapple(sheet: Sheet) -> str:
    return NOTHING if "no-grapple" in sheet.flags else f"{sheet.grapple.total:+}"


def armor_class(sheet: Sheet) -> str:
    shares = parts(sheet.ac)
    total = f"{sheet.ac.total} ({shares})" if shares else str(sheet.ac.total)
    line = f"{total}, touch {sheet.touch_ac.total}, flat-footed {sheet.flat_footed_ac.total}"
    return "; ".join([line, *notes(sheet.ac)])


def saves(sheet: Sheet) -> str:
    stats = {"Fort": sheet.fort, "Ref": sheet.ref, "Will": sheet.will}
    shared = [note for note in notes(sheet.fort) if all(note in notes(stat) for stat in stats.values())]
    totals = []
    for label, stat in stats.items():
        own = "; ".join(note for note in notes(stat) if note not in shared)
        totals.append(f"{label} {stat.total:+}{f' ({own})' if own else ''}")
    return "; ".join([", ".join(totals), *shared])


def armor_burden(sheet: Sheet) -> str:
    return f"check penalty {sheet.check_penalty.total}, spell failure {sheet.spell_failure.total}%"


def protections(sheet: Sheet) -> list[str]:
    immunities = [each.lower() for each in sheet.immunities]
    return [
        *(f"Immunity to {each}" for each in ([", ".join(immunities)] if len(immunities) > 3 else immunities)),
        *(each if "resistance" in each else f"Resistance to {each.lower()}" for each in sheet.resistances),
        *(f"Damage reduction {reduction}" for reduction in sheet.damage_reduction),
        *(f"Vulnerability to {each}" for each in sheet.protections.vulnerabilities),
    ]


def to_hit(attack: Attack) -> str:
    """Its full attack, such as "+9/+4", or "+6 ×5" for five heads."""
    if attack.automatic:
        return "always hits"
    many = len(attack.bonuses) > (2 if attack.natural else 4) and len(set(attack.bonuses)) == 1
    return f"{attack.bonuses[0]:+} ×{len(attack.bonuses)}" if many else bonuses(attack.bonuses)


def attack_name(attack: Attack) -> str:
    return f"{attack.item} ({attack.mode.replace('-', ' ')})" if attack.mode else attack.item


def attack_cells(attack: Attack) -> list[str]:
    """Weapon, attack, damage, critical, range and type."""
    return [
        attack_name(attack),
        to_hit(attack) + " touch" * attack.touch,
        " plus ".join([attack.damage, *attack.extra_damage, *attack.riders]),
        attack.critical,
        f"{attack.range_ft} ft." if attack.range_ft else "",
        attack.damage_type,
    ]


def attack_notes(sheet: Sheet) -> list[tuple[str, str]]:
    """The situational bonuses on attacks and damage, each once, as labelled lines."""
    lines = []
    for label, field in (("To hit", "attack"), ("To damage", "damage_bonus")):
        # With their sources, since one may hold for only some of the weapons.
        found = dict.fromkeys(note for attack in sheet.attacks for note in getattr(attack, field).notes)
        if found:
            lines.append((label, "; ".join(found)))
    if limits := [f"{attack_name(attack)}: {attack.limit}" for attack in sheet.attacks if attack.limit]:
        lines.append(("Fewer shots", "; ".join(limits)))
    return lines
