"""What a character needs on the die, for a skill's tasks and for an action's rolls."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from characters.rules.book.action_tables import ActionNumber, SkillTask, difficulty, sum_in_words
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.effects.modifiers import Modifiers, Row
from characters.rules.effects.stacking import stack
from characters.rules.sheet import SkillLine, Stat


@dataclass(slots=True)
class TaskLine:
    key: str  # names it for a roll
    task: SkillTask
    stat: Stat
    difficulty: str
    needs: str
    allowed: bool


@per_rulebook
def skill_tasks(book: Rulebook, key: str) -> list[SkillTask]:
    """The easiest first, then those without a DC."""
    skill = book.skills[key]
    tasks = (
        task
        for task in book.skill_tasks.values()
        if not task.retired and (task.skill == key or (task.family and task.family == skill.family))
    )
    return sorted(tasks, key=lambda task: (task.dc is None, task.dc or 0, task.plus, task.name))


def needs_on_die(row: ActionNumber | SkillTask, bonus: int, *, naturals: bool = False) -> str:
    """`naturals`: a 1 always fails and a 20 always succeeds, as on attacks and saves but not on checks."""
    if row.dc is None:
        return ""
    die = row.dc - bonus
    if naturals and not row.plus:
        die = max(2, min(die, 20))
    if die > 20:
        return "out of reach"
    return f"needs {sum_in_words(die, row.plus)}" if die > 1 or row.plus else "cannot fail"


def with_special_bonuses(modifiers: Modifiers, stat: Stat, check_key: str, own: Iterable[Row] = ()) -> Stat:
    """A source whose bonus is now in the total no longer stands beside it as a note."""
    extra = modifiers.stat([], f"special-check:{check_key}", own=list(own))
    counted = [part.source for part in extra.parts]
    notes = [note for note in stat.notes if not any(note.endswith(f"({name})") for name in counted)]
    return stack([*map(replace, stat.parts), *extra.parts], notes + extra.notes)


def task_lines(modifiers: Modifiers, line: SkillLine) -> list[TaskLine]:
    lines = []
    for task in skill_tasks(modifiers.book, line.skill.key):
        stat = with_special_bonuses(modifiers, line.stat, task.check_key)
        hindrance = line.barred or ("" if line.usable or task.untrained else "takes a rank")
        needs = hindrance or needs_on_die(task, stat.total)
        key = f"task:{line.skill.key}:{task.key}"
        lines.append(TaskLine(key, task, stat, difficulty(task), needs, allowed=not hindrance))
    return lines
