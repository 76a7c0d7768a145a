"""The scores, and each level's class, hit die and ability increase."""

from collections import Counter
from math import ceil
from typing import Any

from characters.formats.pcgen.aliases import find, stem
from characters.formats.pcgen.job import Job
from characters.formats.pcgen.lines import Field
from characters.formats.personal_format import HIT_DICE
from characters.formats.shapes import FileRefused, quote
from characters.formats.written.names import choice_names, names_of, words_of
from characters.rules.book.creature_races import race_of
from characters.rules.book.words import ABILITIES, ABILITY_NAMES, MAX_LEVEL, modifier
from characters.rules.build import Level
from characters.rules.levels.replay import standing_after

MOST_LEVELS, MOST_CLASSES = 60, 20
# Each stage of age: when it starts as a multiple of middle age, and all that the body has lost by then.
AGING = ((1, 1), (1.5, 3), (2, 6))


def read_scores(job: Job) -> None:
    lines = {line.name.lower(): line for line in job.lines("STAT")}
    for ability in ABILITIES:
        if ability not in lines:
            raise FileRefused(f"The file has no {ABILITY_NAMES[ability]} score, so it may be cut short.")
        job.build.base_scores[ability] = lines.pop(ability).first("SCORE").whole(0, 190)
    for line in lines.values():
        job.note(f"Score: {line.name} {line.first('SCORE').name}.")


def _class_of(line: Field) -> str:
    return line.name.rpartition("=")[0].strip() or line.name


def _level_lines(job: Job) -> list[Field]:
    """One for each level, in the order taken. A level that only its class's line counts comes last."""
    lines = list(job.lines("CLASSABILITIESLEVEL", MOST_LEVELS))
    counts = Counter(_class_of(line).lower() for line in lines)
    for line in job.lines("CLASS", MOST_CLASSES):
        lacking = line.first("LEVEL").whole(0, MOST_LEVELS) - counts[line.name.lower()]
        if lacking > 0:
            lines += [Field(line.tag, f"{line.name}=", line.line)] * lacking
            counts[line.name.lower()] += lacking
            job.guess(
                f"The file does not say when {lacking} of the {line.name} levels came, so they are last."
            )
    if not lines:
        raise FileRefused("The file has no levels. Add a class in PCGen, and save it again.")
    if len(lines) > MOST_LEVELS or len(counts) > MOST_CLASSES:
        raise FileRefused(f"A file can have at most {MOST_LEVELS} levels, in {MOST_CLASSES} classes.")
    if nameless := [line for line in lines if not _class_of(line).strip("= ")]:
        raise FileRefused(f"Line {nameless[0].line}: {quote(nameless[0].value)} names no class.")
    return lines


def _racial_class(job: Job, name: str) -> str:
    """Racial Hit Dice are named for the creature's type, or for the creature."""
    race = race_of(job.book, job.build.race)
    if key := names_of(job.site, "classes").exact(f"{stem(name)} hit dice"):
        return key
    for pick in job.build.templates:
        row = job.site.templates[pick.template]
        if row.animal_type and words_of(stem(name))[:1] == words_of(row.name)[:1]:
            return names_of(job.site, "classes").exact(f"{row.animal_type} hit dice")
    return race.nature.racial_class if set(words_of(name)) & set(words_of(race.name)) else ""


def _casting(job: Job, name: str, level: int) -> dict[str, Any]:
    """It borrows the spells a day of a class that has as many, and the list that holds most of its spells."""
    site = job.site
    line = next((each for each in job.file.all("CLASS") if each.name.lower() == name.lower()), job.file)
    spells = [each for each in job.file.all("SPELLNAME") if each.first("CLASS").name.lower() == name.lower()]
    ability, daily = line.first("SPELLBASE").name.lower(), line.first("CANCASTPERDAY").name
    if ability not in ABILITIES or not (spells or daily):
        return {}
    keys = {names_of(site, "spells").exact(each.name) for each in spells} - {""}
    casters = [row for row in site.classes.values() if row.casting]
    listing = max(casters, key=lambda row: sum(row.spell_list in site.spells[key].levels for key in keys))
    lenders = [
        row
        for row in casters
        if daily and level <= row.last_level
        if ",".join(str(count) for count in row.at(level).slots if count is not None) == daily
    ]
    prepares = any(each.first("BOOK").name != "Known Spells" for each in spells)
    columns = {"casting": "spellbook" if prepares else "spontaneous", "casting_ability": ability}
    if not lenders:
        return columns | {"magic": listing.magic}
    lender = min(lenders, key=lambda row: (row.casting_ability != ability, row.kind != "base"))
    return {
        "spell_slots": lender.key,
        "spell_list": (listing if keys else lender).key,
        "casting_ability": ability,
    }


