"""Works a build out from totals: the order of levels, increases, picks, skill points and feat slots.

It tries the likeliest histories, and `Replay` judges each. Where none is legal, the nearest is kept, with
every total as it was given.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from characters.formats.history.feats import MET_BY_FEATS, FeatPlacer, snapshot
from characters.formats.history.orders import Order, intelligence_patterns, orders, other_increases
from characters.formats.history.ranks import BARRED, CLASS, CROSS_CLASS, Ledger, Purchase
from characters.rules.book.creature_races import racial_levels
from characters.rules.book.rulebook import Rulebook, spell_list
from characters.rules.book.tables import Prerequisite
from characters.rules.book.variants import HIGHEST_BOUGHT
from characters.rules.book.words import ABILITIES, modifier
from characters.rules.build import Build, FeatPick, Level
from characters.rules.levels.makeup import race_for
from characters.rules.levels.prerequisites import alternatives, needs_of
from characters.rules.levels.replay import Replay, standing_after
from characters.rules.levels.spell_rules import free_spellbook_spells
from characters.rules.levels.standing import LANGUAGES, Standing

MOST_TRIES, MOST_AN_ORDER, MOST_NEAR_MISSES = 20, 3, 2
MOST_PURCHASES = 2000  # orders times skills, which bounds the time that a hopeless sheet takes
MOST_TRADED = 600  # levels times skills, past which a known history takes its ranks at their cheapest
FEW_POINTS = 6  # with more left than this, the list is unfinished and says nothing about Intelligence
_SPELL_NEEDS = ("spell", "spell-level", "school-spells", "spell-schools")
_PLAIN_SCORE = 10


@dataclass(slots=True)
class Totals:
    classes: Order  # as written, without racial Hit Dice
    scores: Mapping[str, int]  # with race and increases, without items
    ranks: Mapping[str, float] = field(default_factory=dict)
    feats: Sequence[FeatPick] = ()
    picks: Sequence[tuple[str, str]] = ()  # a group and a key each
    languages: Sequence[str] = ()
    bought_by: Mapping[str, Collection[str]] = field(default_factory=dict)  # a skill's classes, if known
    bonus_feats: Sequence[FeatPick] = ()  # all of `feats` that a class's slots hold, if known


@dataclass(slots=True)
class _Walk:
    """The levels with their picks made, but no skill point spent and no feat taken."""

    levels: list[Level]
    purchases: list[Purchase]
    points: list[int] = field(default_factory=list)
    wits: list[int] = field(default_factory=list)  # Intelligence at each level
    stages: list[Standing] = field(default_factory=list)
    barred: int = 0  # requirements that this order cannot meet


@dataclass(frozen=True, order=True, slots=True)
class _History:
    barred: int
    distance: int  # between the points that it gives and what the ranks can cost
    misfit: int  # between the languages and free spells that its Intelligence gives and those listed
    oddity: tuple[int, ...]
    order: Order = field(compare=False)
    raises_wits: frozenset[int] = field(compare=False)


class _Solver:
    def __init__(self, book: Rulebook, build: Build, totals: Totals, born: Sequence[str] = ()) -> None:
        self.book, self.build, self.totals = book, build, totals
        self.born, self.race = tuple(born), race_for(book, build)
        self.speech = next((key for key in totals.ranks if not book.skills[key].ability), "")
        plain = dict.fromkeys(ABILITIES, _PLAIN_SCORE)
        in_order = tuple(sorted(totals.classes, key=lambda key: book.classes[key].kind == "prestige"))
        has = self._walk(in_order, plain, {}, keep=True).stages[-1]
        # As they would be before race and class features, with every increase still in them.
        self.scores = {key: totals.scores[key] - has.scores[key] + _PLAIN_SCORE for key in ABILITIES}
        self.scores |= dict.fromkeys(has.nature.missing, _PLAIN_SCORE)
        self.raised_at = [at for at in range(has.level) if has.raises_ability_at(at + 1)]
        self.languages = [key for key in dict.fromkeys(totals.languages) if key not in has.languages]
        self.floors, self.spare_pages = self._floors(has), self._spare_pages(has)
        self.raisable = [key for key in ABILITIES if key != "int" and key not in has.nature.missing]

    def _spare_pages(self, has: Standing) -> dict[str, int]:
        """By class, the most that an ability bonus can have added to the free spells of its spellbook."""
        spare = {}
        for key, picks in self.build.spells.items():
            if key in has.class_levels and self.book.classes[key].casting == "spellbook":
                pages = set(picks.known) - {spell.key for spell in spell_list(self.book, key)[0]}
                spare[key] = len(pages) - free_spellbook_spells(has.casting_level(key), _PLAIN_SCORE)
        return {key: pages for key, pages in spare.items() if pages >= 0}

    def _floors(self, has: Standing) -> dict[str, int]:
        """The base scores that feats and classes ask for."""
        book = self.book
        needs = [need for key in has.class_levels for need in needs_of(book, key)]
        needs += [
            need for pick in self.totals.feats for need in has.needs_of(book.feats[pick.feat], pick.choice)
        ]
        casting = {book.classes[key].casting_ability for key in has.casting_classes()}
        asked = [(need.subject, need.minimum) for need in needs if need.kind == "ability"]
        asked += [
            (key, 10 + max(need.minimum, 4)) for need in needs if need.kind in _SPELL_NEEDS for key in casting
        ]
        return {
            ability: max((least for key, least in asked if key == ability), default=0)
            - has.race.adjustment(ability)
            for ability in ABILITIES
        }

    def _walk(
        self, order: Order, scores: Mapping[str, int], increases: Mapping[int, str], *, keep: bool = False
    ) -> _Walk:
        book, totals = self.book, self.totals
        has = Standing(book, self.build.race, scores, "", self.race)  # no order mends an alignment
        has.variants, has.known = (
            self.build.variants,
            {key: each.known for key, each in self.build.spells.items()},
        )
        walk = _Walk([], [Purchase(key, round(2 * ranks), [], [], []) for key, ranks in totals.ranks.items()])
        waiting, granted = list(totals.picks), list[dict[str, float]]()
        for at, key in enumerate((*self.born, *order)):
            row = book.classes[key]
            if key != has.current:
                missing = [
                    need for need in has.missing_for(row) if need.kind not in (*MET_BY_FEATS, "language")
                ]
                walk.barred += len(missing) + bool(has.why_barred_from(row))
            has.ranks = dict(granted[-1]) if granted else {}
            has.begin_level(key, increases.get(at))
            walk.levels.append(Level(key, row.hit_die, increases.get(at)))
            _make_picks(has, waiting, walk.levels[-1])
            granted.append(dict(has.ranks))
            walk.points.append(max(0, has.skill_points))
            walk.wits.append(has.scores["int"])
            for each in walk.purchases:
                own = has.is_class_skill(each.key)
                barred = each.key in row.barred_skills or key not in totals.bought_by.get(each.key, (key,))
                each.worth.append(BARRED if barred else CLASS if own else CROSS_CLASS)
                each.most.append(int(2 * (has.max_ranks(each.key) - has.ranks.get(each.key, 0))))
                each.least.append(0)
            # The most that it can have by now, for the prerequisites to look at.
            has.ranks = {key: min(ranks, has.max_ranks(key)) for key, ranks in totals.ranks.items()}
            walk.stages += [snapshot(has)] if keep else []
        for group, key in waiting:
            walk.levels[-1].choices.setdefault(group, []).append(key)
        for each in (each for each in walk.purchases if each.key in granted[-1]):
            # Ranks that a feature gives go only to a skill that has none yet.
            each.total = max(0, each.total - int(2 * granted[-1][each.key]))
            each.most = [most * (each.key in given) for most, given in zip(each.most, granted, strict=True)]
        return walk

    def _histories(self, order: Order) -> list[_History]:
        """One for each different course that Intelligence can have taken, the likeliest first."""
        walk = self._walk(order, self.scores, {})
        least, most = Ledger(walk.purchases, walk.points).cost_range()
        per_level = [self.book.classes[level.character_class].skill_points for level in walk.levels]
        is_best = self.scores["int"] >= max(self.scores.values())
        bonus_languages = len(self.languages) - int(self.totals.ranks.get(self.speech, 0))
        found: dict[tuple[int, ...], _History] = {}
        for raises in intelligence_patterns(self.raised_at):
            start = self.scores["int"] - len(raises)
            course = tuple(
                modifier(wits - sum(each > at for each in raises)) for at, wits in enumerate(walk.wits)
            )
            points = sum(walk.points) + sum(
                (max(1, base + now) - max(1, base + modifier(wits))) * (1 if at else 4)
                for at, (base, now, wits) in enumerate(zip(per_level, course, walk.wits, strict=True))
            )
            misfit = abs(max(0, course[0]) - bonus_languages) if self.languages and not self.born else 0
            for key, pages in self.spare_pages.items():
                misfit += max(0, course[len(self.born) + order.index(key)] - pages)
            oddity = (
                max(0, start - HIGHEST_BOUGHT),
                min(max(0, points - least), FEW_POINTS) if self.totals.ranks else 0,
                -len(raises) if is_best and start >= self.floors["int"] else len(raises),
            )
            distance = max(least - points, min(points - most, FEW_POINTS), 0)
            history = _History(walk.barred, distance, misfit, oddity, order, raises)
            if start >= 0:
                found[course] = min(found.get(course, history), history)
        return sorted(found.values()) or [_History(walk.barred, 0, 0, (), order, frozenset())]

    def _need_ranks(self, walk: _Walk, at: int, needs: Sequence[Prerequisite]) -> None:
        skills = self.book.skills
        for need in (need for need in needs if need.kind == "skill-ranks"):
            named = [
                each for each in walk.purchases if {each.key, skills[each.key].family} & {*alternatives(need)}
            ]
            named.sort(
                key=lambda each: (
                    min(each.total, each.most[at]) < 2 * need.minimum,
                    -sum(each.worth[: at + 1]),
                )
            )
            for each in named[: need.count]:
                each.least[at:] = [max(least, min(2 * need.minimum, each.total)) for least in each.least[at:]]

    def _attempt(self, history: _History) -> tuple[Build, int]:
        """With the skill points that it has over or left."""
        others = [at for at in self.raised_at if at not in history.raises_wits]
        increases = other_increases(others, {key: self.scores[key] for key in self.raisable}, self.floors)
        increases |= dict.fromkeys(history.raises_wits, "int")
        scores = {key: max(0, score - [*increases.values()].count(key)) for key, score in self.scores.items()}
        return self.fill(history.order, scores, increases, trading=not history.distance)

    def fill(
        self, order: Order, scores: dict[str, int], increases: Mapping[int, str], *, trading: bool
    ) -> tuple[Build, int]:
        book, walk = self.book, self._walk(order, scores, increases, keep=True)
        classes = [level.character_class for level in walk.levels]
        entries = {
            classes.index(key): book.classes[key] for key in classes if book.classes[key].prerequisites
        }
        placer = FeatPlacer(walk.stages, self.totals.feats, entries)
        for at, picks in enumerate(placer.by_level(self.totals.bonus_feats)):
            walk.levels[at].feats = picks
            self._need_ranks(
                walk, at, [need for pick in picks for need in book.feats[pick.feat].prerequisites]
            )
        asked = []
        for at, row in entries.items():
            self._need_ranks(walk, max(0, at - 1), row.prerequisites)
            for key in (need.subject for need in row.prerequisites if need.kind == "language"):
                asked.append(key)
                first = walk.stages[0]
                if LANGUAGES not in first.open_picks() or first.why_not_pick(LANGUAGES, key):
                    bought = Prerequisite(kind="skill-ranks", subject=self.speech, minimum=1)
                    self._need_ranks(walk, max(0, at - 1), [bought] if self.speech else [])
        gap = Ledger(walk.purchases, walk.points).settle(trading=trading)
        for at, level in enumerate(walk.levels):
            level.skill_points = {each.key: each.spent[at] for each in walk.purchases if each.spent[at]}
        build = replace(self.build, base_scores=scores, levels=walk.levels)
        _learn_languages(book, build, sorted(self.languages, key=lambda key: key not in asked))
        return build, gap

    def _worth_trying(self) -> Iterator[_History]:
        """Those that could be legal as they are found, and then the nearest of the rest."""
        misses, misfits, found = [], list[_History](), False
        affordable = MOST_PURCHASES // max(1, len(self.totals.ranks))
        for order in islice(orders(self.book, self.totals.classes), affordable):
            histories = self._histories(order)
            fitting = [each for each in histories if not each.barred and not each.distance][:MOST_AN_ORDER]
            found = found or bool(fitting)
            yield from (each for each in fitting if not each.misfit)
            misfits += [each for each in fitting if each.misfit]
            misses.append(histories[0])
            if not self.totals.ranks and not histories[0].barred:
                break
        yield from (
            sorted(misfits, key=lambda each: each.misfit) if found else sorted(misses)[:MOST_NEAR_MISSES]
        )

    def solve(self) -> Build:
        tried = []
        for history in islice(self._worth_trying(), MOST_TRIES):
            build, gap = self._attempt(history)
            problems = Replay(self.book, build).problems
            broken = sum(each.code != "unspent" and each.about != "details" for each in problems)
            tried.append(((broken, gap, history.misfit, len(problems)), build))
            if not (broken or gap):
                break
        return min(tried, key=lambda each: each[0])[1]


def _make_picks(has: Standing, waiting: list[tuple[str, str]], level: Level) -> None:
    """In the order written, as soon as each is offered. A pick that raises another comes after it."""
    while waiting and has.offers:
        groups = has.open_picks()
        offered = [pick for pick in waiting if pick[0] in groups]
        offered.sort(key=lambda pick: (bool(has.book.groups[pick[0]].raises), bool(has.why_not_pick(*pick))))
        if not offered:
            return
        group, key = offered[0]
        waiting.remove(offered[0])
        has.pick(group, key)
        level.choices.setdefault(group, []).append(key)


def _learn_languages(book: Rulebook, build: Build, waiting: list[str]) -> None:
    for number, level in enumerate(build.levels, 1):
        if not waiting:
            return
        has = standing_after(book, build, number)
        for key in list(waiting):
            if LANGUAGES in has.open_picks() and not has.why_not_pick(LANGUAGES, key):
                has.pick(LANGUAGES, key)
                level.choices.setdefault(LANGUAGES, []).append(key)
                waiting.remove(key)
    if waiting:
        build.levels[-1].choices.setdefault(LANGUAGES, []).extend(waiting)


def work_out_levels(book: Rulebook, build: Build, totals: Totals) -> Build:
    """A copy of `build` with base scores, and levels whose dice are full. It reads the race, alignment,
    variants and spells known."""
    return _Solver(book, build, totals, racial_levels(book, build.race)).solve()


def fill_known_levels(book: Rulebook, build: Build, totals: Totals) -> Build:
    """For a build that has its base scores, and its levels in order with their dice and increases.

    `totals.classes` are those of all its levels. Its `bought_by` gives way where it would change a rank.
    """
    increases = {at: each.ability_increase for at, each in enumerate(build.levels) if each.ability_increase}
    trading = len(build.levels) * len(totals.ranks) <= MOST_TRADED
    for each in (totals, replace(totals, bought_by={})):
        filled, _ = _Solver(book, build, each).fill(
            each.classes, build.base_scores, increases, trading=trading
        )
        held = standing_after(book, filled).ranks
        if all(held.get(key) == ranks for key, ranks in totals.ranks.items()):
            break
    for level, known in zip(filled.levels, build.levels, strict=True):
        level.hit_die = known.hit_die
    return filled


def spread_hit_points(book: Rulebook, build: Build, total: int, constitution: int) -> None:
    """Sets the dice so that with this Constitution modifier they come to `total`, or as near as dice can.

    A total that no rolls give is kept, with the excess on the last die or the lack on the first.
    """
    levels, first_is_full = build.levels, not racial_levels(book, build.race)
    sides = [book.classes[level.character_class].hit_die for level in levels]
    dice = [sides[0] if first_is_full else 1] + [1] * (len(levels) - 1)

    def lacking() -> int:
        return total - sum(max(1, die + constitution) for die in dice)

    while lacking() > 0 and (open_dice := [at for at, die in enumerate(dice) if die < sides[at]]):
        dice[min(open_dice, key=lambda at: dice[at] / sides[at])] += 1
    dice[-1] += max(0, lacking())
    for at in range(len(dice)):
        dice[at] = max(0, dice[at] + min(0, lacking()))
    for level, die in zip(levels, dice, strict=True):
        level.hit_die = die
