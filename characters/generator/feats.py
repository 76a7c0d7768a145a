"""Filling a level's feat slots."""

from collections.abc import Iterator
from random import Random

from characters.generator.chance import draw, shuffled
from characters.generator.concept import Concept
from characters.generator.plans import class_effects, top_spell_level
from characters.generator.weapons import main_weapon
from characters.rules.book.options import feat_choices
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Feat
from characters.rules.book.words import CREATURE_CHOICES
from characters.rules.build import FeatPick
from characters.rules.levels.standing import FeatSlot, Standing

UNRATED = 5.5  # a feat that no row rates is new, so it gets a fair chance
UNRATED_FOR_CASTERS = ("metamagic", "item-creation")


@per_rulebook
def _coming(book: Rulebook, class_key: str) -> frozenset[str]:
    """Feats that the class grants, or offers from a short list: taking one sooner would waste it."""
    row = book.classes[class_key]
    granted = [effect.target[5:] for effect in class_effects(book, row) if effect.target.startswith("feat:")]
    features = [book.features[gained.feature] for gained in row.features]
    listed = [key for feature in features if not feature.feat_categories for key in feature.feat_options]
    return frozenset(granted + listed)


def _is_for(feat: Feat, is_creature: bool) -> bool:
    return "monster" not in feat.categories or is_creature


@per_rulebook
def _unrated_weights(book: Rulebook, is_creature: bool, casts: bool) -> dict[str, float]:
    return {
        key: UNRATED if casts or set(feat.categories).isdisjoint(UNRATED_FOR_CASTERS) else 0
        for key, feat in book.feats.items()
        if _is_for(feat, is_creature)
    }


class FeatChooser:
    def __init__(self, concept: Concept, has: Standing, rng: Random) -> None:
        self.concept, self.has, self.rng = concept, has, rng
        self.is_creature, rated = has.nature.creature is not None, concept.taste.feats
        # The rated ones come first, and keep their ratings.
        weights = {**rated, **_unrated_weights(has.book, self.is_creature, "casts" in concept.tags), **rated}
        # Entries are "feat" or "feat:choice".
        self.wishes = shuffled({entry: weight for entry, weight in weights.items() if weight}, rng, 0.25)
        self.school = ""

    def fill_slots(self) -> list[FeatPick]:
        picks = []
        # The narrowest slots go first, so that an open one does not take what they need.
        for slot in sorted(self.has.feat_slots, key=lambda slot: slot.feature is None):
            if found := self._required(slot) or next(self._candidates(slot), None):
                picks.append(self.has.take(found[0].key, found[1], slot))
        return picks

    def _required(self, slot: FeatSlot) -> tuple[Feat, str | None] | None:
        """By the prestige class that the character is making for."""
        if not (aim := self.concept.aim):
            return None
        feats = self.has.book.feats
        liked = (feats[key] for key in self.wishes if key in feats)
        favorites = [feat for feat in (*liked, *feats.values()) if feat.categories and not feat.retired]
        return aim.feat_for(self.has, slot, self._choices, sorted(favorites, key=self._idle))

    def _choices(self, feat: Feat) -> list[str]:
        """The favorite first, and then the other skills or schools that it could have a use for."""
        has, liked = self.has, self.concept.taste.options
        others = sorted(has.ranks, key=lambda key: -has.ranks[key]) if feat.choice == "skill" else []
        if feat.choice == "school":
            others = sorted(feat_choices(has.book, "school"), key=lambda key: -liked.get(f"school:{key}", 0))
        return [key for key in (self._choice_for(feat), *others) if key and not self._prohibited(key)]

    def _candidates(self, slot: FeatSlot) -> Iterator[tuple[Feat, str | None]]:
        has, feats = self.has, self.has.book.feats
        coming = () if slot.feature and slot.feature.feat_options else _coming(has.book, has.current)
        for entry in self.wishes:
            key, _, named = entry.partition(":")
            feat = feats.get(key)
            if not feat or feat.retired or key in coming or (key in has.feats and not named):
                continue
            if not slot.lists(feat) or self._idle(feat):
                continue
            choice = (named or self._choice_for(feat)) if feat.choice else None
            if not self._prohibited(choice) and has.can_take(feat, choice, slot):
                yield feat, choice
        # With nothing left that it wants, any legal feat beats an empty slot.
        for feat in sorted(feats.values(), key=lambda feat: (bool(feat.choice), feat.key in has.feats)):
            for choice in has.choices_for(feat) if feat.choice else [None]:
                if not feat.retired and _is_for(feat, self.is_creature) and has.can_take(feat, choice, slot):
                    yield feat, choice

    def _idle(self, feat: Feat) -> bool:
        """Metamagic does nothing without a slot that it fits in, nor finesse for the strong."""
        has = self.has
        if feat.slot_increase:
            tops = (top_spell_level(has.book, key, has.casting_level(key)) for key in has.class_levels)
            return all(top <= feat.slot_increase for top in tops)
        finesse = any(effect.target == "flag:finesse" for effect in feat.effects)
        return finesse and has.modifier("dex") <= has.modifier("str")

    def _prohibited(self, choice: str | None) -> bool:
        return bool(choice) and any(f"prohibited:{choice}" in grants for grants in self.has.granted.values())

    def _choice_for(self, feat: Feat) -> str | None:
        has = self.has
        if feat.choice == "skill":
            liked, skills = self.concept.taste.skills, has.book.skills
            likings = {key: liked.get(key, liked.get(skills[key].family, 0)) for key in has.ranks}
            return max(has.ranks, key=lambda key: (has.ranks[key], likings[key]), default=None)
        if feat.choice == "school":
            self.school = self.school or self._favorite_school()
            return self.school
        if feat.choice in CREATURE_CHOICES:
            return next(iter(has.choices_for(feat)), None) if feat.choice != "spell-like" else None
        if feat.choice == "weapon" and has.nature.attacks and not (self.concept.weapon and has.nature.hands):
            return has.nature.attacks[0].choice
        weapon = main_weapon(self.concept, has, self.rng)
        return weapon.key if weapon else None

    def _favorite_school(self) -> str:
        has, liked = self.has, self.concept.taste.options
        schools = [key for key in feat_choices(has.book, "school") if not self._prohibited(key)]
        odds = {key: liked.get(f"school:{key}", 0) for key in schools}
        begun = [key for key in schools if odds[key] and any(key in named for named in has.feats.values())]
        special = [key for key in has.granted_to(has.current, "specialty") if odds.get(key)]
        return next(iter(begun + special), "") or (draw(odds, self.rng, power=3) if odds else "")
