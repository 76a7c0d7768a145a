from collections.abc import Mapping

from characters.reference.entry import Entry, Filter, Section, facts, links
from characters.rules.book.action_tables import difficulty
from characters.rules.book.describe import describe_effects
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Skill
from characters.rules.book.words import ABILITY_NAMES
from characters.rules.effects.gather import SYNERGY_RANKS
from characters.rules.numbers.odds import skill_tasks

_ARMOR = {0: "", 1: "Applies", 2: "Applies twice"}


def _entry(book: Rulebook, skill: Skill) -> Entry:
    classes = (row for row in book.classes.values() if {skill.key, skill.family} & {*row.class_skills})
    return Entry(
        facts=facts(
            ("Ability", ABILITY_NAMES.get(skill.ability, "None")),
            ("Without a rank", "Cannot be used" if skill.trained_only else "Can be used"),
            ("Armor check penalty", _ARMOR.get(skill.check_penalty, "")),
            ("Class skill of", links("classes", by_name(classes))),
            (f"At {SYNERGY_RANKS} ranks", " ".join(describe_effects(book, skill.effects))),
        ),
        extra={"tasks": [(task, difficulty(task)) for task in skill_tasks(book, skill.key)]},
    )


def _task_words(book: Rulebook, skill: Skill) -> str:
    return " ".join(f"{task.name} {task.summary}" for task in skill_tasks(book, skill.key))


def _narrow(book: Rulebook, skills: list[Skill], chosen: Mapping[str, str]) -> list[Skill]:
    return [skill for skill in skills if chosen.get("ability") in (None, skill.ability)]


SKILLS = Section(
    key="skills",
    blurb="Each skill, with its usual tasks and their DCs.",
    table=lambda book: book.skills,
    cells=lambda book, skill: [ABILITY_NAMES.get(skill.ability, ""), "Trained only" * skill.trained_only],
    entry=_entry,
    filters=lambda book: [Filter("ability", "Ability", ABILITY_NAMES)],
    narrow=_narrow,
    more_words=_task_words,
    template="reference/skill.html",
)
