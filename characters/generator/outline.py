"""An Outline is a request with its gaps filled: the race, the class of every level, and what must be picked.

Each input that is left out has a stream of its own, and is the first of that stream to suit the rest.
So giving the drawn value instead changes nothing else.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from characters.generator import steering
from characters.generator.chance import in_turn, stream
from characters.generator.plans import career_tags
from characters.generator.request import Request, clean_level, find_race, folded, shown
from characters.generator.steering import Mix
from characters.rules.book.preferences import Plan
from characters.rules.book.rulebook import Rulebook, base_classes
from characters.rules.book.tables import CharacterClass, Feature, Race
from characters.rules.book.words import ABILITIES, ALIGNMENTS, MAX_LEVEL
from characters.rules.levels.attainments import Attainments
from characters.rules.levels.prerequisites import describe_prerequisite, holds

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Outline:
    race: Race
    classes: tuple[str, ...]  # one for each level
    alignments: tuple[str, ...]  # those that are still open
    plans: tuple[Plan, ...]  # those that were asked for; empty for any
    picks: tuple[Feature, ...]  # domains or a school that were asked for

    @property
    def main_class(self) -> str:
        return max(self.classes, key=self.classes.count)


def one_of(row: CharacterClass) -> str:
    """Such as "An assassin", to begin a message."""
    return f"{'An' if row.name[:1].lower() in 'aeiou' else 'A'} {row.name.lower()}"


def outline_for(book: Rulebook, request: Request, seed: int) -> Outline:
    """Raises ValueError, which says why, if the inputs cannot all be met."""
    outliner = _Outliner(book, request, seed)
    if request.character_class:
        return outliner.with_classes(steering.find_classes(book, request.character_class))
    rows = base_classes(book)
    if not rows:
        raise ValueError("The rules have no class to choose from.")
    if request.plan and not outliner.is_style:
        rows = _owners(book, request.plan)
    refusals = []
    for row in in_turn(rows, stream(seed, "class")):
        try:
            return outliner.with_classes([(row, None)])
        except ValueError as refusal:
            refusals.append((outliner.checks_passed, refusal))
    # The class that came nearest has the reason worth reading.
    raise max(refusals, key=lambda each: each[0])[1]


def _owners(book: Rulebook, plan_name: str) -> list[CharacterClass]:
    plans = [plan for plan in book.preferences.plans.values() if not plan.retired]
    keys = {plan.character_class for plan in plans if folded(plan_name) in (plan.key, folded(plan.name))}
    if owners := [row for key, row in book.classes.items() if key in keys and not row.retired]:
        return owners
    names = ", ".join(sorted({plan.name for plan in plans}))
    raise ValueError(f"There is no plan called “{shown(plan_name)}”. Choose one of: {names}.")


def _first(options: Iterator[T], suits: Callable[[T], object]) -> T:
    """The first that suits, or else the very first."""
    first = next(options)
    return first if suits(first) else next(filter(suits, options), first)


class _Outliner:
    def __init__(self, book: Rulebook, request: Request, seed: int) -> None:
        self.book, self.request, self.seed = book, request, seed
        self.race = find_race(book, request.race) if request.race else None
        self.level = None if request.level is None else clean_level(request.level)
        rating = request.challenge_rating
        self.rating = None if rating is None else steering.clean_rating(rating)
        if self.level and self.rating:
            raise ValueError("Give a level or a challenge rating, not both.")
        self.alignments = steering.clean_alignment(request.alignment or "any")
        self.picks = steering.find_domains(book, request.domains) if request.domains else []
        self.picks += [steering.find_school(book, request.school)] if request.school else []
        self.is_style = bool(request.plan) and steering.is_style(book, request.plan or "")
        self.checks_passed = 0

    def with_classes(self, mix: Mix) -> Outline:
        rows = list({row.key: row for row, _ in mix}.values())
        self.checks_passed = 0
        self._check_picks(rows)
        self.checks_passed = 1
        plans = self._plans(rows)
        self.checks_passed = 2
        race = self.race or self._drawn_race(plans)
        alignments = self._alignments(rows, race)
        classes = self._classes(mix, self._level(mix, race, alignments, plans))
        # A plan that was asked for is followed whoever asks, but what is drawn suits it.
        suiting = tuple(each for each in alignments if self._suits(plans, race, classes, each))
        return Outline(race, classes, suiting or alignments, plans, tuple(self.picks))

    def _suits(self, plans: Sequence[Plan], race: Race, classes: Sequence[str], alignment: str) -> bool:
        if not any(plan.when for plan in plans):
            return True
        tags = career_tags(self.book, race, Counter(classes), alignment)
        return any(plan.suits(tags) for plan in plans)

    def _check_picks(self, rows: Sequence[CharacterClass]) -> None:
        features = [self.book.features[gained.feature] for row in rows for gained in row.features]
        for group in dict.fromkeys(pick.group for pick in self.picks):
            most = sum(feature.picks for feature in features if feature.pick_from == group)
            noun = self.book.groups[group].name.lower()
            if sum(pick.group == group for pick in self.picks) > most:
                raise ValueError(f"{one_of(rows[0])} has {f'at most {most}' if most else 'no'} {noun}.")

    def _plans(self, rows: Sequence[CharacterClass]) -> tuple[Plan, ...]:
        if not (wanted := self.request.plan):
            return ()
        if plans := tuple(plan for row in rows for plan in steering.find_plans(self.book, row.key, wanted)):
            return plans
        names = ", ".join(steering.plan_names(self.book, [row.key for row in rows]))
        raise ValueError(f"{one_of(rows[0])} has no plan called “{shown(wanted)}”. Choose one of: {names}.")

    def _drawn_race(self, plans: Sequence[Plan]) -> Race:
        races = [race for race in self.book.races.values() if not race.retired]
        if not races:
            raise ValueError("The rules have no race to choose from.")

        def suits(race: Race) -> bool:
            return not plans or any(
                self._suits([plan], race, [plan.character_class] * MAX_LEVEL, alignment)
                for plan in plans
                for alignment in self.alignments
            )

        return _first(in_turn(races, stream(self.seed, "race")), suits)

    def _alignments(self, rows: Sequence[CharacterClass], race: Race) -> tuple[str, ...]:
        left = self.alignments
        word = ALIGNMENTS[left[0]] if len(left) == 1 else shown(self.request.alignment or "")
        limits = [f"be {word.lower()}"] if len(left) < len(ALIGNMENTS) else []
        for row in rows:
            allowed = tuple(each for each in left if self._allows(row, race, each))
            if not allowed:
                alone = not any(self._allows(row, race, each) for each in self.alignments)
                raise ValueError(f"{one_of(row)} cannot {' and '.join(limits[:1] if alone else limits)}.")
            if allowed != left:
                limits.append(f"share an alignment with {one_of(row).lower()}")
            left = allowed
        for pick in self.picks:
            for need in (need for need in pick.prerequisites if need.kind == "alignment"):
                left = tuple(each for each in left if holds(need, self._newcomer(race, each)))
                if not left:
                    wanted = describe_prerequisite(self.book, need)
                    raise ValueError(f"The {pick.name} needs {wanted}, which the other inputs rule out.")
        return left

    def _allows(self, row: CharacterClass, race: Race, alignment: str) -> bool:
        return alignment in (row.alignments or ALIGNMENTS)

    def _newcomer(self, race: Race, alignment: str) -> Attainments:
        return Attainments(self.book, race.key, dict.fromkeys(ABILITIES, 10), alignment)

    def _level(self, mix: Mix, race: Race, alignments: Sequence[str], plans: Sequence[Plan]) -> int:
        least = sum(levels or 1 for _, levels in mix)
        settled = all(levels for _, levels in mix)
        if least > MAX_LEVEL:
            raise ValueError(f"Those classes add up to {least} levels, and {MAX_LEVEL} is the highest.")
        if not (asked := self.level or (self.rating and _level_of_rating(mix, self.rating))):

            def suits(level: int) -> bool:
                return any(self._suits(plans, race, self._classes(mix, level), each) for each in alignments)

            levels = range(least, (least if settled else MAX_LEVEL) + 1)
            return _first(in_turn(levels, stream(self.seed, "level")), suits)
        if asked < least or (settled and asked > least):
            amount = f"{least} levels" if settled else f"at least {least} levels"
            left_out = "challenge rating" if self.rating else "level"
            raise ValueError(f"Those classes add up to {amount}, not {asked}. Leave the {left_out} out.")
        return asked

    def _classes(self, mix: Mix, level: int) -> tuple[str, ...]:
        """Classes without a number share the levels that are left."""
        spare, sharing = level - sum(levels or 0 for _, levels in mix), sum(not levels for _, levels in mix)
        classes: list[str] = []
        for row, levels in mix:
            if not levels:
                levels = -(-spare // sharing)
                spare, sharing = spare - levels, sharing - 1
            if row.single_path and row.key in classes and classes[-1] != row.key:
                raise ValueError(f"{one_of(row)} who takes another class cannot come back to it.")
            classes += [row.key] * levels
        return tuple(classes)


def _level_of_rating(mix: Mix, rating: Fraction) -> int:
    if rating.denominator != 1:
        raise ValueError(f"{one_of(mix[0][0])} cannot have a challenge rating of {rating}: level 1 has 1.")
    return int(rating)
