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
    if skill.check_penalty and body.check_penalty.parts:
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
    elif body.unfamiliar and not skill.check_penalty and skill.ability in ("str", "dex"):
        parts += body.unfamiliar_parts()
    if skill.key == HIDE:
        parts += body.size_parts(sizes.HIDE)
    elif skill.key == JUMP and jump_modifier(speed):
        parts.append(Part(f"Speed {speed} ft.", "base", "untyped", jump_modifier(speed)))
    return parts


def _stat(body: Body, skill: Skill, ranks: float, speed: int) -> Stat:
    wanted = ("skills", f"skills:{skill.ability}", f"skill:{skill.family}", f"skill:{skill.key}")
    return body.modifiers.stat(_parts(body, skill, ranks, speed), *(wanted if skill.ability else ()))


def _show_bar(body: Body, line: SkillLine) -> None:
    if barred := line.skill.ability and why_skill_barred(body.modifiers, line.skill):
        line.barred, line.stat = barred, Stat(line.stat.total, line.stat.parts, [barred, *line.stat.notes])


def skill_line(body: Body, skill: Skill, ranks: int, speed: int) -> SkillLine:
    """As it would be with these ranks."""
    line = SkillLine(skill, _stat(body, skill, ranks, speed), ranks, ranks >= 1 or not skill.trained_only)
    if "bars-skill" in body.modifiers.grants:
        _show_bar(body, line)
    return line


def skill_lines(body: Body, speed: int) -> dict[str, SkillLine]:
    trained = body.standing.ranks
    if body.build.bond:
        trained = trained | {key: n for key, n in body.build.bond.ranks.items() if n > trained.get(key, 0)}
    named = {HIDE, JUMP, *body.modifiers.subjects("skill", "skill-ability")}
    # Most skills have nothing of their own, and those that go by the same things share one Stat.
    alike: dict[object, Stat] = {}
    lines = {}
    for key, skill in body.book.skills.items():
        ranks = trained.get(key, 0)
        if skill.retired and not ranks:
            continue
        goes_by = (
            key
            if key in named
            else (skill.ability, skill.check_penalty, ranks, skill.family in named and skill.family)
        )
        if (stat := alike.get(goes_by)) is None:
            stat = alike[goes_by] = _stat(body, skill, ranks, speed)
        whole = ranks if ranks % 1 else int(ranks)
        lines[key] = SkillLine(skill, stat, whole, ranks >= 1 or not skill.trained_only)
    if "bars-skill" in body.modifiers.grants:
        for line in lines.values():
            _show_bar(body, line)
    return lines
