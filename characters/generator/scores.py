"""Ability scores: rolled or bought, placed by a plan's priorities, and raised every fourth level."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from random import Random

from characters.generator.concept import Concept
from characters.generator.plans import casting_levels
from characters.rules.book.advancement import gains_ability_increase
from characters.rules.book.creature_races import racial_levels
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Race
from characters.rules.book.variants import (
    HIGHEST_BOUGHT,
    LOWEST_BOUGHT,
    USUAL,
    Variants,
    point_cost,
    points_spent,
)
from characters.rules.book.words import ABILITIES, MAX_LEVEL, modifier
from characters.rules.levels.spell_rules import table_slots
from characters.rules.levels.standing import Standing

ELITE = (15, 14, 13, 12, 10, 8)
# Spreads that players like, each worth exactly 25 points; docs/house-rules.md has the costs.
BOUGHT_SETS = (
    (16, 14, 13, 10, 10, 8), (16, 14, 12, 12, 9, 8), (15, 14, 14, 10, 10, 9), (15, 14, 13, 12, 10, 8),
    (16, 14, 14, 10, 9, 8), (17, 14, 12, 10, 8, 8), (16, 13, 12, 12, 10, 8),
)  # fmt: skip
# For those whom no spread above gives all that they need, the mildest first.
_STRAINED_SETS = (
    (14, 14, 14, 13, 10, 8), (15, 15, 13, 12, 8, 8), (16, 15, 12, 10, 9, 8), (16, 16, 11, 10, 8, 8),
    (17, 15, 10, 10, 8, 8), (18, 14, 11, 8, 8, 8), (17, 16, 10, 8, 8, 8),
)  # fmt: skip
_EASY_SCORE = 14  # what any method can give a second ability
MOST_TRIES = 50
FIRST_SPELLS_SCORE = 11
GOOD_SCORE = 16  # a main ability below this takes every increase
PASSABLE_SCORE, AVERAGE_SCORE = 8, 10
HARM_OF_A_LOW_SCORE = ("con", "dex", "int", "wis", "cha")  # worst first


@per_rulebook
def casting_need(book: Rulebook, class_key: str, class_level: int) -> int:
    """The score that casts the highest spells on the class's table at this level; 0 without spells."""
    slots = table_slots(book.classes[class_key], class_level)
    return max((10 + at for at, count in enumerate(slots) if count is not None), default=0)


def least_scores(concept: Concept, classes: Sequence[str], increases: Sequence[str | None]) -> dict[str, int]:
    """The least base scores to carry armor and a pack, and to keep up with the spell table at every level."""
    race = concept.race
    strength = PASSABLE_SCORE if concept.plan.armor == "none" else AVERAGE_SCORE
    floors = {"str": min(AVERAGE_SCORE, strength - race.adjustment("str"))}
    for ability, least in _casting_floors(race, _casting_needs(concept, classes), increases).items():
        floors[ability] = max(floors.get(ability, 0), least)
    return floors


def _casting_needs(concept: Concept, classes: Sequence[str]) -> list[dict[str, int]]:
    """At each level, by ability. A class whose spells come later is ready for the first of them."""
    book, innate, by_level = concept.book, concept.race.nature.casts_as, []
    for levels in casting_levels(book, concept.race, classes):
        needs: dict[str, int] = {}
        for key in {**levels, **innate}:
            level = levels.get(key, 0) + innate.get(key, 0)
            if level and (ability := book.classes[key].casting_ability) and book.classes[key].casting:
                needs[ability] = max(needs.get(ability, FIRST_SPELLS_SCORE), casting_need(book, key, level))
        by_level.append(needs)
    return by_level


def _casting_floors(
    race: Race, needs: Sequence[Mapping[str, int]], increases: Sequence[str | None]
) -> dict[str, int]:
    floors: dict[str, int] = {}
    for at, by_ability in enumerate(needs):
        for ability, need in by_ability.items():
            least = need - increases[: at + 1].count(ability)
            floors[ability] = max(floors.get(ability, least), least)
    return {ability: max(0, least - race.adjustment(ability)) for ability, least in floors.items()}


def plan_increases(concept: Concept, classes: Sequence[str]) -> list[str | None]:
    """One for each level. They go to the main ability, unless another class's spells cannot do without."""
    main, born = concept.plan.abilities[0], len(racial_levels(concept.book, concept.race.key))
    gaining = [at for at in range(len(classes)) if gains_ability_increase(born + at + 1)]

    def by_level(abilities: Sequence[str]) -> list[str | None]:
        chosen = dict(zip(gaining, abilities, strict=True))
        return [chosen.get(at) for at in range(len(classes))]

    needs = _casting_needs(concept, classes) if len(set(classes)) > 1 else [{}]
    options = dict.fromkeys(
        (main, *(ability for ability, need in needs[-1].items() if need > _EASY_SCORE - 2))
    )
    if len(options) == 1:
        return by_level([main] * len(gaining))

    def strain(increases: Sequence[str | None]) -> int:
        floors = _casting_floors(concept.race, needs, increases).items()
        return sum(max(0, least - _EASY_SCORE - (ability == main)) ** 2 for ability, least in floors)

    return min(map(by_level, product(options, repeat=len(gaining))), key=strain)


