"""How a character finds out what an item is: with a spell that was cast, or with a skill.

What was cast and tried is counted in `uses_spent`, so a rest clears it and an undo takes it back.
"""

from characters.rules.book.action_tables import SkillTask
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Spell
from characters.rules.build import PlayState
from characters.rules.playing import clock

# The skill tasks that tell what each kind of item is.
TASKS = {
    "potion": ("spellcraft-identify-potion",),
    "scroll": ("spellcraft-decipher-scroll", "use-magic-device-decipher-scroll"),
}
TRIED_DAILY = ("scroll",)  # a miss on any other is final


@per_rulebook
def _identifying_spells(book: Rulebook) -> list[Spell]:
    return [spell for spell in book.spells.values() if spell.identifies]


def spells_for(book: Rulebook, kind: str) -> list[Spell]:
    """Those that work on this kind of item, the ones that are not used up by it first."""
    spells = (each for each in _identifying_spells(book) if each.identifies != "scrolls" or kind == "scroll")
    return sorted(spells, key=lambda spell: (spell.identifies != "scrolls", spell.identifies == "one"))


def tasks_for(book: Rulebook, kind: str) -> list[SkillTask]:
    tasks = (book.skill_tasks.get(key) for key in TASKS.get(kind, ()))
    return [task for task in tasks if task and task.dc is not None and not task.retired]


def note_casting(play: PlayState, spell: Spell, caster_level: int) -> None:
    _count(play, _key("cast", spell), caster_level if spell.identifies == "each-level" else 1)


def is_ready(play: PlayState, spell: Spell) -> bool:
    """Whether a casting of it can tell of one more item."""
    if spell.lasts == "timed" and clock.SPELL + spell.key not in play.timers:
        return False
    cast, used = (play.uses_spent.get(_key(what, spell), 0) for what in ("cast", "used"))
    return cast > used


def use(play: PlayState, spell: Spell) -> None:
    if spell.identifies != "scrolls":
        _count(play, _key("used", spell))


def overdrawn(play: PlayState) -> bool:
    """Whether more was identified than was cast for, as when a casting is undone after it has told."""
    spent, used = play.uses_spent, "identify:used:"
    return any(
        count > spent.get(key.replace(used, "identify:cast:"), 0)
        for key, count in spent.items()
        if key.startswith(used)
    )


def tried_today(play: PlayState, task: SkillTask, mark: str) -> bool:
    return _try_key(task, mark) in play.uses_spent


def note_try(play: PlayState, task: SkillTask, mark: str) -> None:
    _count(play, _try_key(task, mark))


def _try_key(task: SkillTask, mark: str) -> str:
    return f"tried:{mark[:6]}:{task.skill}"[:80]


def _key(what: str, spell: Spell) -> str:
    return f"identify:{what}:{spell.key}"[:80]


def _count(play: PlayState, key: str, more: int = 1) -> None:
    play.uses_spent[key] = play.uses_spent.get(key, 0) + more
