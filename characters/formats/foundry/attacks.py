"""One attack item for each line of the sheet's attacks."""

import math
import re

from characters.formats import wording
from characters.formats.foundry.text import note
from characters.formats.foundry.words import ENERGIES, ability_in, damage_type
from characters.formats.foundry.writer import Json, Writer, counted, shared
from characters.rules.book import sizes
from characters.rules.sheet import Attack, Part, Stat

_ANY, _MELEE, _RANGED = ("attack", "attack"), ("attack", "mattack"), ("attack", "rattack")
_DAMAGE = ("damage", "wdamage")
_ENERGY_DICE = re.compile(rf"(\d+(?:d\d+)?(?:[+-]\d+)?) ({'|'.join(ENERGIES)})")
_DICE = re.compile(r"\d+d\d+")


def _passing(stat: Stat) -> list[Part]:
    """What conditions give, so that switching one off in Foundry changes the rolls."""
    return [
        part for part in counted(stat) if part.origin == "condition" and not part.source.endswith(" size")
    ]


def _send_conditions(writer: Writer) -> None:
    rolled = [attack for attack in writer.sheet.attacks if not attack.automatic]
    on_all = shared([_passing(attack.attack) for attack in rolled])
    writer.send(_ANY, on_all)
    for target, ranged in ((_MELEE, False), (_RANGED, True)):
        parts = shared([_passing(attack.attack) for attack in rolled if attack.ranged == ranged])
        writer.send(target, (part for part in parts if part not in on_all))
    writer.send(_DAMAGE, shared([_passing(attack.damage_bonus) for attack in rolled if attack.dice]))
    sums = {"general": writer.sent(_ANY), "melee": writer.sent(_MELEE), "ranged": writer.sent(_RANGED)}
    writer.put("attributes.attack", sums)
    writer.put("attributes.damage.weapon", writer.sent(_DAMAGE))


def _enhancement(writer: Writer, attack: Attack) -> int:
    if attack.index is not None and writer.body.loadout.items[attack.index].secret:
        return 0
    parts = (part for part in counted(attack.damage_bonus) if part.origin == "item")
    return max([0, *(part.value for part in parts if part.type == "enhancement")])


def _strength(writer: Writer, attack: Attack) -> tuple[str, float, int]:
    """The ability that adds to damage, its multiplier, and what that gives. A bow's share is fixed."""
    ability, part = ability_in(attack.damage_bonus)
    if part and (not attack.ranged or attack.natural or attack.mode == "thrown"):
        modifier = writer.modifier(ability)
        times = 1.5 if part.source.endswith("1½") else 0.5 if part.source.endswith("½") else 1
        if part.value == min(modifier, 0) + math.floor(max(modifier, 0) * times):
            return ability, times, part.value
    return "", 1, 0


def _damage(attack: Attack, bonus: int) -> tuple[list[list[str]], list[str]]:
    """The parts to roll, and the extras that can only be told."""
    if not attack.dice:
        return [], attack.extra_damage
    # On a critical hit D35E multiplies the first dice, but not a number.
    formula = attack.dice if _DICE.fullmatch(attack.dice) else f"{attack.dice} * @critMult"
    if bonus:
        formula += f" {'+' if bonus > 0 else '-'} {abs(bonus)} * @critMult"
    parts, told = [[formula, damage_type(attack.damage_type), ""]], []
    for extra in attack.extra_damage:
        if found := _ENERGY_DICE.fullmatch(extra):
            parts.append([found[1], found[2].title(), ""])
        else:
            told.append(extra)
    return parts, told


def _later_attacks(attack: Attack, base_attack: int) -> Json:
    steps = [bonus - attack.attack.total for bonus in attack.bonuses[1:]]
    if not attack.natural and steps and steps == [-step for step in range(5, base_attack, 5)]:
        return {"autoScaleOption": "always"}
    later = [[str(step), f"Attack {number}"] for number, step in enumerate(steps, 2)]
    return {"autoScaleOption": "never", "attackParts": later}


def _add_attack(writer: Writer, attack: Attack, base_attack: int) -> None:
    sheet, magic = writer.sheet, _enhancement(writer, attack)
    aim = ability_in(attack.attack)[0]
    native = sheet.base_attack.total + sizes.ATTACK_AND_AC[sheet.size] + magic
    native += (writer.modifier(aim) if aim else 0) + writer.sent(_ANY)
    native += writer.sent(_RANGED if attack.ranged else _MELEE)
    force, times, from_force = _strength(writer, attack)
    from_changes = 0 if attack.automatic else writer.sent(_DAMAGE)
    parts, told = _damage(attack, attack.damage_bonus.total - from_force - magic - from_changes)
    on_critical = [f"{extra} on a critical hit" for extra in attack.critical_damage]
    fields = {
        "actionType": "other" if attack.automatic else "rwak" if attack.ranged else "mwak",
        "attackType": "natural" if attack.natural else "weapon",
        "activation": {"cost": 1, "type": "attack"},
        "ability": {
            "attack": aim,
            "damage": force,
            "damageMult": times,
            "critRange": attack.threat,
            "critMult": attack.multiplier,
            "vsTouchAc": attack.touch,
        },
        "enh": magic,
        # Masterwork, a missing proficiency and a secondary attack's penalty are all in `attackBonus`.
        "masterwork": False,
        "proficient": True,
        "primaryAttack": True,
        "attackBonus": "" if attack.automatic else str(attack.attack.total - native or ""),
        "damage": {"parts": parts},
        "nonLethal": "nonlethal" in attack.damage_type,
        "range": {"value": attack.range_ft, "units": "ft"} if attack.range_ft else {},
        "attackNotes": "\n".join(map(note, attack.attack.notes)),
        "effectNotes": "\n".join(
            map(note, [*told, *on_critical, *attack.riders, *attack.damage_bonus.notes])
        ),
        **_later_attacks(attack, base_attack),
    }
    writer.add_item("attack", wording.attack_name(attack), fields, attack.limit)


def add_attacks(writer: Writer, base_attack: int) -> None:
    _send_conditions(writer)
    for attack in writer.sheet.attacks:
        _add_attack(writer, attack, base_attack)
