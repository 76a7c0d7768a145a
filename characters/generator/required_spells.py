"""The spells that a character must learn to enter a prestige class."""

from collections import Counter

from characters.generator.concept import Concept
from characters.rules.book.tables import Prerequisite, Spell
from characters.rules.build import Build
from characters.rules.levels.castable import within_reach
from characters.rules.levels.prerequisites import alternatives
from characters.rules.levels.replay import standing_after

_KINDS = ("spell", "school-spells", "spell-schools")


def _counts_as(need: Prerequisite, spell: Spell, level: int) -> str:
    """What the spell adds to the requirement's count, or ""."""
    if need.kind == "spell":
        return spell.key if spell.key in alternatives(need) else ""
    if level < need.minimum or spell.school == "universal":
        return ""
    if need.kind == "spell-schools":
        return spell.school
    return spell.key if spell.school in alternatives(need) else ""


def required_spells(concept: Concept, build: Build) -> set[str]:
    """In the class of the concept's plan. Each is one that it could cast before it entered."""
    book, aim, row = concept.book, concept.aim, concept.book.classes[concept.plan.character_class]
    if aim is None:
        return set()
    liked, required = concept.taste.spell_likings, set[str]()
    known = set(build.spells[row.key].known) if row.key in build.spells else set()
    for goal in aim.goals:
        needs = [need for need in book.classes[goal].prerequisites if need.kind in _KINDS]
        if not needs or row.key not in aim.classes[: aim.entry(goal)]:
            continue
        has = standing_after(book, build, aim.entry(goal))
        reach = within_reach(has, row, (spell for spell in book.spells.values() if not spell.retired))
        # They are spread over the spell levels, since each level has room for only a few.
        load: Counter[int] = Counter()
        for need in sorted(needs, key=lambda need: -need.minimum):
            useful = [(spell, at, adds) for spell, at in reach if (adds := _counts_as(need, spell, at))]
            met = {adds for spell, _, adds in useful if spell.key in known or spell.key in required}
            while len(met) < need.count and (useful := [each for each in useful if each[2] not in met]):
                spell, at, adds = min(useful, key=lambda each: (load[each[1]], each[1], -liked[each[0].key]))
                required.add(spell.key)
                met.add(adds)
                load[at] += at > 0
    return required
