"""Skill modifiers."""

from characters.rules.book import sizes
from characters.rules.book.tables import Skill
from characters.rules.numbers.bars import why_skill_barred
from characters.rules.numbers.body import Body
from characters.rules.sheet import Part, SkillLine, Stat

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


def _stat(body: Body, skill: Skill, ranks: float, speed: int) -> Stat:
    wanted = ("skills", f"skills:{skill.ability}", f"skill:{skill.family}", f"skill:{skill.key}")
    return body.modifiers.stat(_parts(body, skill, ranks, speed), *(wanted if skill.ability else ()))


def skill_lines(body: Body, speed: int) -> dict[str, SkillLine]:
    standing = body.standing
    lines, lent = {}, body.build.bond.ranks if body.build.bond else {}
    named = {HIDE, JUMP, *body.modifiers.subjects("skill", "skill-ability")}
    # Most skills have nothing of their own, and those that go by the same things share one Stat.
    alike: dict[tuple[object, ...], Stat] = {}
    any_barred = body.modifiers.grants.get("bars-skill")
    for key, skill in body.book.skills.items():
        ranks = standing.ranks.get(key, 0)
        if lent:
            ranks = max(ranks, lent.get(key, 0))
        if skill.retired and not ranks:
            continue
        goes_by = (skill.ability, skill.check_penalty, ranks, skill.family in named and skill.family)
        if key in named:
            stat = _stat(body, skill, ranks, speed)
        elif goes_by in alike:
            stat = alike[goes_by]
        else:
            stat = alike[goes_by] = _stat(body, skill, ranks, speed)
        usable = ranks >= 1 or not skill.trained_only
        barred = why_skill_barred(body.modifiers, skill) if any_barred and skill.ability else ""
        if barred:
            stat = Stat(stat.total, stat.parts, [barred, *stat.notes])
        lines[key] = SkillLine(skill, stat, int(ranks) if ranks == int(ranks) else ranks, usable, barred)
    return lines
