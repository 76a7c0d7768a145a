"""Says in words how a sheet's numbers changed: "AC 16 → 17."."""

from characters.formats.wording import to_hit
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.sheet import Attack, Sheet
from inventory.services.keepers import Difference

MOST_NAMED = 5  # a message has to fit on a phone


def full_attack(attack: Attack) -> str:
    return f"{to_hit(attack)}, {attack.damage}"


def _numbers(sheet: Sheet) -> dict[str, str]:
    """In the order that a player cares about them."""
    numbers = {"AC": str(sheet.ac.total)}
    numbers |= {ABILITY_NAMES[ability]: str(score.total) for ability, score in sheet.scores.items()}
    numbers |= {
        "Hit points": str(sheet.hp.total),
        "Total defense": str(sheet.total_defense.total),
        "Speed": f"{sheet.speed.total} ft",
        "Load": sheet.load.category,
        "Fortitude": f"{sheet.fort.total:+d}",
        "Reflex": f"{sheet.ref.total:+d}",
        "Will": f"{sheet.will.total:+d}",
        "Initiative": f"{sheet.initiative.total:+d}",
    }
    numbers |= {f"{each.mode.capitalize()} speed": f"{each.speed.total} ft" for each in sheet.modes}
    for casting in sheet.casting:
        name = casting.character_class.name
        numbers[f"{name} spells a day"] = str(sum(casting.slots) + sum(casting.extra_slots))
        numbers[f"{name} spell failure"] = f"{casting.spell_failure}%"
    for attack in sheet.attacks:
        if attack.wielded and attack.index is not None:
            numbers.setdefault(attack.item, full_attack(attack))
    return numbers


def _is_down(sheet: Sheet) -> bool:
    return "unconscious" in sheet.states or "dead" in sheet.states


def changes_between(before: Sheet, after: Sheet) -> list[str]:
    """None for one who falls or comes round, where they would bury the news."""
    if _is_down(before) != _is_down(after):
        return []
    old = _numbers(before)
    changed = [
        f"{name} {old[name]} → {new}." for name, new in _numbers(after).items() if old.get(name, new) != new
    ]
    return changed[:MOST_NAMED]


def _all_numbers(sheet: Sheet) -> dict[str, str]:
    numbers = _numbers(sheet) | {
        "Touch AC": str(sheet.touch_ac.total),
        "Flat-footed AC": str(sheet.flat_footed_ac.total),
        "Check penalty": str(sheet.check_penalty.total),
    }
    wielded = {attack.item for attack in sheet.attacks if attack.wielded and attack.index is not None}
    return {f"Attack with {name}" if name in wielded else name: text for name, text in numbers.items()}


def differences_between(before: Sheet, after: Sheet) -> list[Difference]:
    """All of them, with the attacks that come and go."""
    old, new = _all_numbers(before), _all_numbers(after)
    # The check penalty alone stands for the many skills that follow it.
    if before.check_penalty.total == after.check_penalty.total:
        for numbers, sheet in ((old, before), (new, after)):
            numbers |= {line.skill.name: f"{line.stat.total:+d}" for line in sheet.skills.values()}
    rows = [Difference(name, old.get(name, ""), new.get(name, "")) for name in new | old]
    return [row for row in rows if row.before != row.after]