def roll_set(rng: Random) -> list[int]:
    throws = ([int(rng.random() * 6) + 1 for _ in range(4)] for _ in ABILITIES)
    return sorted((sum(dice) - min(dice) for dice in throws), reverse=True)


def place_scores(
    values: Sequence[int], priorities: Sequence[str], floors: Mapping[str, int]
) -> dict[str, int]:
    """Best to the first priority, but an ability with a floor jumps the queue as far as it must."""
    left, placed = list(values), {}
    for ability in sorted(floors, key=floors.__getitem__, reverse=True):
        due = values[priorities.index(ability)]
        enough = [value for value in left if value >= max(due, floors[ability])]
        placed[ability] = enough[-1] if enough else left[0]
        left.remove(placed[ability])
    placed |= zip((ability for ability in priorities if ability not in placed), left, strict=True)
    return {ability: placed[ability] for ability in ABILITIES}


def _meets(scores: Mapping[str, int], floors: Mapping[str, int]) -> bool:
    return all(scores[ability] >= least for ability, least in floors.items())


def _roll(priorities: Sequence[str], floors: Mapping[str, int], rng: Random) -> dict[str, int]:
    for _ in range(MOST_TRIES):
        values = roll_set(rng)
        scores = place_scores(values, priorities, floors)
        if values[0] > 13 and sum(map(modifier, values)) > 0 and _meets(scores, floors):
            break
    return {ability: max(score, floors.get(ability, 0)) for ability, score in scores.items()}


def _buy(priorities: Sequence[str], floors: Mapping[str, int], rng: Random) -> dict[str, int]:
    placings = [place_scores(values, priorities, floors) for values in BOUGHT_SETS]
    enough = [scores for scores in placings if _meets(scores, floors)]
    if enough:
        return rng.choice(enough)
    strained = (place_scores(values, priorities, floors) for values in _STRAINED_SETS)
    # Falling short of a high score costs spells; falling short of a low one, only a heavier pack.
    return min(
        strained, key=lambda scores: sum(max(0, low - scores[key]) * low**4 for key, low in floors.items())
    )


def spend_exactly(
    scores: dict[str, int], total: int, priorities: Sequence[str], floors: Mapping[str, int]
) -> dict[str, int]:
    """Turns a spread of the usual points into one of another total, a step at a time."""

    def worth(ability: str, score: int) -> float:
        """Of the step up to this score, for each point that it costs."""
        needed = 100 if score <= floors.get(ability, 0) else 1
        price = point_cost(score) - point_cost(score - 1)
        return needed * math.pow(len(priorities) - priorities.index(ability), 1.5) / price / (score - 6)

    while points_spent(scores) > total:
        raised = (ability for ability in priorities if scores[ability] > LOWEST_BOUGHT)
        scores[min(raised, key=lambda ability: worth(ability, scores[ability]))] -= 1
    while affordable := [
        ability
        for ability, score in scores.items()
        if score < HIGHEST_BOUGHT and points_spent(scores | {ability: score + 1}) <= total
    ]:
        scores[max(affordable, key=lambda ability: worth(ability, scores[ability] + 1))] += 1
    return scores


def roll_scores(
    method: str, priorities: Sequence[str], floors: Mapping[str, int], rng: Random, variants: Variants = USUAL
) -> dict[str, int]:
    order = list(priorities)
    if rng.random() < 0.5:  # not everyone neglects the same thing
        at = rng.randrange(3, len(order) - 1)
        order[at], order[at + 1] = order[at + 1], order[at]
    if variants.point_buy is not None:
        return spend_exactly(_buy(order, floors, rng), variants.point_buy, order, floors)
    if method == "elite":
        return place_scores(ELITE, order, floors)
    if method == "points":
        return _buy(order, floors, rng)
    scores = _roll(order, floors, rng)
    _hide_bad_roll(scores, [ability for ability in priorities[2:] if ability not in floors])
    return scores


def _hide_bad_roll(scores: dict[str, int], lesser: Sequence[str]) -> None:
    """Among the `lesser` abilities, moves a very low score to the one in which it hurts least."""
    ranked = [ability for ability in HARM_OF_A_LOW_SCORE if ability in lesser]
    for at, ability in enumerate(ranked):
        donor = next((each for each in ranked[:at:-1] if scores[each] >= PASSABLE_SCORE), None)
        if donor and scores[ability] < PASSABLE_SCORE:
            scores[ability], scores[donor] = scores[donor], scores[ability]


def choose_increase(has: Standing, class_key: str, priorities: Sequence[str], last: bool) -> str:
    """For the level about to begin. `last` says that no further increase is planned."""
    levels = {key: has.casting_level(key) for key in (*has.class_levels, class_key)}
    advancing = {each.target for each in has.advances if each.by.key == class_key}
    for key, level in levels.items():
        ability = has.book.classes[key].casting_ability
        # This increase has to serve for four levels.
        reached = min(MAX_LEVEL, level + 4) if key == class_key or key in advancing else level
        if ability and has.scores[ability] < casting_need(has.book, key, reached):
            return ability
    odd = [ability for ability in priorities[:3] if has.scores[ability] % 2]
    return odd[0] if last and odd and has.scores[priorities[0]] >= GOOD_SCORE else priorities[0]
