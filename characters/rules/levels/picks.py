"""The part of a Standing that receives features, and says what may be picked from the groups they offer."""

from dataclasses import dataclass

from characters.rules.book.options import pick_options
from characters.rules.book.rulebook import group_options
from characters.rules.book.tables import Feature
from characters.rules.levels.advancing import Advance
from characters.rules.levels.castable import within_reach
from characters.rules.levels.feat_slots import FeatSlot, WithFeatSlots
from characters.rules.levels.prerequisites import why_unmet
from characters.rules.levels.sources import Source

LANGUAGES = "languages"


@dataclass(slots=True)
class Offer:
    """Picks still to make from a group. One that is left open can be made at a later level."""

    group: str
    left: int
    feature: str = ""
    class_key: str = ""
    any_language: bool = False


class WithPicks(WithFeatSlots):
    current: str  # the class of the level in hand
    skill_points: int  # left at this level
    offers: list[Offer]
    picked: dict[str, list[str]]  # by group
    picked_for: dict[str, list[str]]  # by the feature that offered the pick
    times: dict[str, int]  # that an option was picked or raised, by feature key

    def _receive(self, feature: Feature, class_key: str) -> None:
        self.gain_feature(feature.key, class_key)
        self.skill_points -= feature.skill_cost
        if feature.feat_slot:
            self.feat_slots.append(FeatSlot("class" if class_key else "race", feature.name, feature))
        group = self.book.groups.get(feature.pick_from)
        if group and not (group.once and (group.key in self.picked or group.key in self.open_picks())):
            count = feature.picks + (self.modifier(feature.picks_ability) if feature.picks_ability else 0)
            if count > 0:
                self.offers.append(Offer(group.key, count, feature.key, class_key))

    def open_picks(self) -> dict[str, int]:
        """How many picks each group still offers. Making one can open another."""
        left: dict[str, int] = {}
        for offer in self.offers:
            left[offer.group] = left.get(offer.group, 0) + offer.left
        return left

    def companion_level(self, kind: str) -> int:
        return self.total(f"companion-level:{kind}")

    def why_not_pick(self, group_key: str, key: str) -> str:
        group = self.book.groups[group_key]
        if key not in pick_options(self.book, group_key):
            return "is not one of the options"
        if group.raises:
            return "" if key in self.picked.get(group.raises, ()) else "has not been picked yet"
        if group.options == "languages":
            return "is already spoken" if key in self.languages else self._why_not_language(key)
        if group.options == "companions":
            least = self.book.creatures[key].companion_from or 1
            return "" if self.companion_level(group.companion) >= least else f"needs companion level {least}"
        if group.options == "classes":
            return "" if self._advance_for(key) else "is not a class that this level can advance"
        if group.options == "spells":
            return self._why_not_spell(group_key, key)
        if group.only == "untrained" and self.ranks.get(key):
            return "already has ranks"
        feature = group_options(self.book, group_key).get(key)
        if key in self.picked.get(group_key, ()) and not (feature and feature.repeatable):
            return "is already picked"
        if feature is None:
            return ""
        offer = self._offer_for(group_key, key)
        if offer and offer.feature and self.book.features[offer.feature].option == key:
            return "is the very choice that calls for this pick"
        return why_unmet(feature.prerequisites, self)

    def _why_not_spell(self, group_key: str, key: str) -> str:
        offer = self._offer_for(group_key, key)
        caster = self.caster_behind(offer.class_key if offer else self.current)
        reach = within_reach(self, self.book.classes[caster], [self.book.spells[key]]) if caster else []
        return "" if reach else "is not a spell that this character can cast"

    def legal_picks(self, group_key: str) -> list[str]:
        return [key for key in pick_options(self.book, group_key) if not self.why_not_pick(group_key, key)]

    def pick(self, group_key: str, key: str) -> bool:
        """Returns whether anything offered the pick. A new companion replaces the old, and needs no offer."""
        group = self.book.groups[group_key]
        offer = self._offer_for(group_key, key)
        if group.options == "classes":
            return self._pick_caster(key, offer)
        replacing = bool(group.companion) and group_key in self.picked
        if replacing:
            self._dismiss(group_key)
        self.picked.setdefault(group_key, []).append(key)
        class_key = offer.class_key if offer else self.current
        if offer:
            self._use(offer)
        if offer and offer.feature:
            self.picked_for.setdefault(offer.feature, []).append(key)
            effects = tuple(
                row for row in self.book.features[offer.feature].effects if "{choice}" in row.target
            )
            self.add_source(Source("", "choice", effects, offer.feature, class_key, (key,)))
        if group.options == "languages" and key not in self.languages:
            self.languages.append(key)
        option = group_options(self.book, group.raises or group_key).get(key)
        if option:
            if group.raises or option.repeatable or option.key not in self.times:
                self.times[option.key] = self.times.get(option.key, 0) + 1
            if not group.raises:
                self._receive(option, class_key)
        self.retry_grants()
        return offer is not None or replacing

    def _use(self, offer: Offer) -> None:
        offer.left -= 1
        self.offers = [each for each in self.offers if each.left]

    def _pick_caster(self, class_key: str, offer: Offer | None) -> bool:
        """Naming the only class that a level can advance is needless, and no fault."""
        advance = self._advance_for(class_key)
        if advance:
            advance.target, advance.picked = class_key, True
            if offer and len(advance.options) > 1:
                self._use(offer)
        return bool(advance or offer)

    def _dismiss(self, group_key: str) -> None:
        for key in self.picked.pop(group_key):
            if option := group_options(self.book, group_key).get(key):
                self.features.pop(option.key, None)
                self.times.pop(option.key, None)

    def _offer_for(self, group_key: str, key: str) -> Offer | None:
        offers = [offer for offer in self.offers if offer.group == group_key]
        if group_key == LANGUAGES and len(offers) > 1:
            offers = [offer for offer in offers if self._teaches(offer, key)] or offers
        return offers[0] if offers else None

    def _teaches(self, offer: Offer, key: str) -> bool:
        language = self.book.languages.get(key)
        if offer.any_language or self.race.any_bonus_language or offer.feature:
            return language is not None and not language.secret
        return key in self.race.bonus_languages or key in self.book.classes[offer.class_key].bonus_languages

    def _why_not_language(self, key: str) -> str:
        offer = self._offer_for(LANGUAGES, key)
        return "" if offer is None or self._teaches(offer, key) else "is not open to this race or class"

    def _advance_for(self, class_key: str) -> Advance | None:
        waiting = (each for each in self.advances if each.level == self.level and not each.picked)
        return next((each for each in waiting if class_key in each.options), None)
