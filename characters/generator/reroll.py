"""Rerolling one part of a character. Each returns a copy, with only what depends on that part changed too."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace
from random import Random

from characters.generator.advance import top_up_spells
from characters.generator.concept import concept_of, trained_weapon
from characters.generator.feats import FeatChooser
from characters.generator.looks import add_years, roll_looks
from characters.generator.picks import make_picks
from characters.generator.refit import refit_spells
from characters.generator.scores import least_scores, roll_scores
from characters.generator.shopping.refund import take_back
from characters.generator.shopping.trip import go_shopping
from characters.generator.skills import SkillSpender
from characters.rules.book.creature_races import race_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Prerequisite
from characters.rules.book.words import modifier
from characters.rules.build import Build, CharacterData
from characters.rules.levels.replay import Replay, standing_after
from characters.rules.levels.standing import LANGUAGES
from inventory.goods.money import add

SCORE_TRIES = 60


def _needs(book: Rulebook, build: Build, kind: str) -> list[tuple[int, Prerequisite]]:
    """The prerequisites of one kind that its feats rest on, each with the level of the feat."""
    return [
        (at, need)
        for at, level in enumerate(build.levels, 1)
        for pick in level.feats
        if pick.feat in book.feats
        for need in book.feats[pick.feat].prerequisites
        if need.kind == kind
    ]


def reroll_scores(book: Rulebook, data: CharacterData, rng: Random, method: str = "4d6") -> CharacterData:
    """Prefers scores under which the feats, skills and spells that it has stay legal."""
    before, data = data, deepcopy(data)
    build, concept = data.build, concept_of(book, data)
    increases = [level.ability_increase for level in build.levels]
    floors = least_scores(concept, [level.character_class for level in build.levels], increases)
    for at, need in _needs(book, build, "ability"):
        if need.subject in build.base_scores:
            least = need.minimum - concept.race.adjustment(need.subject) - increases[:at].count(need.subject)
            if build.base_scores[need.subject] >= least:  # or else a bonus feat waived it
                floors[need.subject] = max(floors.get(need.subject, 0), least)
    faults = len(Replay(book, build).problems)
    lesser = [each for each in reversed(concept.plan.abilities[2:]) if each not in floors]
    wits = modifier(build.base_scores["int"])
    for _ in range(SCORE_TRIES):
        scores = build.base_scores = roll_scores(method, concept.plan.abilities, floors, rng, build.variants)
        # The skill points stay if a lesser ability can hand Intelligence its old modifier.
        alike = [each for each in lesser if modifier(scores[each]) == wits]
        if alike and "int" in lesser and "int" not in alike:
            scores["int"], scores[alike[0]] = scores[alike[0]], scores["int"]
        if len(Replay(book, build).problems) <= faults:
            break
    else:  # no roll had the Intelligence that its skill points need
        data = reroll_skills(book, data, rng)
        _refit_languages(book, data, rng)
    return refit_spells(book, before, data, rng)


def _refit_languages(book: Rulebook, data: CharacterData, rng: Random) -> None:
    """Drops or adds first-level languages, to as many as Intelligence gives."""
    choices = data.build.levels[0].choices
    spoken = choices.pop(LANGUAGES, [])
    has = standing_after(book, data.build, 1)
    for key in spoken:
        if LANGUAGES in has.open_picks() and not has.why_not_pick(LANGUAGES, key):
            has.pick(LANGUAGES, key)
            choices.setdefault(LANGUAGES, []).append(key)
    make_picks(concept_of(book, data), has, choices, book.groups.keys() - {LANGUAGES}, rng)


def reroll_looks(book: Rulebook, data: CharacterData, rng: Random) -> CharacterData:
    data = deepcopy(data)
    build = data.build
    first_class = book.classes[build.levels[0].character_class]
    build.appearance = roll_looks(book, race_of(book, build.race), first_class, build.gender, rng)
    add_years(build.appearance, race_of(book, build.race), len(build.levels), rng)
    return data


def reroll_skills(book: Rulebook, data: CharacterData, rng: Random) -> CharacterData:
    """Points that bought a language, or that a feat rests on, stay where they are."""
    data = deepcopy(data)
    build = data.build
    needed = {need.subject for _, need in _needs(book, build, "skill-ranks")}
    kept = {key for key, row in book.skills.items() if not row.ability or needed & {key, row.family}}
    for at, level in enumerate(build.levels, 1):
        points = level.skill_points = {key: spent for key, spent in level.skill_points.items() if key in kept}
        concept = concept_of(book, data, level.character_class)
        spender = SkillSpender(concept, standing_after(book, build, at), rng, leave=kept)
        points |= spender.spend()
    return data


def reroll_feats(book: Rulebook, data: CharacterData, rng: Random) -> CharacterData:
    before, data = data, deepcopy(data)
    build = data.build
    for level in build.levels:
        level.feats = []
    for at, level in enumerate(build.levels, 1):
        concept = concept_of(book, data, level.character_class)
        level.feats = FeatChooser(concept, standing_after(book, build, at), rng).fill_slots()
    return refit_spells(book, before, data, rng)


def reroll_spells(book: Rulebook, data: CharacterData, rng: Random) -> CharacterData:
    """The new spells are all uncast, since the old marks pointed into the old lists."""
    build, play = replace(data.build, spells={}), replace(data.play, prepared_cast={})
    return top_up_spells(book, replace(data, build=build, play=play), rng)


def reroll_gear(book: Rulebook, data: CharacterData, rng: Random) -> CharacterData:
    """Trades in what the generator bought, and shops again. Every other item stays, and no wealth is made."""
    before, data = data, deepcopy(data)
    concept = concept_of(book, data)
    concept.weapon = trained_weapon(book, data.build)
    kept, concept.budget_cp = take_back(concept, data)
    bought = go_shopping(concept, standing_after(book, data.build), data.build, kept, rng)
    data.loadout = replace(bought, purse=add(kept.purse, bought.purse))
    return refit_spells(book, before, data, rng)


REROLLS: dict[str, Callable[[Rulebook, CharacterData, Random], CharacterData]] = {
    "scores": reroll_scores,
    "looks": reroll_looks,
    "skills": reroll_skills,
    "feats": reroll_feats,
    "spells": reroll_spells,
    "gear": reroll_gear,
}
