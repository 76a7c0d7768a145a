"""What a character has by race, levels and choices alone: the facts that prerequisites ask about."""

from collections.abc import Mapping

from characters.rules.book.options import suits_feat
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Effect
from characters.rules.book.words import ABILITIES, alignment_tags, modifier
from characters.rules.levels.proficiency import FAMILIAR
from characters.rules.levels.sources import Source, failing_tag, steps, targets
from characters.rules.levels.spell_rules import caster_level

LEAST_INTELLIGENCE = 3


class Attainments:
    def __init__(
        self, book: Rulebook, race: str, base_scores: Mapping[str, int], alignment: str = ""
    ) -> None:
        self.book = book
        self.race = book.races[race]
        self.alignment = alignment
        self.scores = {ability: base_scores[ability] + self.race.adjustment(ability) for ability in ABILITIES}
        self.scores["int"] = max(self.scores["int"], min(base_scores["int"], LEAST_INTELLIGENCE))
        self.level = 0  # class levels, of all classes together
        self.base_attack = 0
        self.class_levels: dict[str, int] = {}
        self.ranks: dict[str, float] = {}
        self.tags = {*alignment_tags(alignment), f"race:{race}"}

        self.features: dict[str, list[str]] = {}  # key → the classes that granted it; "" for the race
        self.feats: dict[str, set[str | None]] = {}  # key → choices; granted feats included
        self.proficiencies: set[str] = set()
        self.languages = list(self.race.languages)
        # By class, with "" for what every class shares: "class-skill:hide", "prohibited:illusion".
        self.granted: dict[str, set[str]] = {"": set()}
        self._waiting: list[tuple[Source, Effect]] = []  # grants that a later level or choice may bring

    @property
    def hit_dice(self) -> int:
        """What feats, ability increases, skill caps, healing and negative levels go by."""
        return self.level

    @property
    def effective_level(self) -> int:
        """What experience and wealth go by."""
        return self.hit_dice

    def casting_level(self, class_key: str) -> int:
        """The row of the class's table that gives its slots, spells known and caster level."""
        return self.class_levels.get(class_key, 0)

    def class_shares(self, column: str) -> dict[str, int]:
        """What each class gives to base attack or to a base save."""
        classes = self.book.classes
        return {key: getattr(classes[key].at(level), column) for key, level in self.class_levels.items()}

    def has_left(self, class_key: str) -> bool:
        """Whether its alignment makes it an ex-member of the class."""
        allowed = self.book.classes[class_key].alignments
        return bool(self.alignment and allowed) and self.alignment not in allowed

    def modifier(self, ability: str) -> int:
        return modifier(self.scores[ability])

    def has_feat(self, feat: str, choice: str | None = None) -> bool:
        return feat in self.feats and (choice is None or choice in self.feats[feat])

    def caster_level(self, magic: str = "") -> int:
        classes = self.book.classes
        levels = (
            caster_level(classes[key], self.casting_level(key))
            for key in self.class_levels
            if magic in ("", classes[key].magic)
        )
        return max(levels, default=0)

    def best_ranks(self, skill_or_family: str) -> float:
        if skill_or_family in self.book.skills:
            return self.ranks.get(skill_or_family, 0)
        skills = self.book.skills
        return max(
            (ranks for key, ranks in self.ranks.items() if skills[key].family == skill_or_family), default=0
        )

    def granted_to(self, class_key: str, target: str) -> list[str]:
        """Such as the schools that are "prohibited" to a class."""
        both = self.granted[""] | self.granted.get(class_key, set())
        return sorted(grant.partition(":")[2] for grant in both if grant.startswith(f"{target}:"))

    def add_feat(self, feat: str, choice: str | None) -> None:
        choices = self.feats.setdefault(feat, set())
        if choice not in choices and feat in self.book.feats:
            choices.add(choice)
            self.add_source(
                Source("", "feat", self.book.feats[feat].effects, choices=(choice,) if choice else ())
            )

    def add_source(self, source: Source) -> None:
        """Takes in a source's grants, as if no armor were worn and no load carried."""
        for effect in source.effects:
            if effect.operation == "grant" and not self._try_grant(source, effect):
                self._waiting.append((source, effect))

    def retry_grants(self) -> None:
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

    def gain_feature(self, key: str, class_key: str) -> None:
        holders = self.features.setdefault(key, [])
        if class_key not in holders:
            holders.append(class_key)
            feature = self.book.features[key]
            self.add_source(Source(feature.name, "class", feature.effects, key, class_key))
            if len(holders) > 1 and feature.second_time:
                self.gain_feature(feature.second_time, class_key)

    def _try_grant(self, source: Source, effect: Effect) -> bool:
        if failing_tag(effect, self.tags) or (
            effect.per and not steps(effect, self.count(effect.per, source))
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
        return True
