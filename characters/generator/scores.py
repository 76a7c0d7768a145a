"""Ability scores: rolled or bought, placed by a plan's priorities, and raised every fourth level."""

from collections.abc import Mapping, Sequence
from random import Random

from characters.generator.concept import Concept
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.words import ABILITIES, MAX_LEVEL, modifier
from characters.rules.levels.spell_rules import table_slots
from characters.rules.levels.standing import Standing

ELITE = (15, 14, 13, 12, 10, 8)
# Spreads that players like, each worth exactly 25 points; docs/house-rules.md has the costs.
BOUGHT_SETS = (
    (16, 14, 13, 10, 10, 8), (16, 14, 12, 12, 9, 8), (15, 14, 14, 10, 10, 9), (15, 14, 13, 12, 10, 8),
    (16, 14, 14, 10, 9, 8), (17, 14, 12, 10, 8, 8), (16, 13, 12, 12, 10, 8),
)  # fmt: skip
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
    book, race = concept.book, concept.race
    strength = PASSABLE_SCORE if concept.plan.armor == "none" else AVERAGE_SCORE
    floors = {"str": min(AVERAGE_SCORE, strength - race.adjustment("str"))}
    for at, class_key in enumerate(classes):
        ability = book.classes[class_key].casting_ability
        if ability and book.classes[class_key].casting:
            # A class whose spells come later is ready for the first of them.
            need = max(FIRST_SPELLS_SCORE, casting_need(book, class_key, classes[: at + 1].count(class_key)))
            least = need - race.adjustment(ability) - increases[: at + 1].count(ability)
            floors[ability] = max(floors.get(ability, 0), least)
    return floors


def _roll_set(rng: Random) -> list[int]:
    throws = ([int(rng.random() * 6) + 1 for _ in range(4)] for _ in ABILITIES)
    return sorted((sum(dice) - min(dice) for dice in throws), reverse=True)


def _place(values: Sequence[int], priorities: Sequence[str], floors: Mapping[str, int]) -> dict[str, int]:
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
        values = _roll_set(rng)
        scores = _place(values, priorities, floors)
        if values[0] > 13 and sum(map(modifier, values)) > 0 and _meets(scores, floors):
            break
    return {ability: max(score, floors.get(ability, 0)) for ability, score in scores.items()}


def _buy(priorities: Sequence[str], floors: Mapping[str, int], rng: Random) -> dict[str, int]:
    placings = [_place(values, priorities, floors) for values in BOUGHT_SETS]
    enough = [scores for scores in placings if _meets(scores, floors)]
    return rng.choice(enough) if enough else _place((18, 14, 11, 8, 8, 8), priorities, floors)


def roll_scores(
    method: str, priorities: Sequence[str], floors: Mapping[str, int], rng: Random
) -> dict[str, int]:
    order = list(priorities)
    if rng.random() < 0.5:  # not everyone neglects the same thing
        at = rng.randrange(3, len(order) - 1)
        order[at], order[at + 1] = order[at + 1], order[at]
    if method == "elite":
        return _place(ELITE, order, floors)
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
    for key, level in levels.items():
        ability = has.book.classes[key].casting_ability
        # This increase has to serve for four levels.
        reached = min(MAX_LEVEL, level + 4) if key == class_key else level
        if ability and has.scores[ability] < casting_need(has.book, key, reached):
            return ability
    odd = [ability for ability in priorities[:3] if has.scores[ability] % 2]
    return odd[0] if last and odd and has.scores[priorities[0]] >= GOOD_SCORE else priorities[0]
