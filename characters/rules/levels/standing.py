"""A Standing is where a character stands partway through its levels, without items: what it has gained
so far, what is still to spend, and what that may be spent on.

The generator, the editor and the checker all ask here. A level goes: `begin_level`, picks, skill
points, languages (ranks can buy more), feats. Each `why_not_…` returns "" for a legal move, and each
move is recorded whether legal or not, since tables have house rules. The feats are in `feat_slots.py`, and
the picks in `picks.py`.
"""

from collections.abc import Iterator, Mapping
from copy import copy

from characters.rules.book.advancement import gains_feat
from characters.rules.book.bestiary import Layer
from characters.rules.book.creature_races import race_key, race_of
from characters.rules.book.growth import why_not_hit_dice
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import CharacterClass, Prerequisite, Race
from characters.rules.book.words import ALIGNMENTS, MAX_LEVEL, modifier
from characters.rules.levels.advancing import advances_of, advancing_group
from characters.rules.levels.attainments import LEAST_INTELLIGENCE
from characters.rules.levels.feat_slots import ONE_HAND_STRENGTH, FeatSlot
from characters.rules.levels.picks import LANGUAGES, Offer, WithPicks
from characters.rules.levels.prerequisites import holds, why_unmet
from characters.rules.levels.sources import Source

__all__ = ["LANGUAGES", "ONE_HAND_STRENGTH", "FeatSlot", "Offer", "Standing"]


class Standing(WithPicks):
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
        self.current, self.skill_points = "", 0
        self.feat_slots, self.taken, self.waived = [], [], []
        self.offers, self.picked, self.picked_for, self.times = [], {}, {}, {}
        self.entry_scores: dict[str, dict[str, int]] = {}  # at each class's first level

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
        self.hit_dice += 1
        self.racial_hit_dice += character_class.kind == "racial"
        level = self.class_levels[class_key] = self.class_levels.get(class_key, 0) + 1
        self._raise_base_attack(character_class, level)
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
        points = character_class.skill_points
        if class_key == self.nature.racial_class:
            points = max(points, self.nature.skill_points)
        points = max(1, points + modifier(self.scores["int"])) + self.race.bonus_skill_points
        self.skill_points += points * 4 if self.hit_dice == 1 else points
        if "int" in self.missing:
            self.skill_points, self.feat_slots = 0, []
        if class_key == self.nature.animal_class:
            self.feat_slots = []  # the animal's own feats come with the template

    def _raise_base_attack(self, row: CharacterClass, level: int) -> None:
        if self.variants.fractional or self.nature.bases:
            shares = self.class_shares("base_attack")
            self.base_attack = sum(shares.values()) + self.fractional_change("base_attack")
        else:
            self.base_attack += row.at(level).base_attack - (
                row.at(level - 1).base_attack if level > 1 else 0
            )

    def _advance_casting(self, character_class: CharacterClass) -> None:
        """The pick belongs to its own level, so one that was left open lapses."""
        group = advancing_group(self.book)
        self.offers = [offer for offer in self.offers if offer.group != group]
        advances = advances_of(self, character_class)
        self.advances += advances
        if group and (undecided := sum(len(each.options) > 1 for each in advances)):
            self.offers.append(Offer(group, undecided, class_key=character_class.key))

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
        skills = self._class_skills.setdefault(character_class.key, set())
        skills.update(character_class.class_skills, self._class_skills[""])
        if character_class.kind == "racial":
            skills.update(self.nature.class_skills)
        if self.nature.animal and character_class.key == self.nature.animal_class:
            skills.update(race_of(self.book, race_key(self.book, self.nature.animal)).nature.class_skills)

    # Skills

    def is_class_skill(self, skill: str, class_key: str = "") -> bool:
        """For the class of the level in hand, unless another is given."""
        return skill in self._class_skills[class_key or self.current]

    def max_ranks(self, skill: str) -> float:
        in_any_class = any(self.is_class_skill(skill, class_key) for class_key in self.class_levels)
        return self.hit_dice + 3 if in_any_class else (self.hit_dice + 3) / 2

    def room_in(self, skill: str) -> int:
        """The most points that the skill's cap lets this level spend on it."""
        if skill in self.book.classes[self.current].barred_skills:
            return 0
        if skill in self._class_skills[self.current]:
            room = self.hit_dice + 3 - self.ranks.get(skill, 0)
            return int(room) if room > 0 else 0
        return max(0, int((self.max_ranks(skill) - self.ranks.get(skill, 0)) * 2))

    def spend(self, skill: str, points: int) -> None:
        before = self.ranks.get(skill, 0)
        after = self.ranks[skill] = before + (
            points if skill in self._class_skills[self.current] else points / 2
        )
        self.skill_points -= points
        if not self.book.skills[skill].ability and int(after) > int(before) and LANGUAGES in self.book.groups:
            self.offers.append(Offer(LANGUAGES, int(after) - int(before), any_language=True))
