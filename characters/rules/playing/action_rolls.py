"""Rolls one of a combat action's numbers, or a skill's task."""

from typing import NamedTuple

from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.numbers import movement
from characters.rules.numbers.actions import why_forbidden
from characters.rules.numbers.combat_actions import NumberLine, action_view, body_of
from characters.rules.numbers.odds import task_lines
from characters.rules.numbers.skills import skill_lines
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20, Roller
from characters.rules.sheet import Stat
from inventory.goods.dice import Dice, parse_dice


class Rolled(NamedTuple):
    text: str
    forbidden: str  # why the character could not have made the roll
    stat: Stat  # what was added to it


def _d20(bonus: int, aim: str, roller: Roller) -> str:
    return roller.roll("Roll", D20, bonus)[1] + (f", {aim}" if aim else "")


def _damage(line: NumberLine, roller: Roller) -> str:
    once = parse_dice(line.dice)
    dice = Dice(once.count * line.times, once.sides)
    total, text = roller.roll("Damage", dice, (once.plus + line.stat.total) * line.times)
    text += ", which counts as 1" if total < 1 else ""
    for extra in line.extra_damage:
        written, _, kind = extra.partition(" ")
        try:
            text += f", plus {roller.throw(extra, parse_dice(written))} {kind}"
        except ValueError:
            text += f", plus {extra}"
    return text


def roll_at_hand(book: Rulebook, data: CharacterData, what: str, roller: Roller) -> Rolled:
    """`what` is the key of a NumberLine or a TaskLine."""
    kind, key, *_ = *what.split(":"), ""
    if kind == "action" and key in book.actions:
        view = action_view(book, data, book.actions[key])
        if line := next((each for each in view.lines if each.key == what and each.dice), None):
            total = line.stat.total
            result = _d20(total, line.aim, roller) if line.dice == "d20" else _damage(line, roller)
            forbidden = "" if line.row.defends else view.forbidden or line.barred
            return Rolled(f"{view.action.name}, {line.label}: {result}.", forbidden, line.stat)
    if kind == "task":
        body = body_of(book, data)
        if skill := skill_lines(body, movement.speed(body).total).get(key):
            for task in task_lines(body.modifiers, skill):
                if task.key == what:
                    result = _d20(task.stat.total, task.difficulty, roller)
                    text = f"{skill.skill.name}, {task.task.name}: {result}."
                    forbidden = why_forbidden(body, "act") or ("" if task.allowed else task.needs)
                    return Rolled(text, forbidden, task.stat)
    raise PlayRefused("That is no longer on the sheet.")
