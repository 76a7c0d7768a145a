"""An Outline is a request with its gaps filled: the race, the class of every level, and what must be picked.

Each input that is left out has a stream of its own, and is the first of that stream to suit the rest.
So giving the drawn value instead changes nothing else.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeVar

from characters.generator import steering
from characters.generator.chance import in_turn, stream
from characters.generator.creatures import find_any_race
from characters.generator.eligibility import newcomer, one_of, open_alignments, open_races, why_too_weak
from characters.generator.plans import career_tags
from characters.generator.request import Request, clean_level, folded, shown
from characters.generator.routes import rehearse
from characters.generator.steering import Mix
from characters.generator.way_in import routes_in_turn, with_prestige_levels
from characters.rules.book.advancement import challenge_rating
from characters.rules.book.challenge import rating_of
from characters.rules.book.creature_races import racial_levels
from characters.rules.book.preferences import Plan
from characters.rules.book.rulebook import Rulebook, base_classes
from characters.rules.book.tables import CharacterClass, Feature, Race
from characters.rules.book.words import MAX_LEVEL
from characters.rules.levels.prerequisites import why_unmet

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Outline:
    race: Race
    classes: tuple[str, ...]  # one for each level
    alignments: tuple[str, ...]  # those that are still open
    plans: tuple[Plan, ...]  # those that were asked for; empty for any
    picks: tuple[Feature, ...]  # domains or a school that were asked for
    floors: Mapping[str, int] = field(default_factory=dict)  # the least base scores, for a prestige class


def outline_for(book: Rulebook, request: Request, seed: int) -> Outline:
    """Raises ValueError, which says why, if the inputs cannot all be met."""
    return next(outlines_for(book, request, seed))


def outlines_for(book: Rulebook, request: Request, seed: int) -> Iterator[Outline]:
    """As `outline_for`, followed by any other ways into the prestige class that was asked for."""
    outliner = _Outliner(book, request, seed)
    if not request.character_class:
        return iter([_with_any_class(book, request, outliner)])
    *before, (last, levels) = mix = steering.find_classes(book, request.character_class)
    if last.kind == "prestige" and not any(count or row.kind == "prestige" for row, count in before):
        return outliner.with_a_way_in(last, levels, [row for row, _ in before])
    return iter([outliner.with_classes(mix)])


def _with_any_class(book: Rulebook, request: Request, outliner: "_Outliner") -> Outline:
    rows = base_classes(book)
    if not rows:
        raise ValueError("The rules have no class to choose from.")
    if request.plan and not outliner.is_style:
        rows = _owners(book, request.plan)
    refusals = []
    for row in in_turn(rows, stream(outliner.seed, "class")):
        try:
            if row.kind == "prestige":  # its plan was asked for
                return next(outliner.with_a_way_in(row, None, []))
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
        self.race = find_any_race(book, request.race) if request.race else None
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
        races = self._races(rows)
        race = self._first_race(races, plans)
        alignments = self._alignments(rows, race)
        classes = self._classes(mix, self._level(mix, race, alignments, plans))
        return self._outline(race, classes, alignments, plans)

    def with_a_way_in(
        self, goal: CharacterClass, levels: int | None, before: Sequence[CharacterClass]
    ) -> Iterator[Outline]:
        """`levels` in the prestige class, or as many as the level allows. `before` may name the way."""
        book, pool = self.book, list(dict.fromkeys(row.key for row in before))
        _check_length(goal, levels or 1)
        races = self._races([goal])
        self._alignments([goal, *before], races[0])
        asked = self._asked_level([goal, *before])
        least, refusals, found = MAX_LEVEL + 1, [], False
        # Where the race that was drawn has no way in, only the one with most to spend may have.
        gifted = max(races, key=lambda race: (race.bonus_feats, race.bonus_skill_points, race.int_adjustment))
        for race in dict.fromkeys((races[0], gifted)):
            for route in routes_in_turn(book, goal.key, race, pool, stream(self.seed, "route")):
                rows = [goal, *(book.classes[key] for key in dict.fromkeys(route))]
                lowest = len(route) + (levels or 1)
                try:
                    self._check_picks(rows)
                    plans, alignments = self._plans(rows), self._alignments(rows, race)
                    if lowest > (asked or MAX_LEVEL):
                        least = min(least, lowest)
                        continue
                    level = asked or (
                        lowest if levels else stream(self.seed, "level").randint(lowest, MAX_LEVEL)
                    )
                    classes = with_prestige_levels(book, route, goal, levels, level)
                    outline = self._outline(race, classes, alignments, plans)
                except ValueError as refusal:
                    refusals.append(refusal)
                else:
                    found = True
                    yield outline
        if found:
            return
        who = f"{one_of(goal)} {levels}" if levels else one_of(goal)
        if least <= MAX_LEVEL:
            raise ValueError(f"{who} is at least level {least}.")
        if refusals:
            raise refusals[0]
        through = " and ".join(row.name.lower() for row in before) or "one or two base classes"
        needs = why_unmet(goal.prerequisites, newcomer(book, races[0])) or "needs a spellcasting class"
        raise ValueError(f"{who} cannot be reached by level {MAX_LEVEL} through {through}. It {needs}.")

    def _outline(
        self, race: Race, classes: tuple[str, ...], alignments: tuple[str, ...], plans: tuple[Plan, ...]
    ) -> Outline:
        if race.nature.creature and (reason := why_too_weak(self.book, race, classes)):
            raise ValueError(reason)
        rehearsal = rehearse(self.book, race, classes)
        if rehearsal.refusal:
            raise ValueError(rehearsal.refusal)
        # A plan that was asked for is followed whoever asks, but what is drawn suits it.
        suiting = tuple(each for each in alignments if plans and self._suits(plans, race, classes, each))
        return Outline(race, classes, suiting or alignments, plans, tuple(self.picks), rehearsal.floors)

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

    def _races(self, rows: Sequence[CharacterClass]) -> list[Race]:
        """Those that the classes take, in the order of the draw."""
        if self.race:
            return open_races(self.book, [self.race], rows)
        offered = [race for race in self.book.races.values() if not race.retired]
        if not offered:
            raise ValueError("The rules have no race to choose from.")
        return open_races(self.book, list(in_turn(offered, stream(self.seed, "race"))), rows)

    def _first_race(self, races: Sequence[Race], plans: Sequence[Plan]) -> Race:
        def suits(race: Race) -> bool:
            return not plans or any(
                self._suits([plan], race, [plan.character_class] * MAX_LEVEL, alignment)
                for plan in plans
                for alignment in self.alignments
            )

        return _first(iter(races), suits)

    def _alignments(self, rows: Sequence[CharacterClass], race: Race) -> tuple[str, ...]:
        allowed = open_alignments(self.book, self.request.alignment or "any", rows, race, self.picks)
        usual = race.nature.creature.alignments if race.nature.creature else ()
        return tuple(each for each in allowed if each in usual) or allowed

    def _asked_level(self, rows: Sequence[CharacterClass]) -> int | None:
        if not self.rating:
            return self.level
        kinds = [row.kind for row in rows]
        ratings = {challenge_rating(level, kinds): level for level in range(1, MAX_LEVEL + 1)}
        if self.race and self.race.nature.creature:
            born = Counter(racial_levels(self.book, self.race.key))
            ratings = {
                rating_of(self.book, self.race, {**born, rows[0].key: level}): level
                for level in range(1, MAX_LEVEL + 1)
            }
        if level := ratings.get(float(self.rating)):
            return level
        least, most = (Fraction(pick(ratings)).limit_denominator() for pick in (min, max))
        raise ValueError(
            f"{one_of(rows[0])} cannot have a challenge rating of {self.rating}, only {least} to {most}."
        )

    def _level(self, mix: Mix, race: Race, alignments: Sequence[str], plans: Sequence[Plan]) -> int:
        least = sum(levels or 1 for _, levels in mix)
        most = min(MAX_LEVEL, sum(levels or row.last_level for row, levels in mix))
        if least > MAX_LEVEL:
            raise ValueError(f"Those classes add up to {least} levels, and {MAX_LEVEL} is the highest.")
        if not (asked := self._asked_level([row for row, _ in mix])):

            def suits(level: int) -> bool:
                if race.nature.creature and why_too_weak(self.book, race, self._classes(mix, level)):
                    return False
                if not (plans or any(row.prerequisites for row, _ in mix)):
                    return True
                classes = self._classes(mix, level)
                planned = any(self._suits(plans, race, classes, each) for each in alignments)
                return planned and not rehearse(self.book, race, classes).refusal

            return _first(in_turn(range(least, most + 1), stream(self.seed, "level")), suits)
        if len(mix) == 1 and not mix[0][1]:
            _check_length(mix[0][0], asked)
        if not least <= asked <= most:
            amount = least if least == most else f"at least {least}" if asked < least else f"at most {most}"
            left_out = "challenge rating" if self.rating else "level"
            raise ValueError(
                f"Those classes add up to {amount} levels, not {asked}. Leave the {left_out} out."
            )
        return asked

    def _classes(self, mix: Mix, level: int) -> tuple[str, ...]:
        """Classes without a number share the levels that are left, each as far as it goes."""
        counts = [levels or 0 for _, levels in mix] if len(mix) > 1 else [level]
        for _ in range(level - sum(counts)):
            unfinished = (
                at for at, (row, levels) in enumerate(mix) if not levels and counts[at] < row.last_level
            )
            counts[min(unfinished, key=counts.__getitem__)] += 1
        classes: list[str] = []
        for (row, _), count in zip(mix, counts, strict=True):
            if row.single_path and row.key in classes and classes[-1] != row.key:
                raise ValueError(f"{one_of(row)} who takes another class cannot come back to it.")
            classes += [row.key] * count
            _check_length(row, classes.count(row.key))
        return tuple(classes)


def _check_length(row: CharacterClass, levels: int) -> None:
    if levels > row.last_level:
        raise ValueError(f"The {row.name.lower()} class ends at level {row.last_level}.")
