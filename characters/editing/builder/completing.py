"""“Pick for me” and “Finish for me”: the generator's choices around the player's. Each returns a copy."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import fields, replace
from random import Random
from typing import TypeVar, cast

from characters.editing.builder.draft import (
    Draft,
    count_money,
    drop_picked_gear,
    money_left_cp,
    set_classes,
    set_race,
)
from characters.editing.levels import fill_level
from characters.generator.advance import top_up_spells
from characters.generator.concept import concept_for, concept_of
from characters.generator.names import random_name
from characters.generator.outline import Outline
from characters.generator.picks import make_picks
from characters.generator.plans import plans_for
from characters.generator.reroll import reroll_looks
from characters.generator.routes import rehearse
from characters.generator.scores import least_scores, place_scores, plan_increases, roll_scores, spend_exactly
from characters.generator.shopping.trip import go_shopping
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, base_classes
from characters.rules.book.variants import HIGHEST_BOUGHT, LOWEST_BOUGHT, points_spent
from characters.rules.book.words import ABILITIES, ALIGNMENTS, GENDERS
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import Replay, standing_after
from inventory.goods.gear import Loadout

T = TypeVar("T")

MOST_TRIES = 5  # at finishing with no problem


def _faults(book: Rulebook, draft: Draft) -> tuple[int, int]:
    """The rules that it breaks, and the length of what they say, which grows with each thing missing."""
    broken = [each for each in compute_sheet(book, draft).problems if each.code != "unspent"]
    return len(broken), sum(len(each.message) for each in broken if each.code == "class")


def _best_fit(
    book: Rulebook, draft: Draft, options: Sequence[T], choose: Callable[[Draft, T], object]
) -> Draft:
    """With the first of the options that breaks the fewest rules."""
    if not options:
        raise ValueError("This site offers nothing to pick from just now. Tell its admin.")
    tried = [deepcopy(draft) for _ in options]
    for each, option in zip(tried, options, strict=True):
        choose(each, option)
    return min(tried, key=lambda each: _faults(book, each))


def pick_race(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    keys = [row.key for row in by_name(book.races.values())]
    return _best_fit(book, draft, rng.sample(keys, len(keys)), lambda each, key: set_race(book, each, key))


def pick_classes(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    """One class, at the level that the draft has, and with a use for its best score."""
    scores, level = draft.build.base_scores, len(draft.classes()) or 1
    keys = [row.key for row in base_classes(book)]
    rng.shuffle(keys)
    keys.sort(key=lambda key: -max((scores[plan.abilities[0]] for plan in plans_for(book, key)), default=0))
    return _best_fit(book, draft, keys, lambda each, key: set_classes(book, each, [key] * level, rng))


def _least_for_choices(book: Rulebook, draft: Draft) -> dict[str, int]:
    """The scores that the feats, skill points and languages already chosen rest on."""
    best = dict.fromkeys(ABILITIES, HIGHEST_BOUGHT)
    scores = range(LOWEST_BOUGHT, HIGHEST_BOUGHT + 1)

    def faults(changed: dict[str, int]) -> int:
        problems = Replay(book, replace(draft.build, base_scores=best | changed)).problems
        return sum(each.code != "unspent" and each.about != "scores" for each in problems)

    fewest, floors = faults({}), {}
    for ability in ABILITIES:
        if faults({ability: scores[0]}) > fewest:
            enough = [faults({ability: score}) <= fewest for score in scores]
            floors[ability] = scores[bisect_left(enough, True)]
    return floors


def pick_scores(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    """By the method that was chosen. Dice that were rolled here are placed, and not rolled again."""
    draft = deepcopy(draft)
    build, classes = draft.build, [level.character_class for level in draft.build.levels]
    concept = concept_of(book, draft)
    if not concept.weapon:  # nothing says yet how it fights
        outline = Outline(concept.race, tuple(classes), (build.alignment,), (), ())
        concept = concept_for(book, outline, build.alignment, build.budget_cp, rng)
    planned = plan_increases(concept, classes)
    increases = [level.ability_increase or each for level, each in zip(build.levels, planned, strict=True)]
    floors = least_scores(concept, classes, increases)
    for more in (rehearse(book, concept.race, classes).floors, _least_for_choices(book, draft)):
        floors |= {ability: max(least, floors.get(ability, 0)) for ability, least in more.items()}
    if draft.method == "rolled" and draft.rolls:
        build.base_scores = place_scores(draft.rolls, concept.plan.abilities, floors)
    elif draft.method == "array":
        build.base_scores = roll_scores("elite", concept.plan.abilities, floors, rng)
    else:
        method = "points" if draft.method == "points" else "4d6"
        build.base_scores = roll_scores(method, concept.plan.abilities, floors, rng, build.variants)
    draft.undecided.discard("scores")
    return draft


def with_calling(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    """With a race and a class, if they were left open."""
    draft = pick_classes(book, draft, rng) if "classes" in draft.undecided else draft
    return pick_race(book, draft, rng) if "race" in draft.undecided else draft


def with_basics(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    """With all that skills, feats, spells and gear are picked to suit."""
    draft = with_calling(book, draft, rng)
    draft = pick_scores(book, draft, rng) if "scores" in draft.undecided else draft
    if not draft.build.alignment:
        keys = rng.sample(list(ALIGNMENTS), len(ALIGNMENTS))
        draft = _best_fit(book, draft, keys, lambda each, key: setattr(each.build, "alignment", key))
    return draft


def fill_levels(book: Rulebook, data: CharacterData, rng: Random, *, skills: bool = True) -> CharacterData:
    """Every level's picks, with the companions that the classes offer."""
    for number in range(1, len(data.build.levels) + 1):
        data = fill_level(book, data, number, rng, skills=skills)
    others = {key for key, group in book.groups.items() if not group.companion}
    has = standing_after(book, data.build)
    make_picks(concept_of(book, data), has, data.build.levels[-1].choices, others, rng)
    return data


