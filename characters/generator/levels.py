"""One more level, with everything in it rolled and chosen."""

from random import Random

from characters.generator.concept import Concept
from characters.generator.feats import FeatChooser
from characters.generator.picks import make_picks
from characters.generator.scores import choose_increase
from characters.generator.skills import SkillSpender
from characters.rules.build import Level
from characters.rules.levels.standing import LANGUAGES, Standing


class Trainer:
    """Takes a character through its levels, up to the character level `goal`."""

    def __init__(self, concept: Concept, has: Standing, goal: int, rng: Random) -> None:
        self.concept, self.has, self.goal, self.rng = concept, has, goal, rng
        self.skills: dict[str, SkillSpender] = {}  # by class
        self.feats = FeatChooser(concept, has, rng)
        groups = has.book.groups.values()
        # An optional pick that was declined stays declined.
        self.declined = {key for key in has.open_picks() if has.book.groups[key].optional}
        # A companion met later in life can be a mightier one.
        self.companions = {group.key for group in groups if group.options == "companions"}
        self.companion_at = max(rng.randint(has.level + 1, goal) for _ in range(2))

    def next_level(self, growing: bool = False, class_key: str = "", increase: str | None = None) -> Level:
        """`growing` says that it will go on beyond the goal. A class or increase not given is chosen here."""
        concept, has, rng = self.concept, self.has, self.rng
        character_class = has.book.classes[class_key or concept.plan.character_class]
        level = Level(character_class.key, character_class.hit_die)
        if has.level:
            level.hit_die = int(rng.random() * character_class.hit_die) + 1
        if has.raises_ability_at(has.hit_dice + 1):
            last = not growing and has.level + 5 > self.goal
            level.ability_increase = (
                increase
                or (concept.aim and concept.aim.ability(has))
                or choose_increase(has, character_class.key, concept.plan.abilities, last)
            )
        has.begin_level(character_class.key, level.ability_increase)

        passed = self.declined | self.companions if has.level < self.companion_at else self.declined
        if has.offers and not has.open_picks().keys() <= passed:
            make_picks(concept, has, level.choices, passed | {LANGUAGES}, rng)
            groups = [has.book.groups[key] for key in has.open_picks()]
            self.declined |= {group.key for group in groups if group.optional and not group.companion}
        # A pick can add class skills, so the skills are ranked only after the first ones.
        if has.current not in self.skills:
            self.skills[has.current] = SkillSpender(concept, has, rng)
        level.skill_points = self.skills[has.current].spend()
        if has.offers and not has.open_picks().keys() <= passed:
            make_picks(concept, has, level.choices, passed | self.declined, rng)
        if has.feat_slots:
            level.feats = self.feats.fill_slots()
        return level
