"""Putting a prepared caster's metamagic feats to use."""

from collections.abc import Sequence
from random import Random

from characters.generator.chance import draw
from characters.generator.concept import Concept
from characters.rules.book.tables import Spell
from characters.rules.build import Prepared
from characters.rules.levels.standing import Standing

LEAST_SLOTS = 3  # of one level, before one of them is spared for a lower spell
LEVELS_FOR_A_SECOND_USE = 6


def plan_metamagic(
    concept: Concept, has: Standing, spells: Sequence[Sequence[Spell]], empty: dict[int, int], rng: Random
) -> dict[int, Prepared]:
    """At most one spell for each level of slots. `spells` and `empty` are what is open at each level."""
    feats = [feat for key in has.feats if (feat := has.book.feats.get(key)) and feat.slot_increase]
    roomy = {level for level, count in empty.items() if count >= LEAST_SLOTS}
    unused = {spell.key: at for at, each in enumerate(spells) for spell in each} if feats else {}
    planned: dict[int, Prepared] = {}
    # The dearest feat has the fewest slots to choose from, so it chooses first.
    feats.sort(key=lambda feat: -feat.slot_increase)
    for feat in feats * (1 + (len(roomy) > LEVELS_FOR_A_SECOND_USE)):
        odds = {
            key: weight
            for key, weight in concept.taste.metamagic.get(feat.key, {}).items()
            if key in unused and unused[key] + feat.slot_increase in roomy
        }
        if odds:
            key = draw(odds, rng, power=3)
            level = unused.pop(key) + feat.slot_increase
            planned[level] = Prepared(key, (feat.key,))
            roomy.remove(level)
    return planned
