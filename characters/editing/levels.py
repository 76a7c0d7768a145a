"""Gaining a level and taking one back. Each function returns a copy."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from characters.editing.spell_lists import follow_cantrips
from characters.generator.advance import add_level
from characters.generator.concept import concept_of
from characters.generator.feats import FeatChooser
from characters.generator.picks import make_picks
from characters.generator.scores import choose_increase
from characters.generator.skills import SkillSpender
from characters.rules.book.creature_races import race_of
from characters.rules.book.rulebook import Rulebook, spell_list
from characters.rules.book.shaping import shaping_of
from characters.rules.build import CharacterData, Level, Prepared, SpellPicks, keep_prepared
from characters.rules.compute import compute_sheet
from characters.rules.levels import spell_rules
from characters.rules.levels.cantrips import free_cantrips
from characters.rules.levels.makeup import race_for
from characters.rules.levels.replay import standing_after
from characters.rules.levels.standing import LANGUAGES, Standing
from characters.rules.numbers.body import Body
from characters.rules.numbers.casting import SpellLister, slot_table
from characters.rules.playing.shapes import shapes
from characters.rules.sheet import Casting, Sheet


def _pages(book: Rulebook, data: CharacterData, class_key: str) -> list[str]:
    """A spellbook above 0 level, but for what is marked as copied: the free spells in order, then more."""
    cantrips = {spell.key for spell in spell_list(book, class_key)[0]}
    picks = data.build.spells.get(class_key)
    return [key for key in picks.known if key not in cantrips and key not in picks.copied] if picks else []


def _free_pages(has: Standing, class_key: str) -> int:
    if class_key not in has.entry_scores:
        return 0
    first_score = has.entry_scores[class_key][has.book.classes[class_key].casting_ability]
    return spell_rules.free_spellbook_spells(has.casting_level(class_key), first_score)


def _check_hit_die(has: Standing, class_key: str) -> None:
    if reason := has.why_no_more_dice(class_key):
        raise ValueError(reason)


def level_up(book: Rulebook, data: CharacterData, class_key: str, rng: Random) -> CharacterData:
    """With the picks made. Spells copied into a spellbook do not use up the level's free ones."""
    has = standing_after(book, data.build)
    _check_hit_die(has, class_key)
    # The level can advance a class other than its own.
    with_books = [
        key for key in (*has.casting_classes(), class_key) if book.classes[key].casting == "spellbook"
    ]
    copied = [spell for key in with_books for spell in _pages(book, data, key)[_free_pages(has, key) :]]
    return add_level(book, data, class_key, rng, copied)


def level_up_bare(book: Rulebook, data: CharacterData, class_key: str, rng: Random) -> CharacterData:
    """With the hit die rolled and a first spellbook given, and every pick left to the player."""
    _check_hit_die(standing_after(book, data.build), class_key)
    after = add_level(book, data, class_key, rng)
    after.build.levels[-1] = Level(class_key, after.build.levels[-1].hit_die)
    after.build.spells = deepcopy(data.build.spells)
    follow_cantrips(book, after, free_cantrips(book, data.build))
    return after


def fill_level(
    book: Rulebook, data: CharacterData, number: int, rng: Random, *, skills: bool = True, feats: bool = True
) -> CharacterData:
    """Makes the picks that are left at one level. Those that were made stay, at later levels too.

    Without `feats`, it makes only the picks that skill points depend on.
    """
    data = deepcopy(data)
    build = data.build
    level, cantrips = build.levels[number - 1], free_cantrips(book, build)
    concept = concept_of(book, data, level.character_class)
    before = standing_after(book, build, number - 1)
    if before.raises_ability_at(number) and not level.ability_increase:
        level.ability_increase = choose_increase(before, level.character_class, concept.plan.abilities, False)
    later = {group for each in build.levels[number:] for group in each.choices}
    passed = later | {key for key, group in book.groups.items() if group.optional}
    passed |= {key for key, group in book.groups.items() if not feats and group.options != "skills"}
    has = standing_after(book, build, number)
    make_picks(concept, has, level.choices, passed | {LANGUAGES}, rng)
    if skills and has.skill_points > 0:
        raised_later = {key for each in build.levels[number:] for key in each.skill_points}
        for key, points in SkillSpender(concept, has, rng, leave=raised_later).spend().items():
            level.skill_points[key] = level.skill_points.get(key, 0) + points
    make_picks(concept, has, level.choices, passed, rng)
    if feats:
        taken_later = {pick.feat for each in build.levels[number:] for pick in each.feats}
        chooser = FeatChooser(concept, has, rng)
        chooser.wishes = [entry for entry in chooser.wishes if entry.partition(":")[0] not in taken_later]
        level.feats += chooser.fill_slots()
    follow_cantrips(book, data, cantrips)
    return data


