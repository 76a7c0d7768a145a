"""A Standing is where a character stands partway through its levels, without items: what it has gained
so far, what is still to spend, and what that may be spent on.

The generator, the editor and the checker all ask here. A level goes: `begin_level`, picks, skill
points, languages (ranks can buy more), feats. Each `why_not_…` returns "" for a legal move, and each
move is recorded whether legal or not, since tables have house rules.
"""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass

from characters.rules.book.advancement import gains_feat
from characters.rules.book.bestiary import Layer
from characters.rules.book.creature_races import race_key, race_of
from characters.rules.book.growth import why_not_hit_dice
from characters.rules.book.options import feat_choices, pick_options
from characters.rules.book.rulebook import Rulebook, group_options
from characters.rules.book.tables import CharacterClass, Feat, Feature, Prerequisite, Race
from characters.rules.book.words import ALIGNMENTS, MAX_LEVEL
from characters.rules.build import FeatPick
from characters.rules.levels.advancing import Advance, advances_of, advancing_group
from characters.rules.levels.attainments import LEAST_INTELLIGENCE, Attainments
from characters.rules.levels.castable import within_reach
from characters.rules.levels.prerequisites import holds, why_unmet
from characters.rules.levels.sources import Source
from inventory.goods.lookup import folded

LANGUAGES = "languages"
ONE_HAND_STRENGTH = 13  # to learn to swing in one hand what others need two for


@dataclass(slots=True)
class Offer:
    """Picks still to make from a group. One that is left open can be made at a later level."""

    group: str
    left: int
    feature: str = ""
    class_key: str = ""
    any_language: bool = False


@dataclass(frozen=True, slots=True)
class FeatSlot:
    slot: str  # level, race or class
    label: str
    feature: Feature | None = None  # limits a class slot

    def lists(self, feat: Feat) -> bool:
        limit = self.feature
        if limit is None or not (limit.feat_categories or limit.feat_options):
            return True
        return feat.key in limit.feat_options or any(
            each in feat.categories for each in limit.feat_categories
        )

    @property
    def waives_prerequisites(self) -> bool:
        return self.feature is not None and self.feature.waives_prerequisites


