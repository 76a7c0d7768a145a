"""Rolls a number from the sheet, and shows the dice and the sum."""

from random import Random

from characters.rules.book.words import ABILITY_NAMES
from characters.rules.playing.play import PlayRefused
from characters.rules.sheet import Attack, Sheet
from inventory.goods.dice import parse_dice

CHECKS = {
    "fort": "Fortitude",
    "ref": "Reflex",
    "will": "Will",
    "initiative": "Initiative",
    "grapple": "Grapple",
}


def _plus(bonus: int) -> str:
    return f" {'−' if bonus < 0 else '+'} {abs(bonus)}" if bonus else ""


def _d20(bonus: int, rng: Random) -> tuple[int, str]:
    die = rng.randint(1, 20)
    return die, f"d20 ({die}){_plus(bonus)} = {die + bonus}"


def _damage(attack: Attack, rng: Random) -> str:
    if not attack.dice:
        return ""
    rolled, bonus = parse_dice(attack.dice).roll(rng), attack.damage_bonus.total
    text = f"; damage {attack.dice} ({rolled}){_plus(bonus)} = {max(1, rolled + bonus)}"
    for extra in attack.extra_damage:
        dice, _, kind = extra.partition(" ")
        try:
            text += f", plus {dice} ({parse_dice(dice).roll(rng)}) {kind}"
        except ValueError:
            text += f", plus {extra}"
    return text


def _attack(attack: Attack, rng: Random) -> list[str]:
    """Every swing of the full attack; a single attack is the first."""
    lines = []
    for bonus in attack.bonuses:
        die, text = _d20(bonus, rng)
        if die == 1:
            lines.append(f"{text}: a natural 1 misses.")
            continue
        if die >= attack.threat:
            text += f", a threat (confirm: {_d20(bonus, rng)[1]}, ×{attack.multiplier})"
        lines.append(f"{text}{_damage(attack, rng)}.")
    return [f"{attack.item}:", *lines] if len(lines) > 1 else [f"{attack.item}: {lines[0]}"]


def attack_key(attack: Attack) -> str:
    """Names an attack on any later sheet, wherever its line has moved to."""
    return f"attack:{attack.mode}:{attack.item}"


def roll(sheet: Sheet, what: str, rng: Random) -> list[str]:
    """`what` is a key of CHECKS, `skill:KEY`, `ability:KEY` or an `attack_key`."""
    kind, _, key = what.partition(":")
    if what in CHECKS:
        return [f"{CHECKS[what]}: {_d20(getattr(sheet, what).total, rng)[1]}."]
    if kind == "skill" and key in sheet.skills:
        return [f"{sheet.skills[key].skill.name}: {_d20(sheet.skills[key].stat.total, rng)[1]}."]
    if kind == "ability" and key in sheet.scores:
        return [f"{ABILITY_NAMES[key]} check: {_d20(sheet.checks[key].total, rng)[1]}."]
    for attack in sheet.attacks:
        if attack_key(attack) == what and attack.bonuses:
            return _attack(attack, rng)
    raise PlayRefused("That is no longer on the sheet.")
