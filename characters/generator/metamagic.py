"""Putting a prepared caster's metamagic feats to use."""

from collections.abc import Sequence
from random import Random

from characters.generator.chance import draw
from characters.generator.concept import Concept
from characters.rules.build import Prepared
from characters.rules.standing import Standing
from characters.rules.tables import Spell

LEAST_SLOTS = 3  # of one level, before one of them is spared for a lower spell
LEVELS_FOR_A_SECOND_USE = 6


def plan_metamagic(
    concept: Concept, has: Standing, spells: Sequence[Sequence[Spell]], empty: dict[int, int], rng: Random
) -> dict[int, Prepared]:
    """At most one spell for each level of slots. `spells` and `empty` are what is open at each level.

    The preferences say what suits a feat, in spell entries such as "empower-spell:fireball 9".
    """
    feats = [feat for key in has.feats if (feat := has.book.feats.get(key)) and feat.slot_increase]
    roomy = {level for level, count in empty.items() if count >= LEAST_SLOTS}
    liked, planned = concept.taste.spells, dict[int, Prepared]()
    # The dearest feat has the fewest slots to choose from, so it chooses first.
    feats.sort(key=lambda feat: -feat.slot_increase)
    for feat in feats * (1 + (len(roomy) > LEVELS_FOR_A_SECOND_USE)):
        used = {each.spell for each in planned.values()}
        odds = {
            (level, spell.key): weight
            for level in sorted(roomy - planned.keys())
            if level > feat.slot_increase
            for spell in spells[level - feat.slot_increase]
            if (weight := liked.get(f"{feat.key}:{spell.key}")) and spell.key not in used
        }
        if odds:
            level, key = draw(odds, rng, power=3)
            planned[level] = Prepared(key, (feat.key,))
    return planned