def _own_class(job: Job, name: str, lines: list[Field]) -> str:
    """With as much as the file shows of it."""
    site, race = job.site, race_of(job.book, job.build.race)
    own = [line for line in lines if _class_of(line).lower() == name.lower()]
    best = max(line.first("HITPOINTS").whole(0, 1000, 0) for line in own) or 8
    hit_die = next((die for die in HIT_DICE if die >= best), HIT_DICE[-1])
    gained = own[-1].first("SKILLSGAINED").whole(0, 1000, 0) // (4 if own[-1] is lines[0] else 1)
    wits = modifier(job.build.base_scores["int"] + race.adjustment("int"))
    skills = [
        names_of(site, "skills").exact(line.name)
        for line in job.file.all("SKILL")
        for bought in line.all("CLASSBOUGHT")
        if bought.first("CLASS").name.lower() == name.lower() and bought.first("CLASSSKILL").name == "Y"
    ]
    wielded = {each.name for line in job.file.all("WEAPONPROF") for each in line.all("WEAPON")}
    weapons = {choice_names(site, "weapon").exact(each) for each in wielded} & site.catalogue.types.keys()
    advances = any(each.name.startswith("SPELLCASTER") for line in own for each in prompts(line))
    return job.own_rule(
        "class",
        name,
        f"its attack, saves, armor, features and any casting. The file suggests a d{hit_die}",
        hit_die=hit_die,
        skill_points=min(20, max(0, gained - wits - race.bonus_skill_points)) if gained else 2,
        class_skills=sorted(set(skills) - {""})[:100],
        weapons=sorted(weapons)[:100],
        advances="any" if advances else "",
        **_casting(job, name, min(len(own), MAX_LEVEL)),
    )


def prompts(line: Field) -> list[Field]:
    """What a level asked the player, each with the answers as its parts."""
    asked = [each for each in line.parts if each.tag in ("ADD", "ABILITY") and each.parts]
    return [
        Field("PROMPT", each.first("PROMPT").name or each.parts[0].tag, line.line, each.all("CHOICE"))
        for each in asked
    ]


def _read_increases(job: Job, lines: list[Field]) -> None:
    """The scores hold them already. A line also logs edits by hand, which are no increases."""
    build, has = job.build, standing_after(job.site, job.build)
    for number, (level, line) in enumerate(zip(build.levels, lines, strict=True), 1):
        changes = [each.name.lower().partition("=") for each in line.parts if each.tag.endswith("STAT")]
        gains = [
            (by != "1", key) for key, _, by in changes if key in ABILITIES and by.isdecimal() and int(by)
        ]
        if not (has.raises_ability_at(number) and gains):
            continue
        edited, ability = min(gains, key=lambda gain: gain[0])
        if build.base_scores[ability]:
            level.ability_increase = ability
            build.base_scores[ability] -= 1
        if edited:
            job.guess(f"Level {number}'s ability increase is taken to be in {ABILITY_NAMES[ability]}.")


def _apply_age(job: Job) -> None:
    """PCGen adds these by itself, and no rule here does."""
    middle, age = race_of(job.book, job.build.race).middle_age, job.build.appearance.age or 0
    losses = [loss for start, loss in AGING if middle and age >= ceil(start * middle)]
    if not losses:
        return
    scores = job.build.base_scores
    for ability in ABILITIES:
        change = -losses[-1] if ability in ("str", "dex", "con") else len(losses)
        scores[ability] = max(1, scores[ability] + change)
    job.guess(
        f"At age {age}, the physical scores are {losses[-1]} lower and the mental {len(losses)} higher."
    )


def read_levels(job: Job) -> None:
    lines, names = _level_lines(job), names_of(job.site, "classes")
    for name in map(_class_of, lines):
        if name.lower() not in job.classes:
            if key := find(names, "class", name) or _racial_class(job, name):
                job.match("Classes", name)
            job.classes[name.lower()] = key or _own_class(job, name, lines)
    book = job.book
    for number, line in enumerate(lines, 1):
        row = book.classes[job.classes[_class_of(line).lower()]]
        roll = line.first("HITPOINTS").whole(0, 1000, 0)
        if not roll:
            roll = row.hit_die if number == 1 else row.hit_die // 2 + 1
            job.guess(f"Level {number} has no hit points in the file, so its die counts as {roll}.")
        job.build.levels.append(Level(row.key, roll))
    _read_increases(job, lines)
    _apply_age(job)
