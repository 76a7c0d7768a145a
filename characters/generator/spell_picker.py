"""Drawing a varied, useful handful from a list of spells."""

from collections.abc import Iterable, Sequence
from math import log
from random import Random

from characters.generator.concept import Concept
from characters.generator.preferences import USUAL_WEIGHT
from characters.rules.spell_rules import barred_descriptors, why_barred
from characters.rules.standing import Standing
from characters.rules.tables import Spell

SAME_ROLE = 0.4  # each spell taken makes the others of its role this much less likely
# How much a second copy of a prepared spell is worth, against the first.
SECOND_COPY = {"attack": 0.5, "control": 0.3, "healing": 0.5, "summon": 0.4}
SECOND_COPY_OTHERWISE = 0.08
FOCUSED_SCHOOL = 1.2
LEAST_LIKING = 0.05
SHORTLIST = 8  # runners-up kept beside the number wanted, so that roles can still be mixed


class SpellPicker:
    def __init__(self, concept: Concept, has: Standing, rng: Random) -> None:
        self.rng, self.taste = rng, concept.taste
        class_key = concept.plan.character_class
        self.prohibited = has.granted_to(class_key, "prohibited")
        self.descriptors = barred_descriptors(has, class_key)
        self.focus = {choice for choices in has.feats.values() for choice in choices if choice}
        # A spell that any slot converts to is not worth preparing.
        self.converted = tuple(f"{prefix}-" for prefix in has.granted_to(class_key, "spontaneous"))

    def allowed(self, spells: Iterable[Spell]) -> list[Spell]:
        offered = [spell for spell in spells if not spell.retired]
        if self.prohibited or self.descriptors:
            return [spell for spell in offered if not why_barred(spell, self.prohibited, self.descriptors)]
        return offered

    def pick(self, spells: Sequence[Spell], count: int, repeats: bool = False, power: int = 3) -> list[Spell]:
        """Fewer than `count` only if the spells run out. A higher power keeps closer to the staples."""
        if count <= 0:
            return []
        shortlist = sorted(zip(self._scores(spells, power), range(len(spells)), strict=True), reverse=True)
        scores = {at: score for score, at in shortlist[: count + SHORTLIST]}
        picked: list[Spell] = []
        while scores and len(picked) < count:
            best = max(scores, key=scores.__getitem__)
            role = spells[best].role
            picked.append(spells[best])
            if repeats:
                # A lucky draw wins one slot; a second copy has to beat the field on its merits.
                others = [score for at, score in scores.items() if at != best]
                scores[best] = max(others, default=1) * SECOND_COPY.get(role, SECOND_COPY_OTHERWISE)
            else:
                del scores[best]
            for at in scores:
                if spells[at].role == role:
                    scores[at] *= SAME_ROLE
        return picked

    def _scores(self, spells: Sequence[Spell], power: int) -> list[float]:
        """A race in which each spell's chance to come first is its liking to the power."""
        rated, roles, random = self.taste.spells, self.taste.spell_roles, self.rng.random
        scores = []
        for spell in spells:
            liking = rated.get(spell.key, 2 * spell.weight) * roles.get(spell.role, USUAL_WEIGHT)
            if spell.school in self.focus:
                liking *= FOCUSED_SCHOOL
            if not liking or (self.converted and spell.key.startswith(self.converted)):
                liking = LEAST_LIKING
            scores.append(liking**power / (0.05 - log(1 - random())))
        return scores
