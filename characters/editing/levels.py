"""Gaining a level and taking one back. Each function returns a copy."""

from copy import deepcopy
from random import Random

from characters.editing.spell_lists import keep_prepared
from characters.generator.advance import add_level
from characters.generator.concept import concept_of
from characters.generator.feats import FeatChooser
from characters.generator.picks import make_picks
from characters.generator.scores import choose_increase
from characters.generator.skills import SkillSpender
from characters.rules import play, spell_rules
from characters.rules.advancement import gains_ability_increase
from characters.rules.build import CharacterData, Level, SpellPicks
from characters.rules.compute import compute_sheet
from characters.rules.replay import standing_after
from characters.rules.rulebook import Rulebook, spell_list
from characters.rules.sheet import Sheet
from characters.rules.standing import LANGUAGES, Standing


def _pages(book: Rulebook, data: CharacterData, class_key: str) -> list[str]:
    """A spellbook above 0 level, in order: the free spells level by level, then those copied in."""
    cantrips = {spell.key for spell in spell_list(book, class_key)[0]}
    picks = data.build.spells.get(class_key)
    return [key for key in picks.known if key not in cantrips] if picks else []


def _free_pages(has: Standing, class_key: str) -> int:
    if class_key not in has.class_levels:
        return 0
    first_score = has.entry_scores[class_key][has.book.classes[class_key].casting_ability]
    return spell_rules.free_spellbook_spells(has.class_levels[class_key], first_score)


def level_up(book: Rulebook, data: CharacterData, class_key: str, rng: Random) -> CharacterData:
    """With the picks made. Spells copied into a spellbook do not use up the level's free ones."""
    copied = []
    if book.classes[class_key].casting == "spellbook":
        copied = _pages(book, data, class_key)[_free_pages(standing_after(book, data.build), class_key) :]
    return add_level(book, data, class_key, rng, copied)


def level_up_bare(book: Rulebook, data: CharacterData, class_key: str, rng: Random) -> CharacterData:
    """With the hit die rolled and a first spellbook given, and every pick left to the player."""
    after = add_level(book, data, class_key, rng)
    after.build.levels[-1] = Level(class_key, after.build.levels[-1].hit_die)
    after.build.spells = deepcopy(data.build.spells)
    return after


def fill_level(book: Rulebook, data: CharacterData, number: int, rng: Random) -> CharacterData:
    """Makes the picks that are left at one level. Those that were made stay."""
    data = deepcopy(data)
    build = data.build
    level = build.levels[number - 1]
    concept = concept_of(book, data, level.character_class)
    if gains_ability_increase(number) and not level.ability_increase:
        before = standing_after(book, build, number - 1)
        level.ability_increase = choose_increase(before, level.character_class, concept.plan.abilities, False)
    later = {group for each in build.levels[number:] for group in each.choices}
    passed = later | {key for key, group in book.groups.items() if group.optional}
    has = standing_after(book, build, number)
    make_picks(concept, has, level.choices, passed | {LANGUAGES}, rng)
    if has.skill_points > 0:
        for key, points in SkillSpender(concept, has, rng).spend().items():
            level.skill_points[key] = level.skill_points.get(key, 0) + points
    make_picks(concept, has, level.choices, passed, rng)
    level.feats += FeatChooser(concept, has, rng).fill_slots()
    return data


def _spells_of_last_level(book: Rulebook, data: CharacterData) -> set[str]:
    """Lists grow at the end, so a level's spells lie between the allowance before it and with it."""
    build = data.build
    row = book.classes[build.levels[-1].character_class]
    now, before = standing_after(book, build), standing_after(book, build, len(build.levels) - 1)
    if row.casting == "spellbook":
        return set(_pages(book, data, row.key)[_free_pages(before, row.key) : _free_pages(now, row.key)])
    gained: set[str] = set()
    if row.casting == "spontaneous":
        had, has = (
            spell_rules.spells_known(row, each.class_levels[row.key], each.scores[row.casting_ability])
            for each in (before, now)
        )
        for level, spells in enumerate(spell_list(book, row.key)):
            keys = {spell.key for spell in spells}
            gained.update(
                [key for key in build.spells[row.key].known if key in keys][had[level] : has[level]]
            )
    return gained


def _without_slot(sheet: Sheet) -> dict[str, list[int]]:
    return {
        casting.character_class.key: [index for line in casting.without_slot for index in line.indexes]
        for casting in sheet.casting
    }


def _unprepare(book: Rulebook, before: Sheet, data: CharacterData) -> None:
    """Drops the prepared spells that have lost their slot or their metamagic feat."""
    after = compute_sheet(book, data)
    lost_feats = {feat.key for feat in before.feats} - {feat.key for feat in after.feats}
    had_none = _without_slot(before)
    for key, indexes in _without_slot(after).items():
        if key in data.build.spells:
            prepared = data.build.spells[key].prepared
            excused = [before.build.spells[key].prepared[index] for index in had_none.get(key, ())]
            going = {index for index in indexes if prepared[index] not in excused}
            going |= {
                index for index, entry in enumerate(prepared) if lost_feats.intersection(entry.metamagic)
            }
            keep_prepared(data, key, [index for index in range(len(prepared)) if index not in going])
    for key in set(before.switches) - set(after.switches):
        data.play.active.pop(key, None)
    if all(shape.key != data.play.shape for shape in play.shapes(book, after)):
        data.play.shape = ""


def take_back_level(book: Rulebook, data: CharacterData, *, keep_known: bool = False) -> CharacterData:
    """Without the last level and the spells that came with it. Items stay."""
    if len(data.build.levels) < 2:
        raise ValueError("The first level cannot be taken back.")
    after = deepcopy(data)
    build = after.build
    class_key = build.levels.pop().character_class
    if class_key not in build.class_levels():
        picks = build.spells.pop(class_key, None)
        if picks and picks.known and keep_known:
            picks.prepared, build.spells[class_key] = [], picks
        after.play.prepared_cast.pop(class_key, None)
        after.play.slots_spent.pop(class_key, None)
    elif class_key in build.spells and not keep_known:
        picks, gained = build.spells[class_key], _spells_of_last_level(book, data)
        picks.known = [key for key in picks.known if key not in gained]
        staying = [index for index, entry in enumerate(picks.prepared) if entry.spell not in gained]
        keep_prepared(after, class_key, staying)
    _unprepare(book, compute_sheet(book, data), after)
    if build.spells.get(class_key) == SpellPicks():
        del build.spells[class_key]
    return after