class Standing(Attainments):
    def __init__(
        self,
        book: Rulebook,
        race: str,
        base_scores: Mapping[str, int],
        alignment: str = "",
        changed: Race | None = None,
    ) -> None:
        super().__init__(book, race, base_scores, alignment, changed)
        self._layers = list(self.nature.layers)  # still to come
        self.current = ""  # the class of the level in hand
        self.skill_points = 0  # left at this level
        self.feat_slots: list[FeatSlot] = []  # left at this level
        self.offers: list[Offer] = []
        self.picked: dict[str, list[str]] = {}  # by group
        self.picked_for: dict[str, list[str]] = {}  # by the feature that offered the pick
        self.times: dict[str, int] = {}  # that an option was picked or raised, by feature key
        self.taken: list[FeatPick] = []
        self.waived: list[FeatPick] = []  # those of `taken` that came without their prerequisites
        self.entry_scores: dict[str, dict[str, int]] = {}  # at each class's first level
        self._class_skills: dict[str, set[str]] = {}

    def due_layers(self) -> Iterator[Layer]:
        """Takes in each layer whose time has come, just after yielding it."""
        for layer in [each for each in self._layers if each.after <= self.level]:
            yield layer
            self._layers.remove(layer)
            self.change_scores(layer)
            self.add_source(Source(layer.name, "race", layer.effects))
            for key in layer.traits:
                self.gain_feature(key, "")

    def in_form(self, race: Race) -> "Standing":
        """The same character in another body."""
        changed = copy(self)
        changed.race, changed.nature = race, race.nature
        changed.tags = self.tags - {f"size:{self.race.size}"} | {f"size:{race.size}"}
        return changed

    def why_not_class(self, character_class: CharacterClass) -> str:
        unmet = why_unmet(self.missing_for(character_class), self)
        return ", and ".join(filter(None, (self.why_barred_from(character_class), unmet)))

    def why_no_more_dice(self, class_key: str) -> str:
        """A whole sentence, if the class is racial and its entry allows no further Hit Die."""
        nature = self.nature
        if nature.animal and class_key == nature.animal_class:
            return f"{nature.animal.name} gives just its own {nature.animal.hit_dice} Hit Dice."
        if nature.creature is None or class_key != nature.racial_class:
            return ""
        return why_not_hit_dice(nature.creature, self.class_levels.get(class_key, 0) + 1)

    def missing_for(self, character_class: CharacterClass) -> list[Prerequisite]:
        """Its entry requirements that are not met. A member has none."""
        needs = () if character_class.key in self.class_levels else character_class.prerequisites
        return [need for need in needs if not holds(need, self)]

    def why_barred_from(self, character_class: CharacterClass) -> str:
        """Apart from its entry requirements."""
        allowed = character_class.alignments
        if character_class.kind == "racial":
            if character_class.key not in (self.nature.racial_class, self.nature.animal_class):
                return "belong to another type of creature"
        elif self.nature.creature and ("int" in self.missing or self.scores["int"] < LEAST_INTELLIGENCE):
            return f"needs Intelligence {LEAST_INTELLIGENCE}"
        elif self.class_level >= MAX_LEVEL:
            return f"level {MAX_LEVEL} is the highest"
        taken = self.class_levels.get(character_class.key, 0)
        if taken >= character_class.last_level:
            return f"ends at level {character_class.last_level}"
        reasons = []
        if self.alignment and allowed and self.alignment not in allowed:
            reasons.append(f"cannot be {ALIGNMENTS.get(self.alignment, self.alignment).lower()}")
        if character_class.single_path and taken and self.current != character_class.key:
            reasons.append("cannot be taken up again after a level in another class")
        if character_class.kind == "prestige" and not self.level:
            reasons.append("cannot be a first class")
        return ", and ".join(reasons)

    def begin_level(self, class_key: str, ability_increase: str | None = None) -> None:
        character_class = self.book.classes[class_key]
        if self._layers:
            list(self.due_layers())
        self.current = class_key
        self.level += 1
        self.racial_hit_dice += character_class.kind == "racial"
        level = self.class_levels[class_key] = self.class_levels.get(class_key, 0) + 1
        self.base_attack = sum(self.class_shares("base_attack").values()) + self.fractional_change(
            "base_attack"
        )
        if ability_increase in self.scores:
            self.scores[ability_increase] += 1

        self.skill_points = 0
        self.feat_slots = [FeatSlot("level", f"Level {self.level} feat")] if gains_feat(self.hit_dice) else []
        if self.level == 1:
            self._begin_race()
        if level == 1:
            self._begin_class(character_class)
        for gained in character_class.features:
            if gained.level == level:
                self._receive(self.book.features[gained.feature], class_key)
        self.retry_grants()
        if self.advances or character_class.advances:
            self._advance_casting(character_class)
        # Last, since a feature can raise Intelligence.
        own = self.nature.skill_points if class_key == self.nature.racial_class else 0
        points = (
            max(1, max(own, character_class.skill_points) + self.modifier("int"))
            + self.race.bonus_skill_points
        )
        self.skill_points += points * 4 if self.hit_dice == 1 else points
        if "int" in self.missing:
            self.skill_points, self.feat_slots = 0, []
        if class_key == self.nature.animal_class:
            self.feat_slots = []  # the animal's own feats come with the template

    def _advance_casting(self, character_class: CharacterClass) -> None:
        """The pick belongs to its own level, so one that was left open lapses."""
        group = advancing_group(self.book)
        self.offers = [offer for offer in self.offers if offer.group != group]
        advances = advances_of(self, character_class)
        self.advances += advances
        if group and (undecided := sum(len(each.options) > 1 for each in advances)):
            self.offers.append(Offer(group, undecided, class_key=character_class.key))

    def _advance_for(self, class_key: str) -> Advance | None:
        waiting = (each for each in self.advances if each.level == self.level and not each.picked)
        return next((each for each in waiting if class_key in each.options), None)

    def _begin_race(self) -> None:
        self.feat_slots += [FeatSlot("race", f"{self.race.plain_name} bonus feat")] * self.race.bonus_feats
        self.feat_slots += [FeatSlot("level", "Extra feat")] * self.variants.extra_feats
        self.add_source(Source(self.race.plain_name, "race", self.race.effects))
        for key in self.race.traits:
            self._receive(self.book.features[key], "")
        self.entry_scores |= {key: dict(self.scores) for key in self.nature.casts_as}
        if any(self.book.classes[key].magic == "arcane" for key in self.nature.casts_as):
            self.tags.add("arcane")
        if self.modifier("int") > 0 and LANGUAGES in self.book.groups and not self.racial_hit_dice:
            self.offers.append(Offer(LANGUAGES, self.modifier("int"), class_key=self.current))

    def _begin_class(self, character_class: CharacterClass) -> None:
        self.entry_scores[character_class.key] = dict(self.scores)
        self.tags.add(f"class:{character_class.key}")
        if len(self.class_levels) > 1 + bool(self.racial_hit_dice):
            self.tags.add("multiclass")
        if character_class.magic == "arcane":
            self.tags.add("arcane")
        self.proficiencies.update(character_class.proficiencies, character_class.weapons)
        self.add_source(
            Source(character_class.name, "class", character_class.effects, "", character_class.key)
        )
        self._class_skills[character_class.key] = set(character_class.class_skills)
        if character_class.kind == "racial":
            self._class_skills[character_class.key].update(self.nature.class_skills)
        if self.nature.animal and character_class.key == self.nature.animal_class:
            self._class_skills[character_class.key].update(
                race_of(self.book, race_key(self.book, self.nature.animal)).nature.class_skills
            )

    def _receive(self, feature: Feature, class_key: str) -> None:
        self.gain_feature(feature.key, class_key)
        self.skill_points -= feature.skill_cost
        if feature.feat_slot:
            self.feat_slots.append(FeatSlot("class" if class_key else "race", feature.name, feature))
        group = self.book.groups.get(feature.pick_from)
        offered = group and (group.key in self.picked or any(each.group == group.key for each in self.offers))
        if group and not (group.once and offered):
            count = feature.picks + (self.modifier(feature.picks_ability) if feature.picks_ability else 0)
            if count > 0:
                self.offers.append(Offer(group.key, count, feature.key, class_key))

    # Skills

    def is_class_skill(self, skill: str, class_key: str = "") -> bool:
        """For the class of the level in hand, unless another is given."""
        class_key = class_key or self.current
        if skill in self._class_skills[class_key]:
            return True
        family = self.book.skills[skill].family
        for granted in (self.granted.get(class_key), self.granted[""]):
            if granted and (f"class-skill:{skill}" in granted or f"class-skill:{family}" in granted):
                return True
        return False

    def max_ranks(self, skill: str) -> float:
        in_any_class = any(self.is_class_skill(skill, class_key) for class_key in self.class_levels)
        return self.hit_dice + 3 if in_any_class else (self.hit_dice + 3) / 2

    def room_in(self, skill: str) -> int:
        """The most points that the skill's cap lets this level spend on it."""
        if skill in self.book.classes[self.current].barred_skills:
            return 0
        if self.is_class_skill(skill):
            return max(0, int(self.hit_dice + 3 - self.ranks.get(skill, 0)))
        return max(0, int((self.max_ranks(skill) - self.ranks.get(skill, 0)) * 2))

    def spend(self, skill: str, points: int) -> None:
        before = self.ranks.get(skill, 0)
        after = self.ranks[skill] = before + (points if self.is_class_skill(skill) else points / 2)
        self.skill_points -= points
        if not self.book.skills[skill].ability and int(after) > int(before) and LANGUAGES in self.book.groups:
            self.offers.append(Offer(LANGUAGES, int(after) - int(before), any_language=True))

    # Picks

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
        if group_key == LANGUAGES:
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

    # Feats

    def is_offered(self, feat: Feat) -> bool:
        """A monster's feat is offered to an ordinary race only if it is also on a list of theirs."""
        return feat.categories != ("monster",) or self.nature.creature is not None

    def choices_for(self, feat: Feat) -> Mapping[str, str]:
        """What the feat can name, by key: what anyone's can, and what only this creature has."""
        shared = feat_choices(self.book, feat.choice)
        if self.nature.creature is None:
            return shared
        if feat.choice in ("weapon", "natural-weapon"):
            return {attack.choice: attack.name.capitalize() for attack in self.nature.attacks} | shared
        if feat.choice == "spell-like":
            return {key: spell.name for key, spell in self.book.spells.items()}
        if feat.choice == "special-attack":
            names = (self.book.features[key].name for key in self.race.traits)
            return {folded(name): name for name in names}
        return shared

    def _can_name(self, feat: Feat, choice: str | None) -> bool:
        if choice and feat.choice == "special-attack" and self.nature.creature:
            return True  # a row may describe its special attacks only in words
        return choice in self.choices_for(feat)

    def needs_of(self, feat: Feat, choice: str | None) -> tuple[Prerequisite, ...]:
        """Its prerequisites, with the one that its choice can add."""
        if feat.choice == "exotic-weapon" and self._is_heavy(choice):
            return (
                *feat.prerequisites,
                Prerequisite(kind="ability", subject="str", minimum=ONE_HAND_STRENGTH),
            )
        return feat.prerequisites

    def _is_heavy(self, weapon: str | None) -> bool:
        return "martial-in-two-hands" in self.book.catalogue.type_of(weapon or "").traits

    def can_take(self, feat: Feat, choice: str | None, slot: FeatSlot) -> bool:
        """`why_not_feat` without the words, which is quicker."""
        return not self._why_not_listed(feat, choice, slot) and (
            slot.waives_prerequisites or all(holds(need, self, choice) for need in feat.prerequisites)
        )

    def why_not_feat(self, feat: Feat, choice: str | None, slot: FeatSlot) -> str:
        reason = self._why_not_listed(feat, choice, slot)
        return reason or ("" if slot.waives_prerequisites else why_unmet(feat.prerequisites, self, choice))

    def _why_not_listed(self, feat: Feat, choice: str | None, slot: FeatSlot) -> str:
        if not slot.lists(feat):
            return f"is not on the list for {slot.label.lower()}"
        if feat.choice and not self._can_name(feat, choice):
            return f"needs a {feat.choice.replace('-', ' ')} to go with it"
        if not feat.stacks and self.has_feat(feat.key, choice if feat.choice else None):
            return "is already known"
        if feat.choice == "exotic-weapon" and self.scores["str"] < ONE_HAND_STRENGTH:
            return f"needs Strength {ONE_HAND_STRENGTH}" if self._is_heavy(choice) else ""
        return ""

    def take(self, feat: str, choice: str | None, slot: FeatSlot) -> FeatPick:
        if slot in self.feat_slots:
            self.feat_slots.remove(slot)
        self.add_feat(feat, choice)
        self.taken.append(FeatPick(feat, choice, slot.slot))
        if slot.waives_prerequisites:
            self.waived.append(self.taken[-1])
        return self.taken[-1]
