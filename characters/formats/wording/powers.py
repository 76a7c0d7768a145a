"""Skills, feats, features and spells."""

from dataclasses import replace

from characters.formats.wording.basics import notes
from characters.rules.book.tables import Spell
from characters.rules.sheet import (
    Casting,
    Power,
    Sheet,
    SkillLine,
    SpellLine,
    SpellTier,
)


def usable_skills(sheet: Sheet) -> list[SkillLine]:
    """Untrained skills of one family with the same numbers become one line, such as "Craft (any)"."""
    groups: dict[object, list[SkillLine]] = {}
    for key, line in sheet.skills.items():
        if line.usable:
            alike = line.skill.family and not line.ranks
            groups.setdefault(
                (line.skill.family, line.stat.total, *line.stat.notes) if alike else key, []
            ).append(line)
    lines = []
    for first, *rest in groups.values():
        members = [group for group in groups.values() if group[0].skill.family == first.skill.family]
        if rest and max(members, key=len)[0] is first:
            name = f"{first.skill.family.capitalize()} ({'others' if len(members) > 1 else 'any'})"
            lines.append(replace(first, skill=replace(first.skill, name=name)))
        else:
            lines += [first, *rest]
    return sorted(lines, key=lambda line: line.skill.name.casefold())


def skill_line(line: SkillLine) -> str:
    """Such as "Search +4 (+2 racial on stonework)"."""
    situational = f" ({'; '.join(notes(line.stat))})" if line.stat.notes else ""
    return f"{line.skill.name} {line.stat.total:+}{situational}"


def power_numbers(power: Power) -> list[str]:
    numbers = [
        power.uses and f"{power.uses.total}/{power.period}",
        power.dc and f"DC {power.dc.total}",
        power.times > 1 and not power.detail and f"×{power.times}",
    ]
    return [phrase for phrase in numbers if phrase]


def power_line(power: Power) -> str:
    """Such as "Stunning Fist (5/day, DC 15)"."""
    numbers = ", ".join(power_numbers(power))
    if numbers and power.title.endswith(")"):
        return f"{power.title[:-1]}; {numbers})"
    return f"{power.title} ({numbers})" if numbers else power.title


def allows_a_save(spell: Spell) -> bool:
    return spell.saving_throw.lower() not in ("", "none", "no")


def spell_line(line: SpellLine, casting: Casting, tier: SpellTier) -> str:
    """Such as "Web (Silent Spell, ×2, DC 16)". The DC shows only where it is not the level's own."""
    marks = list(line.metamagic)
    if len(line.indexes) > 1:
        marks.append(f"×{len(line.indexes)}")
    if spent := len(line.indexes) - line.left if line.indexes else 0:
        marks.append(f"{spent} cast" if line.left else "cast")
    if line.extra:
        marks.append(casting.extra_label)
    if line.dc.total != tier.dc.total and allows_a_save(line.spell):
        marks.append(f"DC {line.dc.total}")
    return f"{line.spell.name} ({', '.join(marks)})" if marks else line.spell.name


def known_label(casting: Casting) -> str:
    return "Known" if casting.character_class.casting == "spontaneous" else "Spellbook"


def slots(tier: SpellTier) -> str:
    """Such as "4+1", where the 1 is a domain or school slot."""
    return f"{tier.slots.total}+{tier.extra_slots}" if tier.extra_slots else str(tier.slots.total)


def casting_facts(casting: Casting) -> list[str]:
    situational = ", ".join(notes(casting.caster_level))
    facts = [
        f"caster level {casting.caster_level.total}{f' ({situational})' if situational else ''}",
        casting.specialty and f"specialty {casting.specialty}",
        ", ".join(f"no {school}" for school in casting.prohibited),
        f"spell failure {casting.spell_failure}%" if casting.spell_failure else "",
        casting.blocked,
    ]
    return [fact for fact in facts if fact]
