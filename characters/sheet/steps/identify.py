"""Finding out what an unidentified item in the character's own pack is."""

from dataclasses import replace

from characters.rules.book.tables import Spell
from characters.rules.build import CharacterData
from characters.rules.numbers.combat_actions import body_of
from characters.rules.numbers.odds import TaskLine, task_lines
from characters.rules.playing import buff_sets, identifying
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import D20
from characters.sheet.steps.attempt import Attempt, Question, Step
from characters.sheet.steps.spells import NOW_IDENTIFY, check_can_cast, do_spell, unhindered
from inventory.goods.owned import Owned
from inventory.goods.phrases import listed, uncapitalized
from inventory.goods.unidentified import true_item
from inventory.services.identifying import reveal
from inventory.services.pack import Pack
from inventory.web.request_values import number


def _identify(attempt: Attempt) -> str:
    pack, play = attempt.pack, attempt.sheet.play
    assert pack
    item = pack.item(number(attempt.sent.get("key")))
    if not item.secret:
        raise PlayRefused(f"{item.name} is already identified.")
    pack.check_in_reach(item)
    attempt.check_can_act()
    kind = pack.type_of(true_item(item)).kind
    spells = identifying.spells_for(attempt.book, kind)
    if ready := next((spell for spell in spells if identifying.is_ready(play, spell)), None):
        return _by_spell(attempt, pack, item, ready)
    lines = _task_lines(attempt, kind)
    ways: dict[str, tuple[str, Spell | TaskLine]] = {
        f"check-{line.task.skill}": (
            f"{attempt.book.skills[line.task.skill].name} {line.stat.total:+d}",
            line,
        )
        for line in lines
        if not _has_missed(attempt, pack, item, line)
    }
    ways |= {
        f"cast-{spell.key}": (f"Cast {uncapitalized(spell.name)}", spell)
        for spell in spells
        if buff_sets.source_of(attempt.sheet, spell.key)
    }
    if not ways:
        raise PlayRefused(_no_way(attempt, item, kind, spells, missed=bool(lines)))
    # It asks even about one way, since each spends a spell or a try.
    way = next((way for name, (_, way) in ways.items() if name in attempt.sent), None)
    if way is None:
        raise Question(f"Identify {item.name} how?", {name: words for name, (words, _) in ways.items()})
    if isinstance(way, Spell):
        return _by_casting(attempt, pack, item, way)
    return _by_check(attempt, pack, item, way, kind)


def _learn(pack: Pack, item: Owned) -> str:
    pack.final = True
    return reveal(pack, item)


def _no_way(attempt: Attempt, item: Owned, kind: str, spells: list[Spell], *, missed: bool) -> str:
    ways = [uncapitalized(spell.name) for spell in spells]
    skills = (attempt.book.skills[task.skill].name for task in identifying.tasks_for(attempt.book, kind))
    ways += [] if missed else [f"a rank in {name}" for name in skills]
    retry = "until tomorrow" if kind in identifying.TRIED_DAILY else "again"
    return (
        f"{attempt.character.name} cannot try the check {retry}. " * missed
        + f"Identifying {item.name} takes {listed([*ways, 'the game master'], 'or')}."
    )


def _by_spell(attempt: Attempt, pack: Pack, item: Owned, spell: Spell) -> str:
    identifying.use(attempt.sheet.play, spell)
    return f"{spell.name}: {_learn(pack, item)}"


def _by_casting(attempt: Attempt, pack: Pack, item: Owned, spell: Spell) -> str:
    source = buff_sets.source_of(attempt.sheet, spell.key)
    assert source
    check_can_cast(attempt, source[0].character_class.key)
    cast = buff_sets.spend(attempt.book, unhindered(attempt.sheet), *source)
    said = [
        f"Cast {uncapitalized(spell.name)}.",
        *(each for each in do_spell(attempt, cast) if each != NOW_IDENTIFY),
    ]
    if identifying.is_ready(attempt.sheet.play, spell):
        identifying.use(attempt.sheet.play, spell)
        said.append(_learn(pack, item))
    return " ".join(said)


def _task_lines(attempt: Attempt, kind: str) -> list[TaskLine]:
    """The checks that this character is trained for."""
    sheet, tasks = attempt.sheet, identifying.tasks_for(attempt.book, kind)
    if not tasks:
        return []
    modifiers = body_of(attempt.book, CharacterData(sheet.build, attempt.loadout, sheet.play)).modifiers
    skills = (sheet.skills[task.skill] for task in tasks if task.skill in sheet.skills)
    lines = (line for skill in skills for line in task_lines(modifiers, skill))
    return [line for line in lines if line.task in tasks and line.allowed]


def _has_missed(attempt: Attempt, pack: Pack, item: Owned, line: TaskLine) -> bool:
    assert item.secret
    for_good = str(pack.inventory.pk) in item.secret.baffled
    return for_good or identifying.tried_today(attempt.sheet.play, line.task, item.secret.mark)


def _by_check(attempt: Attempt, pack: Pack, item: Owned, line: TaskLine, kind: str) -> str:
    """The DC goes unsaid, since a scroll's would tell its spell's level."""
    assert item.secret
    task, name = line.task, attempt.book.skills[line.task.skill].name
    total, rolled = attempt.roller.roll(name, D20, line.stat.total)
    attempt.dice.append(f"{name}: {rolled}.")
    if total >= (task.dc or 0) + (true_item(item).spell_level if task.plus else 0):
        return _learn(pack, item)
    if kind in identifying.TRIED_DAILY:
        identifying.note_try(attempt.sheet.play, task, item.secret.mark)
        return f"{item.name} keeps its secret. Try again tomorrow."
    mark, baffled = item.secret.mark, str(pack.inventory.pk)
    for each in pack.items:  # a stack that was split gives no second try
        if each.secret and each.secret.mark == mark:
            each.secret = replace(each.secret, baffled=(*each.secret.baffled, baffled))
    return f"{item.name} keeps its secret, and this check allows no retry."


STEPS = (Step("identify", _identify, "pack", uses_pack=True),)
