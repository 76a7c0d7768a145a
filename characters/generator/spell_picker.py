"""Drawing a varied, useful handful from a list of spells."""

from collections.abc import Collection, Iterable, Sequence
from random import Random

from characters.generator.concept import Concept
from characters.generator.taste import LEAST_LIKING
from characters.rules.book.rulebook import Rulebook, per_rulebook, spell_list
from characters.rules.book.tables import Spell
from characters.rules.levels.spell_rules import barred_descriptors, why_barred
from characters.rules.levels.standing import Standing

SAME_ROLE = 0.4  # each spell taken makes the others of its role this much less likely
# How much a second copy of a prepared spell is worth, against the first.
SECOND_COPY = {"attack": 0.35, "control": 0.1, "healing": 0.5, "summon": 0.25}
SECOND_COPY_OTHERWISE = 0.01
FOCUSED_SCHOOL = 1.2
# No list is complete without these roles, so each is this much more likely until it has a spell.
BASIC_ROLES, STILL_MISSING = ("attack", "defense", "utility"), 4
LONGEST_ODDS = 0.03  # luck multiplies a merit by at most one over this
SHORTLIST = 6  # runners-up kept beside the number wanted, so that roles can still be mixed


def _allowed(
    spells: Iterable[Spell], prohibited: Collection[str], descriptors: Collection[str]
) -> list[Spell]:
    offered = [spell for spell in spells if not spell.retired]
    if not (prohibited or descriptors):
        return offered
    return [spell for spell in offered if not why_barred(spell, prohibited, descriptors)]


@per_rulebook
def _open_list(
    book: Rulebook, class_key: str, prohibited: tuple[str, ...], descriptors: frozenset[str]
) -> list[list[Spell]]:
    return [_allowed(spells, prohibited, descriptors) for spells in spell_list(book, class_key)]


@per_rulebook
def _places(book: Rulebook, class_key: str) -> dict[str, tuple[int, int, Spell]]:
    """By key, each spell of the class's list after its level and its place on that level."""
    by_level = enumerate(spell_list(book, class_key))
    return {spell.key: (level, at, spell) for level, spells in by_level for at, spell in enumerate(spells)}


class SpellPicker:
    def __init__(self, concept: Concept, has: Standing, rng: Random) -> None:
        self.rng, self.taste = rng, concept.taste
        self.missing = set(BASIC_ROLES)
        self.required: Collection[str] = ()  # by a prestige class
        class_key = concept.plan.character_class
        self.prohibited = tuple(has.granted_to(class_key, "prohibited"))
        self.descriptors = frozenset(barred_descriptors(has, class_key))
        # By spell level, what this character may have of its class's list.
        self.open = _open_list(has.book, class_key, self.prohibited, self.descriptors)
        self._places = _places(has.book, class_key)
        self.focus = {choice for choices in has.feats.values() for choice in choices if choice}
        # A spell that any slot converts to is not worth preparing.
        self.converted = tuple(f"{prefix}-" for prefix in has.granted_to(class_key, "spontaneous"))

    def allowed(self, spells: Iterable[Spell]) -> list[Spell]:
        return _allowed(spells, self.prohibited, self.descriptors)

    def open_among(self, keys: Iterable[str]) -> list[list[Spell]]:
        """As `open`, but only these."""
        by_level: list[list[Spell]] = [[] for _ in self.open]
        for level, _, spell in sorted(filter(None, map(self._places.get, set(keys)))):
            by_level[level].append(spell)
        return [self.allowed(spells) for spells in by_level]

    def musts(
        self, spells: Sequence[Spell], have: Collection[str], room: int, most_staples: int, spare: int = 0
    ) -> list[str]:
        """The required spells that are missing, then the best staples, which leave `spare` of the room."""
        rated = self.taste.staples.get("spell", {})
        needed = spells if self.required else ()
        required = [spell for spell in needed if spell.key in self.required and spell.key not in have]
        staples = [
            spell for spell in spells if spell.key in rated and not spell.key.startswith(self.converted)
        ]
        if not (required or staples):
            return []
        missing = [spell for spell in staples if spell.key not in have and spell not in required]
        missing.sort(key=lambda spell: -rated[spell.key])
        count = min(most_staples - len(staples) + len(missing), room - spare, room - len(required))
        picked = (required + missing[: max(0, count)])[: max(0, room)]
        self.missing.difference_update([spell.role for spell in picked])
        return [spell.key for spell in picked]

    def pick(self, spells: Sequence[Spell], count: int, power: int) -> list[str]:
        """Different spells: fewer than `count` if they run out. A higher power keeps to the favorites."""
        if count >= len(spells) or count <= 0:
            return [spell.key for spell in spells[: max(0, count)]]
        return self._race(spells, self._merits(spells, power), count, repeats=False)

    def prepare(self, spells: Sequence[Spell], count: int, ready: Collection[str]) -> list[str]:
        """Repeats are allowed, among these and of the spells that are `ready` in other slots."""
        if len(spells) == 1 or not count:
            return [spells[0].key] * count
        merits = self._merits(spells, power=3)
        for at, spell in enumerate(spells if ready else ()):
            if spell.key in ready:
                merits[at] *= SECOND_COPY.get(spell.role, SECOND_COPY_OTHERWISE)
        return self._race(spells, merits, count, repeats=True)

    def _merits(self, spells: Sequence[Spell], power: int) -> list[float]:
        liked, focus, focused = self.taste.spell_likings, self.focus, FOCUSED_SCHOOL**power
        merits = [liked[spell.key] ** power * (focused if spell.school in focus else 1) for spell in spells]
        for at, spell in enumerate(spells if self.converted else ()):
            if spell.key.startswith(self.converted):
                merits[at] = LEAST_LIKING**power
        return merits

    def _race(self, spells: Sequence[Spell], merits: list[float], count: int, repeats: bool) -> list[str]:
        """The greater a spell's merit, the likelier it is to come first."""
        random = self.rng.random
        drawn = [merit / (LONGEST_ODDS + random()) for merit in merits]
        runners = sorted(range(len(spells)), key=drawn.__getitem__)[-count - SHORTLIST :]
        for at in runners if self.missing else ():
            if spells[at].role in self.missing:
                drawn[at] *= STILL_MISSING
        picked: list[str] = []
        while runners:
            best = max(runners, key=drawn.__getitem__)
            role = spells[best].role
            picked.append(spells[best].key)
            self.missing.discard(role)
            if len(picked) == count:
                break
            if repeats:
                # A lucky draw wins one slot; a second copy has to win on its merits.
                drawn[best] = merits[best] = merits[best] * SECOND_COPY.get(role, SECOND_COPY_OTHERWISE)
            else:
                runners.remove(best)
            for at in runners:
                if spells[at].role == role:
                    drawn[at] *= SAME_ROLE
        return picked