def pick_gear(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    """Spends what the player's own items leave. What was picked before is picked anew."""
    draft = deepcopy(draft)
    drop_picked_gear(draft)
    count_money(book, draft)
    concept = concept_of(book, draft)
    concept.budget_cp = max(0, money_left_cp(book, draft))
    has = standing_after(book, draft.build)
    draft.loadout = go_shopping(concept, has, draft.build, Loadout(draft.loadout.items), rng)
    count_money(book, draft)
    return draft


def pick_details(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    draft = deepcopy(draft)
    build = draft.build
    if "gender" in draft.undecided:
        build.gender = rng.choice(GENDERS)
    if "name" in draft.undecided:
        build.name = random_name(book, standing_after(book, build, 0).race, build.gender, rng)
    draft.undecided -= {"gender", "name"}
    rolled = reroll_looks(book, draft, rng).build.appearance
    for each in fields(rolled):
        setattr(
            build.appearance, each.name, getattr(build.appearance, each.name) or getattr(rolled, each.name)
        )
    return draft


def _finished(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    draft = deepcopy(with_basics(book, draft, rng))
    scores, points = draft.build.base_scores, draft.build.variants.points
    if draft.method == "points" and points_spent(scores) < points and min(scores.values()) >= LOWEST_BOUGHT:
        spend_exactly(scores, points, concept_of(book, draft).plan.abilities, {})
    draft = cast(Draft, fill_levels(book, draft, rng))
    if not any(gear.generated for gear in draft.loadout.items):
        # Spellbooks are bought for the spells known, and what is bought can add slots to prepare.
        learned = top_up_spells(book, draft, rng).build.spells
        for key, picks in learned.items():
            picks.prepared = draft.build.spells[key].prepared if key in draft.build.spells else []
        draft.build.spells = learned
        draft = pick_gear(book, draft, rng)
    return pick_details(book, cast(Draft, top_up_spells(book, draft, rng)), rng)


def finish(book: Rulebook, draft: Draft, rng: Random) -> Draft:
    """Everything that is left. The picks can fall short of a prestige class, so it may try again."""
    tried = []
    for _ in range(MOST_TRIES):
        finished = _finished(book, draft, rng)
        tried.append((len(compute_sheet(book, finished).problems), finished))
        if not tried[-1][0]:
            break
    return min(tried, key=lambda each: each[0])[1]
