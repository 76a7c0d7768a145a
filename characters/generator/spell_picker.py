"""Drawing a varied, useful handful from a list of spells."""

from collections.abc import Collection, Iterable, Sequence
from math import log
from random import Random

from characters.generator.concept import Concept
from characters.generator.preferences import USUAL_WEIGHT
from characters.rules.spell_rules import barred_descriptors, why_barred
from characters.rules.standing import Standing
from characters.rules.tables import Spell

SAME_ROLE = 0.4  # each spell taken makes the others of its role this much less likely
# How much a second copy of a prepared spell is worth, against the first.
SECOND_COPY = {"attack": 0.35, "control": 0.1, "healing": 0.5, "summon": 0.25}
SECOND_COPY_OTHERWISE = 0.01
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

    def pick(self, spells: Sequence[Spell], count: int, power: int) -> list[Spell]:
        """Different spells: fewer than `count` if they run out. A higher power keeps to the staples."""
        return self._race(spells, count, power, None) if count > 0 else []

    def prepare(self, spells: Sequence[Spell], count: int, ready: Collection[str]) -> list[Spell]:
        """Repeats are allowed, among these and of the spells that are `ready` in other slots."""
        return self._race(spells, count, 3, ready)

    def _race(
        self, spells: Sequence[Spell], count: int, power: int, ready: Collection[str] | None
    ) -> list[Spell]:
        """Each spell's chance to come first is its liking to the power."""
        random = self.rng.random
        merits = [liking**power for liking in self._likings(spells)]
        for at, spell in enumerate(spells):
            if ready and spell.key in ready:
                merits[at] *= SECOND_COPY.get(spell.role, SECOND_COPY_OTHERWISE)
        drawn = sorted([(merit / (0.05 - log(1 - random())), at) for at, merit in enumerate(merits)])
        scores = {at: score for score, at in drawn[-count - SHORTLIST :]}
        picked: list[Spell] = []
        while scores and len(picked) < count:
            best = max(scores, key=scores.__getitem__)
            role = spells[best].role
            picked.append(spells[best])
            if ready is None:
                del scores[best]
            else:
                # A lucky draw wins one slot; a second copy has to win on its merits.
                scores[best] = merits[best] = merits[best] * SECOND_COPY.get(role, SECOND_COPY_OTHERWISE)
            for at in scores:
                if spells[at].role == role:
                    scores[at] *= SAME_ROLE
        return picked

    def _likings(self, spells: Sequence[Spell]) -> list[float]:
        rated, roles = self.taste.spells, self.taste.spell_roles
        likings = []
        for spell in spells:
            liking = rated.get(spell.key, 2 * spell.weight) * roles.get(spell.role, USUAL_WEIGHT)
            if not liking or (self.converted and spell.key.startswith(self.converted)):
                liking = LEAST_LIKING
            likings.append(liking * FOCUSED_SCHOOL if spell.school in self.focus else liking)
        return likings
