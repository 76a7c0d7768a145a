"""Spells known, spellbooks and prepared lists. Each function only adds what is still missing."""

from collections import Counter
from collections.abc import Collection
from random import Random

from characters.generator.concept import Concept
from characters.generator.metamagic import plan_metamagic
from characters.generator.plans import ANY_SCORE, top_spell_level
from characters.generator.required_spells import required_spells
from characters.generator.spell_picker import SpellPicker
from characters.rules.book.rulebook import domain_spells, spell_list
from characters.rules.book.tables import CharacterClass
from characters.rules.build import Build, CharacterData, Prepared, SpellPicks
from characters.rules.levels import spell_rules
from characters.rules.levels.standing import Standing
from characters.rules.numbers.body import Body
from characters.rules.sheet import Casting

STAPLES_A_LEVEL = 2  # in a spellbook


def learn_spells(
    concept: Concept, has: Standing, build: Build, rng: Random, copied: Collection[str] = ()
) -> None:
    """Spells `copied` into a spellbook use up none of its free ones."""
    character_class = has.book.classes[concept.plan.character_class]
    if character_class.casting in ("spontaneous", "spellbook"):
        picks = build.spells.setdefault(character_class.key, SpellPicks())
        known = picks.known
        picker = SpellPicker(concept, has, rng)
        picker.required = required_spells(concept, build)
        if character_class.casting == "spellbook":
            _fill_spellbook(picker, has, build, character_class, known, {*copied, *picks.copied})
        else:
            _learn_by_heart(picker, has, character_class, known, has.scores[character_class.casting_ability])


def learn_with_items(concept: Concept, has: Standing, data: CharacterData, rng: Random) -> None:
    """An item that raises the casting ability can open a spell level, whose slots then need spells."""
    row = has.book.classes[concept.plan.character_class]
    if row.casting != "spontaneous":
        return
    level, score = has.casting_level(row.key), has.scores[row.casting_ability]
    if spell_rules.spells_known(row, level, score) != spell_rules.spells_known(row, level, ANY_SCORE):
        score = Body(has.book, CharacterData(data.build, data.loadout), has).scores[row.casting_ability].total
        _learn_by_heart(SpellPicker(concept, has, rng), has, row, data.build.spells[row.key].known, score)


def _learn_by_heart(
    picker: SpellPicker, has: Standing, row: CharacterClass, known: list[str], score: int
) -> None:
    counts = spell_rules.spells_known(row, has.casting_level(row.key), score)
    have = set(known)
    for count, spells, allowed in zip(counts, spell_list(has.book, row.key), picker.open, strict=True):
        if count:
            missing = count - sum(spell.key in have for spell in spells)
            staples = picker.musts(allowed, have, missing, count // 2)
            known += staples
            have.update(staples)
            missing -= len(staples)
            # With so few spells to last a lifetime, there is little room for whims.
            known += picker.pick([spell for spell in allowed if spell.key not in have], missing, power=5)


def _free_spells(has: Standing, build: Build, row: CharacterClass) -> list[tuple[int, bool]]:
    """Each free spell in the order gained: its highest level, and whether it must be of the specialty."""
    ability = row.casting_ability
    score = has.scores[ability] - [level.ability_increase for level in build.levels].count(ability)
    free: list[tuple[int, bool]] = []
    class_level = has.nature.casts_as.get(row.key, 0)
    for at in range(1, class_level + 1):
        count = spell_rules.free_spellbook_spells(1, score) if at == 1 else 2
        free += [(max(1, min(top_spell_level(has.book, row.key, at), score - 10)), False)] * count
    advanced = {each.level for each in has.advances_to(row.key) if not each.by.advances_caster_level_only}
    for number, level in enumerate(build.levels, 1):
        score += level.ability_increase == ability
        if level.character_class == row.key or number in advanced:
            class_level += 1
            top = max(1, min(top_spell_level(has.book, row.key, class_level), score - 10))
            count = spell_rules.free_spellbook_spells(1, score) if class_level == 1 else 2
            free += [(top, at == 0) for at in range(count)]
    return free


def _fill_spellbook(
    picker: SpellPicker,
    has: Standing,
    build: Build,
    row: CharacterClass,
    known: list[str],
    copied: Collection[str],
) -> None:
    have = set(known)
    specialty = next(iter(has.granted_to(row.key, "specialty")), "")
    cantrips = spell_list(has.book, row.key)[0] if have else ()
    gained = len(have.difference(copied, [spell.key for spell in cantrips]))
    known += [spell.key for spell in picker.open[0] if spell.key not in have]
    free = _free_spells(has, build, row)[gained:]
    wanted = Counter([(top, bool(specialty) and special) for top, special in free])
    pages: list[tuple[int, str]] = []
    for special in (True, False):
        short = 0  # what one level's list cannot supply comes from the level below
        for at in range(9, 0, -1):
            short += wanted.get((at, special), 0)
            if short:
                spells = [s for s in picker.open[at] if s.school == specialty] if special else picker.open[at]
                picked = picker.musts(spells, have, short, STAPLES_A_LEVEL, spare=short // 2)
                have.update(picked)
                if short > len(picked):
                    others = [spell for spell in spells if spell.key not in have]
                    picked += picker.pick(others, short - len(picked), power=4)
                    have.update(picked)
                pages += [(at, key) for key in picked]
                short -= len(picked)
        if short:
            wanted[max(top for top, _ in wanted), False] += short
    known += [key for _, key in sorted(pages)]
    if copied:
        known.sort(key=lambda key: key in copied)  # the free spells stay first, in the order gained


def prepare_spells(concept: Concept, has: Standing, build: Build, casting: Casting, rng: Random) -> None:
    """Fills the empty slots. One too high for the casting ability takes a lower spell."""
    row = casting.character_class
    if row.casting == "spontaneous" or not casting.tiers:
        return
    picks = build.spells.setdefault(row.key, SpellPicks())
    picker = SpellPicker(concept, has, rng)
    top = max((tier.level for tier in casting.tiers if tier.castable), default=-1)
    usual = picker.open_among(picks.known) if row.casting == "spellbook" else picker.open
    school = casting.specialty
    special = [[spell for spell in spells if spell.school == school] if school else [] for spells in usual]
    for domain in casting.domains:
        for at, spell in domain_spells(has.book, domain).items():
            special[at] += picker.allowed([spell])

    open_slots = {
        tier.level: tier.slots.total for tier in casting.tiers if tier.castable and not tier.prepared
    }
    altered = plan_metamagic(concept, has, usual, open_slots, rng)
    altered_spells = [each.spell for each in altered.values()]
    for tier in casting.tiers:
        ready = [line.spell.key for line in tier.prepared]
        before, plain_slots = len(ready), tier.slots.total - (tier.level in altered)
        for extra, slots, by_level in ((True, tier.extra_slots, special), (False, plain_slots, usual)):
            empty = slots - sum([len(line.indexes) for line in tier.prepared if line.extra == extra])
            if empty > 0 and (spells := next(filter(None, by_level[: min(tier.level, top) + 1][::-1]), None)):
                staples = picker.musts(spells, {*ready, *altered_spells}, empty, slots // 2)
                ready += staples
                ready += picker.prepare(spells, empty - len(staples), {*ready, *altered_spells})
        picks.prepared += map(Prepared, sorted(ready[before:]))
        if tier.level in altered:
            picks.prepared.append(altered[tier.level])
