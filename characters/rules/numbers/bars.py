"""The skills, weapons and combat actions that a condition rules out."""

from collections.abc import Collection

from characters.rules.book.tables import Skill
from characters.rules.effects.modifiers import Modifiers


def why_barred(modifiers: Modifiers, kind: str, names: Collection[str]) -> str:
    """`kind` is skill, attack or action. A source can spare some of what it bars, but not another's."""
    for subject, source in modifiers.grants.get(f"bars-{kind}", ()):
        if not subject or subject in names:
            spared = modifiers.grants.get(f"spares-{kind}", ())
            if not any(by is source and name in names for name, by in spared):
                return f"ruled out ({source.name})"
    return ""


def why_skill_barred(modifiers: Modifiers, skill: Skill) -> str:
    return why_barred(modifiers, "skill", (skill.key, skill.family, skill.ability))
