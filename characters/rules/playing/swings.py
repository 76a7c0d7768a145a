"""One attack roll with its damage. The foe's AC is not known here, so every outcome is rolled."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from characters.rules.playing.roller import D20, Roller, plus
from characters.rules.playing.ticks import ticked, total_with
from characters.rules.sheet import Attack
from inventory.goods.dice import Dice, parse_dice


@dataclass(slots=True)
class Swing:
    die: int
    total: int
    text: str
    damage: Counter[str] = field(default_factory=Counter)  # on a hit, by kind; "" is the weapon's own
    confirm_die: int = 0  # 0 if it did not threaten
    confirm_total: int = 0
    critical: Counter[str] = field(default_factory=Counter)  # what a confirmed critical adds
    attack: Attack | None = None  # the line that it was made with


def _weapon_damage(label: str, dice: Dice, bonus: int, roller: Roller, into: Counter[str]) -> str:
    """A hit deals at least 1, whatever the penalties."""
    bonus += dice.plus
    thrown = roller.throw(label, dice) if dice.count else None
    rolled = bonus + (thrown.total if thrown else 0)
    into[""] += max(rolled, 1)
    return (f"{thrown}{plus(bonus)}" if thrown else str(bonus)) + (" (at least 1)" if rolled < 1 else "")


def _extra_damage(label: str, extra: str, times: int, roller: Roller, into: Counter[str]) -> str:
    """`extra` is dice and their kind, such as "1d6 fire", or else only words, such as "poison"."""
    written, _, kind = extra.partition(" ")
    try:
        dice = parse_dice(written)
    except ValueError:
        return extra
    dice = replace(dice, count=dice.count * times, plus=dice.plus * times)
    thrown = roller.throw(f"{label} {kind or 'extra'}", dice) if dice.count else None
    into[kind] += dice.plus + (thrown.total if thrown else 0)
    return f"{f'{thrown}{plus(dice.plus)}' if thrown else dice.plus} {kind}".strip()


def swing(attack: Attack, number: int, ticks: Collection[str], roller: Roller, label: str) -> Swing:
    """`number` indexes the attack's bonuses. `label` names the swing's throws."""
    bonus = attack.bonuses[number] + total_with(attack.attack, ticks) - attack.attack.total
    if attack.automatic:
        made = Swing(0, 0, "hits without a roll", attack=attack)
    else:
        total, text = roller.roll(label, D20, bonus)
        made = Swing(total - bonus, total, text + " (touch)" * attack.touch, attack=attack)
    if made.die == 1:
        made.text += ": a natural 1 misses."
        return made
    made.text += ", a natural 20" * (made.die == 20)
    extras = [*attack.extra_damage, *(note.dice for note in ticked(attack.damage_bonus, ticks) if note.dice)]
    dice = parse_dice(attack.dice) if attack.dice else None
    added = total_with(attack.damage_bonus, ticks)
    terms = [_weapon_damage(f"{label} damage", dice, added, roller, made.damage)] if dice else []
    terms += [_extra_damage(label, extra, 1, roller, made.damage) for extra in extras]
    made.text += f". Damage {' + '.join(terms)} = {made.damage.total()}." if terms else "."
    made.text += f" On a hit: {', '.join(attack.riders)}." if attack.riders else ""
    if dice and made.die >= attack.threat:
        _threaten(made, attack, bonus, replace(dice, plus=dice.plus + added), roller, label)
    return made


def _threaten(made: Swing, attack: Attack, bonus: int, damage: Dice, roller: Roller, label: str) -> None:
    """The weapon's dice and bonuses are rolled again for each multiple. Extra dice are not."""
    made.confirm_total, text = roller.roll(f"{label} confirmation", D20, bonus)
    made.confirm_die = made.confirm_total - bonus
    if made.confirm_die == 1:
        made.text += f" A threat, but {text} is a natural 1."
        return
    more = attack.multiplier - 1
    terms = [_weapon_damage(f"{label} critical", damage, 0, roller, made.critical) for _ in range(more)]
    for extra in attack.critical_damage:
        terms.append(_extra_damage(f"{label} critical", extra, max(more, 1), roller, made.critical))
    outcome = "That always hits, so" if made.confirm_die == 20 else "If that hits,"
    made.text += (
        f" A threat: {text}. {outcome} a ×{attack.multiplier} critical adds "
        f"{' + '.join(terms) or 'nothing'}, for {made.damage.total() + made.critical.total()} in all."
    )
