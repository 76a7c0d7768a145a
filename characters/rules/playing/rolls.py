"""Rolls a number from the sheet, and shows the dice and the sum."""

from characters.rules.book.words import ABILITY_NAMES
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20, Roller
from characters.rules.sheet import Attack, Sheet
from inventory.goods.dice import parse_dice

CHECKS = {
    "fort": "Fortitude",
    "ref": "Reflex",
    "will": "Will",
    "initiative": "Initiative",
    "grapple": "Grapple",
}


def _d20(label: str, bonus: int, roller: Roller) -> tuple[int, str]:
    total, text = roller.roll(label, D20, bonus)
    return total - bonus, text


def _damage(attack: Attack, roller: Roller) -> str:
    if not attack.dice:
        return ""
    text = f"; damage {roller.roll('Damage', parse_dice(attack.dice), attack.damage_bonus.total)[1]}"
    for extra in attack.extra_damage:
        dice, _, kind = extra.partition(" ")
        try:
            text += f", plus {roller.throw(extra, parse_dice(dice))} {kind}"
        except ValueError:
            text += f", plus {extra}"
    return text


def _attack(attack: Attack, roller: Roller) -> list[str]:
    """Every swing of the full attack; a single attack is the first."""
    lines = []
    for bonus in attack.bonuses:
        die, text = _d20("Attack", bonus, roller)
        if die == 1:
            lines.append(f"{text}: a natural 1 misses.")
            continue
        if die >= attack.threat:
            text += f", a threat (confirm: {_d20('Confirm', bonus, roller)[1]}, ×{attack.multiplier})"
        lines.append(f"{text}{_damage(attack, roller)}.")
    return [f"{attack.item}:", *lines] if len(lines) > 1 else [f"{attack.item}: {lines[0]}"]


def attack_key(attack: Attack) -> str:
    """Names an attack on any later sheet, wherever its line has moved to."""
    return f"attack:{attack.mode}:{attack.item}"


def roll_number(sheet: Sheet, what: str, roller: Roller) -> list[str]:
    """`what` is a key of CHECKS, `skill:KEY`, `ability:KEY` or an `attack_key`."""
    kind, _, key = what.partition(":")
    if what in CHECKS:
        return [f"{CHECKS[what]}: {_d20('Roll', getattr(sheet, what).total, roller)[1]}."]
    if kind == "skill" and key in sheet.skills:
        return [f"{sheet.skills[key].skill.name}: {_d20('Roll', sheet.skills[key].stat.total, roller)[1]}."]
    if kind == "ability" and key in sheet.scores:
        return [f"{ABILITY_NAMES[key]} check: {_d20('Roll', sheet.checks[key].total, roller)[1]}."]
    for attack in sheet.attacks:
        if attack_key(attack) == what and attack.bonuses:
            return _attack(attack, roller)
    raise PlayRefused("That is no longer on the sheet.")
