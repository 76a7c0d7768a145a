"""An Aim is what a character must pick on its way into a prestige class, read from the class's requirements.

It keeps no state: each method looks at a Standing, and at the classes that the character has yet to enter.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from characters.rules.book.options import feat_choices, plain_weapons
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Feat, Prerequisite
from characters.rules.book.words import ABILITIES
from characters.rules.levels.prerequisites import alternatives, holds, needs_of
from characters.rules.levels.standing import LANGUAGES, FeatSlot, Standing

FeatAndChoice = tuple[Feat, str | None]
Choices = Callable[[Feat], Iterable[str]]  # what a feat could be taken for, the favorite first


@per_rulebook
def _granted_feats(book: Rulebook, race: str, class_key: str, level: int) -> frozenset[str]:
    has = Standing(book, race, dict.fromkeys(ABILITIES, 10))
    for _ in range(level):
        has.begin_level(class_key)
    return frozenset(key for key in has.feats if not book.feats[key].choice)


class Aim:
    def __init__(self, book: Rulebook, classes: Sequence[str], goal: str = "") -> None:
        """`classes` holds the class of every level, taken or planned. `goal` is a class for after those."""
        self.book, self.classes = book, classes
        wanted = (key for key in dict.fromkeys((*classes, goal)) if key in book.classes)
        self.goals = [key for key in wanted if book.classes[key].prerequisites]

    def entry(self, goal: str) -> int:
        """How many levels come before its first."""
        return self.classes.index(goal) if goal in self.classes else len(self.classes)

    def needs(self, *kinds: str) -> list[Prerequisite]:
        return [need for goal in self.goals for need in needs_of(self.book, goal) if need.kind in kinds]

    def _unmet(self, has: Standing, *kinds: str) -> Iterator[tuple[str, Prerequisite]]:
        for goal in self.goals:
            for need in () if goal in has.class_levels else needs_of(self.book, goal):
                if need.kind in kinds and not holds(need, has):
                    yield goal, need

    def ability(self, has: Standing) -> str:
        """One that is still too low, or ""."""
        low = (alternatives(need)[0] for _, need in self._unmet(has, "ability"))
        return next((ability for ability in low if ability in ABILITIES), "")

    # Picks

    def picks(self, has: Standing, group: str) -> list[str]:
        """The options of a group that are required."""
        if group == LANGUAGES:
            return [key for _, need in self._unmet(has, "language") for key in alternatives(need)]
        if self.book.groups[group].options == "skills" and not has.ranks:  # as an expert's class skills
            return list(self._ranks_wanted(has, {}))
        keys = (key for _, need in self._unmet(has, "feature") for key in alternatives(need))
        rows = filter(None, map(self.book.features.get, keys))
        return [row.option or row.key for row in rows if row.group == group]

    def schools(self) -> set[str]:
        """Those that must not be given up."""
        spells = (self.book.spells.get(alternatives(need)[0]) for need in self.needs("spell"))
        named = (alternatives(need)[0].rpartition(":")[2] for need in self.needs("school-spells", "feat"))
        return {*named, *(spell.school for spell in spells if spell)}

    def weapons(self) -> list[str]:
        """Those that a required feat names."""
        choices = (each.partition(":")[2] for need in self.needs("feat") for each in alternatives(need))
        return [key for key in choices if key in plain_weapons(self.book)]

    # Skills

    def spend(self, has: Standing, liked: Mapping[str, float]) -> dict[str, int]:
        """The points that the requirements call for at this level. The skill furthest behind goes first."""
        spent: Counter[str] = Counter()
        wanted = self._ranks_wanted(has, liked) | self._ranks_for_languages(has)
        while has.skill_points > 0:
            behind = [key for key in wanted if has.ranks.get(key, 0) < wanted[key] and has.room_in(key)]
            if not behind:
                break
            key = max(behind, key=lambda key: (has.is_class_skill(key), wanted[key] - has.ranks.get(key, 0)))
            has.spend(key, 1)
            spent[key] += 1
        return dict(spent)

    def _ranks_wanted(self, has: Standing, liked: Mapping[str, float]) -> dict[str, float]:
        wanted: dict[str, float] = {}
        for goal, need in self._unmet(has, "skill-ranks"):
            ahead = [self.book.classes[key] for key in self.classes[has.level : self.entry(goal)]]
            subjects = alternatives(need)
            keys = [key for key, skill in self.book.skills.items() if {key, skill.family} & {*subjects}]
            keys.sort(
                key=lambda key: (has.ranks.get(key, 0), has.is_class_skill(key), liked.get(key, 0)),
                reverse=True,
            )
            for key in keys[: need.count]:
                # Ranks cost double now, so each later level that has it as a class skill takes a share.
                later = sum(row.skill_points for row in ahead if key in row.class_skills)
                ranks = need.minimum if has.is_class_skill(key) else need.minimum - later // need.count
                wanted[key] = max(wanted.get(key, 0), ranks)
        return wanted

    def _ranks_for_languages(self, has: Standing) -> dict[str, float]:
        offered = has.open_picks().get(LANGUAGES, 0)
        missing = [alternatives(need)[0] for _, need in self._unmet(has, "language")]
        free = min(offered, sum(not has.why_not_pick(LANGUAGES, key) for key in missing)) if offered else 0
        spoken = next((key for key, skill in self.book.skills.items() if not skill.ability), "")
        if not spoken or len(missing) == free or offered > free:  # a free pick is made before a bought one
            return {}
        return {spoken: int(has.ranks.get(spoken, 0)) + len(missing) - free}

    # Feats

    def feat_for(
        self, has: Standing, slot: FeatSlot, choices: Choices, favorites: Collection[Feat]
    ) -> FeatAndChoice | None:
        """A required feat that the slot can take. `favorites` fill a need for any feat of a category."""
        unmet = list(self._unmet(has, "feat", "feat-category"))
        for goal in self.goals:  # the nearest first
            needs = [need for key, need in unmet if key == goal]
            named = [
                (feat, choice)
                for need in needs
                if need.kind == "feat"
                for feat, choice in self._meeting(need, choices)
                if feat.key not in self._coming(has, goal) and has.can_take(feat, choice, slot)
            ]
            if named:
                # One that a class's bonus slot could hold can wait for that.
                return min(named, key=lambda pair: bool(pair[0].categories))
            categories = {each for need in needs if need.kind != "feat" for each in alternatives(need)}
            for feat in favorites if categories else ():
                if categories.intersection(feat.categories) and feat.key not in has.feats:
                    choice = next(iter(choices(feat)), None) if feat.choice else None
                    if has.can_take(feat, choice, slot):
                        return feat, choice
        return None

    def _coming(self, has: Standing, goal: str) -> set[str]:
        levels = Counter(self.classes[: self.entry(goal)])
        return set().union(*(_granted_feats(self.book, has.race.key, *each) for each in levels.items()))

    def _meeting(self, need: Prerequisite, choices: Choices) -> list[FeatAndChoice]:
        """The feats that would help to meet it, with the character's favorite choice first."""
        found: list[tuple[int, Feat, str | None]] = []
        for subject in alternatives(need):
            key, _, wanted = subject.partition(":")
            if (feat := self.book.feats.get(key)) and not feat.choice:
                found.append((0, feat, None))
            elif feat:
                skills = self.book.skills
                for at, each in enumerate(
                    dict.fromkeys((*choices(feat), *feat_choices(self.book, feat.choice)))
                ):
                    if wanted in ("", each) or (each in skills and skills[each].family == wanted):
                        found.append((at, feat, each))
        found.sort(key=lambda each: each[0])
        steps: list[FeatAndChoice] = [(feat, choice) for _, feat, choice in found]
        # What the first rests on, for the same choice: Weapon Focus before Weapon Specialization.
        for feat, choice in steps[:1]:
            for before in feat.prerequisites:
                key, _, same = before.subject.partition(":")
                if before.kind == "feat" and same == "{choice}" and key in self.book.feats:
                    steps.append((self.book.feats[key], choice))
        return steps


def aim_for(book: Rulebook, classes: Sequence[str], goal: str = "") -> Aim | None:
    """None where no class has requirements, as for most characters."""
    aim = Aim(book, classes, goal)
    return aim if aim.goals else None
