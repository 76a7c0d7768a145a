"""What a character has by race, levels and choices alone: the facts that prerequisites ask about."""

from collections.abc import Collection, Mapping

from characters.rules.book.advancement import gains_ability_increase, xp_penalty
from characters.rules.book.bestiary import Creature, Layer
from characters.rules.book.creature_races import race_of
from characters.rules.book.low_scores import least_score
from characters.rules.book.options import suits_feat
from characters.rules.book.progressions import base_save
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Effect, Race
from characters.rules.book.variants import USUAL, fractional_total
from characters.rules.book.words import ABILITIES, SAVES, alignment_tags, modifier
from characters.rules.levels.advancing import Advance
from characters.rules.levels.proficiency import FAMILIAR
from characters.rules.levels.sources import (
    Source,
    comes_without_its_class,
    failing_tag,
    limited,
    scaled,
    steps,
    tagged_class,
    targets,
)
from characters.rules.levels.spell_rules import caster_level

LEAST_INTELLIGENCE = 3
# These add once and for good, as a level does, so prerequisites and skill points see them.
_LASTING = ("increase:", "ranks:")


class Attainments:
    # Python reads an object's attributes more slowly once it has over 30 outside slots, as a Standing would.
    __slots__ = (
        "_class_skills", "_waiting", "advances", "alignment", "base_attack", "book", "class_levels",
        "creature_type", "feats", "features", "granted", "hit_dice", "increases", "known", "languages",
        "level", "missing", "nature", "proficiencies", "race", "racial_hit_dice", "ranks", "scores", "tags",
        "variants",
    )  # fmt: skip

    def __init__(
        self,
        book: Rulebook,
        race: str,
        base_scores: Mapping[str, int],
        alignment: str = "",
        changed: Race | None = None,
    ) -> None:
        """`changed` is the race with its growth and templates, if it has any."""
        self.book = book
        born = race_of(book, race)
        self.race = changed or born
        self.nature = self.race.nature
        self.missing = set(born.nature.missing)  # abilities, until a layer changes that
        self.alignment = alignment
        self.variants = USUAL  # set before the first level
        self.scores = {ability: base_scores[ability] + self.race.adjustment(ability) for ability in ABILITIES}
        self.scores["int"] = max(self.scores["int"], min(base_scores["int"], LEAST_INTELLIGENCE))
        if self.nature.creature:
            self._set_creature_scores(base_scores, self.nature.creature)
        self.level = 0  # of all classes together, racial Hit Dice included
        self.hit_dice = 0  # what feats, ability increases, skill caps, healing and negative levels go by
        self.racial_hit_dice = 0
        self.base_attack = 0
        self.class_levels: dict[str, int] = {}
        self.ranks: dict[str, float] = {}
        self.increases: dict[str, dict[str, int]] = {}  # of scores by effects: ability → source → points
        self.advances: list[Advance] = []
        self.known: Mapping[str, Collection[str]] = {}  # by class; a build does not say since which level
        self.creature_type = born.nature.creature_type
        self.tags = {*alignment_tags(alignment), f"race:{race}", f"size:{self.race.size}"}

        self.features: dict[str, list[str]] = {}  # key → the classes that granted it; "" for the race
        self.feats: dict[str, set[str | None]] = {}  # key → choices; granted feats included
        self.proficiencies: set[str] = set()
        self.languages = list(self.race.languages)
        # By class, with "" for what every class shares: "class-skill:hide", "prohibited:illusion".
        self.granted: dict[str, set[str]] = {"": set()}
        self._class_skills: dict[str, set[str]] = {"": set()}  # likewise; a class's include the shared ones
        self._waiting: list[tuple[Source, Effect]] = []  # grants that a later level or choice may bring

    def _set_creature_scores(self, base_scores: Mapping[str, int], creature: Creature) -> None:
        if creature.intelligence < LEAST_INTELLIGENCE:
            self.scores["int"] = base_scores["int"] + self.race.adjustment("int")
        for ability, score in self.scores.items():
            least = least_score(creature, ability, base_scores[ability])
            # An ability that it lacks has a modifier of +0.
            self.scores[ability] = 10 if ability in self.missing else max(score, least)

    def change_scores(self, layer: Layer) -> None:
        for ability, score in self.scores.items():
            wanted = max(layer.fixed_scores.get(ability, 0), layer.least_scores.get(ability, 0))
            if ability in layer.fixed_scores and not wanted:
                self.missing.add(ability)
                self.scores[ability] = 10
                continue
            if ability in self.missing and not wanted:
                continue
            if ability not in self.missing and ability not in layer.fixed_scores:
                wanted = max(wanted, score + layer.scores.get(ability, 0), min(score, 1))
            self.missing.discard(ability)
            if wanted != score:
                self.scores[ability] = wanted
                self.increases.setdefault(ability, {})[layer.name] = wanted - score

    @property
    def class_level(self) -> int:
        """Without racial Hit Dice."""
        return self.level - self.racial_hit_dice

    @property
    def as_born(self) -> bool:
        """Whether the level in hand is one of the Hit Dice that its entry gives it."""
        nature = self.nature
        own = self.level == self.racial_hit_dice <= nature.hit_dice
        return own or self.level <= nature.entry_levels or bool(nature.remade_by)

    @property
    def qualifying_attack(self) -> int:
        """A creature has its entry's Hit Dice all at once, so each one's feat goes by all of them.

        It counts as at least +1, since the SRD gives the smallest animals Weapon Finesse.
        """
        if not 0 < self.level == self.racial_hit_dice <= self.nature.hit_dice:
            return self.base_attack
        grown = (self.book.classes[key].at(self.nature.hit_dice) for key in self.class_levels)
        return max(1, *(row.base_attack for row in grown))

    def raises_ability_at(self, hit_dice: int) -> bool:
        """An entry's scores already include the increases of its own Hit Dice."""
        return (
            gains_ability_increase(hit_dice) and hit_dice > self.nature.hit_dice and not self.nature.remade_by
        )

    def casting_classes(self) -> list[str]:
        """Those that it has levels in, or casts as by nature."""
        keys = {**self.class_levels, **self.nature.casts_as} if self.nature.casts_as else self.class_levels
        return [key for key in keys if self.book.classes[key].casting]

    @property
    def effective_level(self) -> int:
        """What experience and wealth go by."""
        return self.hit_dice + self.nature.level_adjustment

    def casting_level(self, class_key: str) -> int:
        """The row of the class's table that gives its slots, spells known and caster level."""
        own = self.class_levels.get(class_key, 0) + self.nature.casts_as.get(class_key, 0)
        if not self.advances:
            return own
        return own + sum(not each.by.advances_caster_level_only for each in self.advances_to(class_key))

    def advances_to(self, class_key: str) -> list[Advance]:
        return [each for each in self.advances if each.target == class_key]

    def caster_behind(self, class_key: str) -> str:
        """Whose slots a class's effects change: its own, those it last advanced, or the best caster's."""
        classes = self.book.classes
        if class_key and classes[class_key].casting:
            return class_key
        advanced = [each.target for each in self.advances if each.by.key == class_key]
        casters = self.casting_classes()
        return advanced[-1] if advanced else max(casters, key=self.class_caster_level, default="")

    def xp_penalty(self, next_class: str = "") -> int:
        """With one more level in `next_class`, if given. Prestige classes and Hit Dice do not count."""
        if self.variants.xp_penalty == "off":
            return 0
        levels = self.class_levels
        if next_class:
            levels = levels | {next_class: levels.get(next_class, 0) + 1}
        classes = self.book.classes
        counted = {key: level for key, level in levels.items() if classes[key].kind in ("base", "npc")}
        return xp_penalty(counted, self.race.favored_class)

    def class_shares(self, column: str) -> dict[str, int]:
        """What each class gives to base attack or to a base save."""
        classes = self.book.classes
        shares = {key: getattr(classes[key].at(level), column) for key, level in self.class_levels.items()}
        nature = self.nature
        if column in nature.bases and len(shares) == 1:
            return dict.fromkeys(shares, nature.bases[column])
        for own, kind in ((nature.animal_class, nature.animal), (nature.racial_class, nature)):
            if kind and kind.good_saves and column in SAVES and own in shares:
                shares[own] = base_save(
                    "good" if column in kind.good_saves else "poor", self.class_levels[own]
                )
        return shares

    def fractional_change(self, column: str) -> int:
        """What adding fractions, where the table does so, changes in the sum of `class_shares`."""
        if not self.variants.fractional:
            return 0
        taken = [(self.book.classes[key], level) for key, level in self.class_levels.items()]
        return fractional_total(taken, column) - sum(self.class_shares(column).values())

    def has_left(self, class_key: str) -> bool:
        """Whether its alignment makes it an ex-member of the class."""
        allowed = self.book.classes[class_key].alignments
        return bool(self.alignment and allowed) and self.alignment not in allowed

    def modifier(self, ability: str) -> int:
        return modifier(self.scores[ability])

    def has_feat(self, feat: str, choice: str | None = None) -> bool:
        return feat in self.feats and (choice is None or choice in self.feats[feat])

    def class_caster_level(self, class_key: str) -> int:
        own = caster_level(self.book.classes[class_key], self.casting_level(class_key))
        if not (own and self.advances):
            return own
        return own + sum(each.by.advances_caster_level_only for each in self.advances_to(class_key))

    def caster_level(self, magic: str = "") -> int:
        classes = self.book.classes
        keys = [key for key in self.casting_classes() if magic in ("", classes[key].magic)]
        return max(map(self.class_caster_level, keys), default=0)

    def effects_of(self, feature: str, class_key: str) -> tuple[Effect, ...]:
        """A feature's effects, as one class gives it."""
        effects = self.book.features[feature].effects
        if f"own-steps:{feature}" not in self.granted.get(class_key, ()):
            return effects
        return tuple(
            each for each in effects if (each.target, each.per) != (f"power:{feature}", "class-level")
        )

    def total(self, target: str) -> int:
        """What classes and features add to a target."""
        sources = [Source("", "", self.book.classes[key].effects, "", key) for key in self.class_levels]
        for key, holders in self.features.items():
            sources += [
                Source("", "", self.effects_of(key, holder), "", holder, again=holder != holders[0])
                for holder in holders
            ]
        return sum(
            limited(row, scaled(row, self.steps(row, source), self.modifier(row.ability or "str")))
            for source in sources
            for row in source.effects
            if row.target == target and row.operation == "add" and not failing_tag(row, self.tags)
            if not source.again or row.per == "class-level"
        )

    def best_ranks(self, skill_or_family: str) -> float:
        if skill_or_family in self.book.skills:
            return self.ranks.get(skill_or_family, 0)
        skills = self.book.skills
        return max(
            (ranks for key, ranks in self.ranks.items() if skills[key].family == skill_or_family), default=0
        )

    def is_granted(self, class_key: str, target: str) -> bool:
        return target in self.granted[""] or target in self.granted.get(class_key, ())

    def granted_to(self, class_key: str, target: str) -> list[str]:
        """Such as the schools that are "prohibited" to a class."""
        both, start = self.granted[""].union(self.granted.get(class_key, ())), f"{target}:"
        return sorted([grant.partition(":")[2] for grant in both if grant.startswith(start)])

    def add_feat(self, feat: str, choice: str | None) -> None:
        choices = self.feats.setdefault(feat, set())
        if choice not in choices and feat in self.book.feats:
            choices.add(choice)
            row = self.book.feats[feat]
            self.add_source(Source(row.name, "feat", row.effects, choices=(choice,) if choice else ()))

    def add_source(self, source: Source) -> None:
        """Takes in a source's grants, as if no armor were worn and no load carried."""
        for effect in source.effects:
            granting = effect.operation == "grant" or effect.target.startswith(_LASTING)
            if granting and not self._try_grant(source, effect):
                self._waiting.append((source, effect))

    def retry_grants(self) -> None:
        if not self._waiting:
            return
        waiting, self._waiting = self._waiting, []
        still = [(source, effect) for source, effect in waiting if not self._try_grant(source, effect)]
        self._waiting += still

    def count(self, per: str, source: Source) -> int:
        """What an effect's steps count, for the kinds that need no sheet."""
        match per:
            case "class-level":
                return self.class_levels.get(source.class_key, 0)
            case "other-levels":
                return self.hit_dice - self.class_levels.get(source.class_key, 0)
            case "character-level":
                return self.hit_dice
            case "base-attack":
                return self.base_attack
            case "picks":
                return source.picks
        return source.amount

    def counted(self, effect: Effect, source: Source) -> int:
        if comes_without_its_class(effect, source):
            return self.hit_dice
        if effect.per == "tagged-level" or (effect.per == "class-level" and not source.class_key):
            return self.class_levels.get(tagged_class(effect), 0)
        return self.count(effect.per, source)

    def steps(self, effect: Effect, source: Source) -> int:
        return steps(effect, self.counted(effect, source)) if effect.per else 1

    def gain_feature(self, key: str, class_key: str) -> None:
        holders = self.features.setdefault(key, [])
        if class_key not in holders:
            holders.append(class_key)
            feature = self.book.features[key]
            self.add_source(Source(feature.name, "class", feature.effects, key, class_key))
            if len(holders) > 1 and feature.second_time:
                self.gain_feature(feature.second_time, class_key)

    def _try_grant(self, source: Source, effect: Effect) -> bool:
        if (effect.when and failing_tag(effect, self.tags)) or (
            effect.per and not self.steps(effect, source)
        ):
            return False
        for target in targets(effect, source):
            kind, _, subject = target.partition(":")
            if kind == "feat":
                feat, _, choice = subject.partition(":")
                if suits_feat(self.book, feat, choice):
                    self.add_feat(feat, choice or None)
            elif kind == "feature" and subject in self.book.features:
                self.gain_feature(subject, source.class_key)
            elif kind == "increase" and subject in self.scores:
                self.scores[subject] += effect.amount
                raised = self.increases.setdefault(subject, {})
                raised[source.name] = raised.get(source.name, 0) + effect.amount
            elif kind == "ranks" and subject in self.book.skills:
                self.ranks[subject] = self.ranks.get(subject, 0) + effect.amount
            elif kind == "type":
                self.creature_type = subject
            elif kind == "proficiency":
                self.proficiencies.add(subject)
            elif kind == "familiarity":
                self.proficiencies.add(FAMILIAR + subject)
            elif kind == "language" and subject not in self.languages:
                self.languages.append(subject)
            else:
                self.granted.setdefault(source.class_key, set()).add(target)
                if kind == "flag":
                    self.tags.add(target)
                elif kind == "class-skill":
                    self._add_class_skills(source.class_key, subject)
        return True

    def _add_class_skills(self, class_key: str, skill_or_family: str) -> None:
        skills = [key for key, skill in self.book.skills.items() if skill_or_family in (key, skill.family)]
        for key in [class_key] if class_key else self._class_skills:
            self._class_skills.setdefault(key, set()).update(skills)
