"""Spreads the ranks, feats and picks of an entry over its levels, and chooses what it leaves open."""

from random import Random

from characters.generator.concept import Concept, concept_of
from characters.generator.feats import FeatChooser
from characters.generator.picks import make_picks
from characters.generator.skills import SkillSpender
from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import CharacterClass
from characters.rules.build import CharacterData, Level
from characters.rules.levels.makeup import race_for
from characters.rules.levels.standing import LANGUAGES, FeatSlot, Standing


class EntryTrainer:
    """Fills in the levels of a build whose classes and scores are settled."""

    def __init__(self, book: Rulebook, creature: Creature, data: CharacterData, rng: Random) -> None:
        self.book, self.creature, self.data, self.rng = book, creature, data, rng
        build = data.build
        self.has = Standing(book, build.race, build.base_scores, build.alignment, race_for(book, build))
        # A template that sharpens its wits leaves points over, which go to the skills that it has.
        self.is_gifted = not creature.templates and any(
            "int" in layer.scores or self.has.nature.skill_points
            for layer in self.has.nature.layers
            if layer.pick
        )
        self.ranks = {key: n for key, n in notation.numbered(creature.ranks).items() if key in book.skills}
        entries = (entry.partition(":") for entry in creature.feats)
        self.feats = [(key, choice or None) for key, _, choice in entries if key in book.feats]
        self.picks = [(group, key) for group, _, key in (entry.partition(":") for entry in creature.picks)]
        self._concepts: dict[str, Concept] = {}

    @property
    def concept(self) -> Concept:
        """Most entries leave nothing open, and so never need one."""
        key = self.has.current
        if key not in self._concepts:
            self._concepts[key] = concept_of(self.book, self.data, key)
        return self._concepts[key]

    def train(self) -> Standing:
        has, levels = self.has, self.data.build.levels
        for level in levels:
            has.begin_level(level.character_class, level.ability_increase)
            is_open, is_last = self.creature.open_choices or not has.as_born, level is levels[-1]
            self._pick(level)
            self._spend(level, is_last)
            if (is_open or self.is_gifted) and has.skill_points > 0:
                self._spend_rest(level)
            self._pick(level)  # ranks can buy languages
            self._take_feats(level)
            if is_open and has.feat_slots:
                level.feats += FeatChooser(self.concept, has, self.rng).fill_slots()
        if not self.creature.open_choices:
            # What found no legal slot is taken all the same, and the sheet says what is wrong with it.
            for key, choice in self._wanted_feats():
                levels[-1].feats.append(has.take(key, choice, FeatSlot("level", "")))
        return has

    def _pick(self, level: Level) -> None:
        has = self.has
        if not has.offers:
            return
        for group, key in list(self.picks):
            if group in has.open_picks() and not has.why_not_pick(group, key):
                has.pick(group, key)
                level.choices.setdefault(group, []).append(key)
                self.picks.remove((group, key))
        # What is optional is taken only if the entry says so.
        passed = {key for key in has.open_picks() if self.book.groups[key].optional and key != LANGUAGES}
        if has.open_picks().keys() - passed:
            make_picks(self.concept, has, level.choices, passed, self.rng)

    def _put(self, level: Level, key: str, points: int) -> None:
        self.has.spend(key, points)
        level.skill_points[key] = level.skill_points.get(key, 0) + points

    def _short(self, key: str) -> float:
        return self.ranks[key] - self.has.ranks.get(key, 0)

    def _later_classes(self) -> list[CharacterClass]:
        keys = {each.character_class for each in self.data.build.levels[self.has.level :]}
        return [self.book.classes[key] for key in keys]

    def _with_room(self, keys: list[str]) -> list[str]:
        wanted, has = self.ranks, self.has
        return [key for key in keys if wanted[key] > has.ranks.get(key, 0) and has.room_in(key)]

    def _required(self) -> list[str]:
        """The skills in which a later class asks for more ranks than it has."""
        missing = {need.subject for row in self._later_classes() for need in self.has.missing_for(row)}
        return [key for key in self.ranks if key in missing]

    def _spend(self, level: Level, is_last: bool) -> None:
        """A point at a time to the skill that is furthest behind, which keeps each under its cap."""
        has = self.has
        others = (row for row in self._later_classes() if row.key != has.current)
        cheap_later = {key for row in others for key in row.class_skills}
        # What a later class buys at full value comes last, and is never bought at half.
        worth = [key for key in self.ranks if has.is_class_skill(key) or key not in cheap_later]
        while has.skill_points > 0:
            wanted = self._required() if self.creature.class_levels else []
            behind = self._with_room(wanted) or self._with_room(worth)
            if not behind:
                break
            best = max(
                behind, key=lambda key: (has.is_class_skill(key), key not in cheap_later, self._short(key))
            )
            # A half rank that is left over would be wasted on an animal's Hit Dice, which buy whole ones.
            whole = (
                has.nature.animal
                and not has.is_class_skill(best)
                and min(has.skill_points, has.room_in(best)) > 1
            )
            self._put(level, best, 2 if whole else 1)
        # The row's ranks hold even if they cost too much, and the sheet then says so.
        for key in self.ranks if is_last else ():
            if (points := int(self._short(key) * (1 if has.is_class_skill(key) else 2))) > 0:
                self._put(level, key, points)

    def _spend_rest(self, level: Level) -> None:
        """On the skills that the entry lists without ranks, in order, and then on those it does not list."""
        has = self.has
        for key in (
            key
            for key, ranks in self.ranks.items()
            if self.is_gifted or (not ranks and self.creature.open_choices)
        ):
            if (points := min(has.skill_points, has.room_in(key))) > 0:
                self._put(level, key, points)
        if has.skill_points > 0:
            for key, points in SkillSpender(self.concept, has, self.rng, self.ranks).spend().items():
                level.skill_points[key] = level.skill_points.get(key, 0) + points

    def _wanted_feats(self) -> list[tuple[str, str | None]]:
        """Without those that its race or a class has granted."""
        return [
            each for each in self.feats if self.book.feats[each[0]].stacks or not self.has.has_feat(*each)
        ]

    def _take_feats(self, level: Level) -> None:
        has = self.has
        # The narrowest slots go first, so that an open one does not take what they need.
        for slot in sorted(has.feat_slots, key=lambda slot: slot.feature is None):
            legal = [
                each for each in self._wanted_feats() if has.can_take(self.book.feats[each[0]], each[1], slot)
            ]
            if legal:
                feat = min(legal, key=self._can_wait)
                self.feats.remove(feat)
                level.feats.append(has.take(*feat, slot))

    def _can_wait(self, feat: tuple[str, str | None]) -> bool:
        """Whether a later class grants it, or may have a bonus slot for it."""
        features = [
            self.book.features[each.feature] for row in self._later_classes() for each in row.features
        ]
        return any(
            FeatSlot("class", "", feature).lists(self.book.feats[feat[0]])
            if feature.feat_slot
            else any(effect.target == f"feat:{feat[0]}" for effect in feature.effects)
            for feature in features
        )
