"""Skill modifiers."""

from characters.rules.book import sizes
from characters.rules.book.tables import Skill
from characters.rules.numbers.bars import why_skill_barred
from characters.rules.numbers.body import Body
from characters.rules.sheet import Part, SkillLine

# The two skills that the rules of size and speed name.
HIDE, JUMP = "hide", "jump"


def jump_modifier(speed: int) -> int:
    """Only full 10 feet from a speed of 30 count."""
    return (speed - 30) // 10 * 4 if speed >= 30 else (30 - speed) // 10 * -6


def _parts(body: Body, skill: Skill, ranks: float, speed: int) -> list[Part]:
    parts = [Part("Ranks", "class", "untyped", int(ranks))] if ranks else []
    if not skill.ability:
        return parts
    instead = body.modifiers.rows.get(f"skill-ability:{skill.key}")
    parts.append(body.ability_part((instead and instead[-1][1].ability) or skill.ability))
    if skill.check_penalty:
        parts += [
            Part(
                part.source,
                part.origin,
                part.type,
                part.value * skill.check_penalty,
                part.applies,
                part.reason,
            )
            for part in body.check_penalty.parts
        ]
    elif body.unfamiliar and skill.ability in ("str", "dex"):
        parts += body.unfamiliar_parts()
    if skill.key == HIDE:
        parts += body.size_parts(sizes.HIDE)
    elif skill.key == JUMP and jump_modifier(speed):
        parts.append(Part(f"Speed {speed} ft.", "base", "untyped", jump_modifier(speed)))
    return parts


def skill_lines(body: Body, speed: int) -> dict[str, SkillLine]:
    standing = body.standing
    lines, lent = {}, body.build.service.ranks if body.build.service else {}
    for key, skill in body.book.skills.items():
        ranks = standing.ranks.get(key, 0)
        if lent:
            ranks = max(ranks, lent.get(key, 0))
        if skill.retired and not ranks:
            continue
        wanted = (
            ("skills", f"skills:{skill.ability}", f"skill:{skill.family}", f"skill:{key}")
            if skill.ability
            else ()
        )
        stat = body.modifiers.stat(_parts(body, skill, ranks, speed), *wanted)
        usable = ranks >= 1 or not skill.trained_only
        barred = why_skill_barred(body.modifiers, skill) if skill.ability else ""
        if barred:
            stat.notes = [barred, *stat.notes]
        lines[key] = SkillLine(skill, stat, int(ranks) if ranks == int(ranks) else ranks, usable, barred)
    return lines