def _spells_of_last_level(book: Rulebook, data: CharacterData, class_key: str) -> set[str]:
    """Lists grow at the end, so a level's spells lie between the allowance before it and with it."""
    build, row = data.build, book.classes[class_key]
    now, before = standing_after(book, build), standing_after(book, build, len(build.levels) - 1)
    if row.casting == "spellbook":
        return set(_pages(book, data, row.key)[_free_pages(before, row.key) : _free_pages(now, row.key)])
    gained: set[str] = set()
    if row.casting == "spontaneous":
        had, has = (
            spell_rules.spells_known(row, each.casting_level(row.key), each.scores[row.casting_ability])
            for each in (before, now)
        )
        for level, spells in enumerate(spell_list(book, row.key)):
            keys = {spell.key for spell in spells}
            gained.update(
                [key for key in build.spells[row.key].known if key in keys][had[level] : has[level]]
            )
    return gained


def _out_of_reach(casting: Casting) -> int:
    """How many prepared spells have no slot, or are too high for the casting ability."""
    top = max((tier.level for tier in casting.tiers if tier.castable), default=-1)
    too_high = [line for tier in casting.tiers for line in tier.prepared if line.level > top]
    return sum(len(line.indexes) for line in casting.without_slot + too_high)


def _unprepare(body: Body, data: CharacterData, before: Casting) -> None:
    """Drops the latest prepared spells until no more are out of reach than were before."""
    row = before.character_class
    prepared = data.build.spells[row.key].prepared

    def misfits(entries: list[Prepared]) -> int:
        casting = slot_table(body, row, body.standing.casting_level(row.key))
        SpellLister(body, casting).fill(SpellPicks(prepared=entries))
        return _out_of_reach(casting)

    staying, count = list(range(len(prepared))), misfits(prepared)
    for index in reversed(range(len(prepared))):
        if count <= _out_of_reach(before):
            break
        others = [at for at in staying if at != index]
        if (fewer := misfits([prepared[at] for at in others])) < count:
            staying, count = others, fewer
    keep_prepared(data, row.key, staying)


def _end_what_it_allowed(book: Rulebook, before: Sheet, data: CharacterData) -> None:
    after = compute_sheet(book, data)
    body = Body(book, data, standing_after(book, data.build))
    lost_feats = {feat.key for feat in before.feats} - {feat.key for feat in after.feats}
    for casting in before.casting:
        key = casting.character_class.key
        if key in data.build.spells and key in body.standing.casting_classes():
            prepared = enumerate(data.build.spells[key].prepared)
            keep_prepared(data, key, [at for at, entry in prepared if lost_feats.isdisjoint(entry.metamagic)])
            _unprepare(body, data, casting)
    for key in set(before.switches) - set(after.switches):
        data.play.active.pop(key, None)
    by_spell = shaping_of(book, data.play.shape_by).spell
    if not by_spell and all(shape.key != data.play.shape for shape in shapes(book, after)):
        data.play.shape = data.play.shape_by = ""


def take_back_level(book: Rulebook, data: CharacterData, *, keep_known: bool = False) -> CharacterData:
    """Without the last level and the spells that came with it. Items stay."""
    if len(data.build.levels) < 2:
        raise ValueError("The first level cannot be taken back.")
    nature = race_of(book, data.build.race).nature
    if (
        len(data.build.levels) <= nature.hit_dice
        and data.build.levels[-1].character_class == nature.racial_class
    ):
        raise ValueError("The Hit Dice of its kind cannot be taken back.")
    if data.build.levels[-1].character_class == race_for(book, data.build).nature.animal_class:
        raise ValueError("Its animal's Hit Dice go only when the template is removed.")
    after = deepcopy(data)
    build = after.build
    class_key = build.levels.pop().character_class
    build.templates = tuple(
        replace(pick, after=min(pick.after, len(build.levels))) for pick in build.templates
    )
    if class_key not in (*build.class_levels(), *nature.casts_as):
        picks = build.spells.pop(class_key, None)
        if picks and picks.known and keep_known:
            picks.prepared, build.spells[class_key] = [], picks
        after.play.prepared_cast.pop(class_key, None)
        after.play.slots_spent.pop(class_key, None)
    # An ability increase can bring spells to a class other than the level's own.
    for key in () if keep_known else build.spells.keys() & {*build.class_levels(), *nature.casts_as}:
        picks, gained = build.spells[key], _spells_of_last_level(book, data, key)
        picks.known = [spell for spell in picks.known if spell not in gained]
        keep_prepared(
            after, key, [at for at, entry in enumerate(picks.prepared) if entry.spell not in gained]
        )
    _end_what_it_allowed(book, compute_sheet(book, data), after)
    if build.spells.get(class_key) == SpellPicks():
        del build.spells[class_key]
    return after
