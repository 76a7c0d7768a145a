"""The ways into a prestige class. A route is the base classes taken before it: one, or two in turn.

Each is rehearsed with a Standing that picks nothing but what its Aim calls for.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from characters.generator.aim import Aim
from characters.rules.book.advancement import gains_ability_increase
from characters.rules.book.rulebook import Rulebook, base_classes, per_rulebook
from characters.rules.book.tables import CharacterClass, Prerequisite, Race
from characters.rules.book.words import ABILITIES, ALIGNMENTS, MAX_LEVEL
from characters.rules.levels.advancing import magics_advanced
from characters.rules.levels.prerequisites import alternatives, holds, needs_of
from characters.rules.levels.standing import LANGUAGES, Standing

Route = tuple[str, ...]  # a class for each level
Start = Callable[[Sequence[str]], Standing]  # a fresh Standing, to walk these classes from

_FROM_A_CLASS = ("class-level", "caster-level", "spell-level", "power", "proficiency", "feature", "spell")
_SLOW_TO_JUDGE = ("spell", "school-spells", "spell-schools")
_HIGH_SCORE = 20
_WITS = (8, 10, 12, 14, 16)  # base Intelligence; only a class that casts by it counts on the last
_DIPS = (1, 2)  # levels in a class that is taken for its skills or feats
_FEW_CLASSES = 3


@dataclass(frozen=True, slots=True)
class Rehearsal:
    refusal: str  # why a class on the way cannot be entered, or ""
    floors: Mapping[str, int]  # the least base scores that the requirements take


def _take_level(has: Standing, aim: Aim, class_key: str) -> None:
    book = has.book
    increase = aim.ability(has) or book.classes[class_key].casting_ability
    has.begin_level(class_key, increase if gains_ability_increase(has.hit_dice + 1) else None)
    _make_picks(has, aim)
    aim.spend(has, {})
    _make_picks(has, aim)
    has.offers = [offer for offer in has.offers if offer.group != LANGUAGES]
    for slot in sorted(has.feat_slots, key=lambda slot: slot.feature is None):
        if found := aim.feat_for(has, slot, lambda feat: (), book.feats.values()):
            has.take(found[0].key, found[1], slot)


def _make_picks(has: Standing, aim: Aim) -> None:
    for group in has.open_picks():
        for key in aim.picks(has, group):
            if group in has.open_picks() and not has.why_not_pick(group, key):
                has.pick(group, key)


def _newcomer(book: Rulebook, race: Race, classes: Sequence[str], wits: int = 0) -> Standing:
    """With scores that stand in nobody's way, but for an Intelligence that anyone could have."""
    by_wits = any(book.classes[key].casting_ability == "int" for key in classes)
    usual = _HIGH_SCORE if by_wits else _WITS[-2]
    needs = Aim(book, classes).needs("ability")
    least = max((need.minimum - race.adjustment("int") for need in needs if need.subject == "int"), default=0)
    return Standing(
        book, race.key, dict.fromkeys(ABILITIES, _HIGH_SCORE) | {"int": wits or max(usual, least)}
    )


def rehearse(book: Rulebook, race: Race, classes: Sequence[str]) -> Rehearsal:
    """Whether a new character can take these classes in this order, and with what scores."""
    aim = Aim(book, classes)
    if not aim.goals and book.classes[classes[0]].kind != "prestige":
        return Rehearsal("", {})
    entries = {aim.entry(goal): book.classes[goal] for goal in (classes[0], *aim.goals)}
    way = classes[: max(entries) + 1]

    def refusal(wits: int, judge: Callable[[Standing, CharacterClass], str]) -> str:
        has = _newcomer(book, race, classes, wits)
        for key in way:
            if has.level in entries and (reason := judge(has, row := entries[has.level])):
                return f"{row.name} {reason}" + (f" by level {has.level}." if has.level else ".")
            _take_level(has, aim, key)
        return ""

    def lacks_points(has: Standing, row: CharacterClass) -> str:
        needs = (need for need in row.prerequisites if need.kind in ("skill-ranks", "language"))
        return "" if all(holds(need, has) for need in needs) else "lacks skill points"

    if reason := refusal(0, Standing.why_not_class):
        return Rehearsal(reason, {})
    wits = next((score for score in _WITS if not refusal(score, lacks_points)), _WITS[-1])
    floors = {"int": wits}
    for need in aim.needs("ability"):
        if (ability := alternatives(need)[0]) in ABILITIES:
            floors[ability] = max(floors.get(ability, 0), need.minimum - race.adjustment(ability))
    return Rehearsal("", floors)


@per_rulebook
def _worth_entering(book: Rulebook, goal: str) -> list[Prerequisite]:
    """The requirements, quickest to judge first, and some spellcasting for a class that advances it."""
    row = book.classes[goal]
    magics = {magic for level in range(1, row.last_level + 1) for magic in magics_advanced(row, level)}
    casting = [Prerequisite(kind="caster-level", subject=magic) for magic in sorted(magics)]
    return sorted((*row.prerequisites, *casting), key=lambda need: need.kind in _SLOW_TO_JUDGE)


class RouteFinder:
    def __init__(
        self, book: Rulebook, goal: str, start: Start, taken: Sequence[str] = (), most: int = MAX_LEVEL
    ) -> None:
        """`taken` holds the classes that `start` has behind it. No route is longer than `most`."""
        self.book, self.goal, self.start, self.taken = book, goal, start, tuple(taken)
        self.needs = _worth_entering(book, goal)
        self.most = min(most, MAX_LEVEL - 1 - len(taken))

    def routes(self, pool: Sequence[str]) -> list[Route]:
        """Two classes are worth it only where they are quicker than one."""
        if self.most < 1:
            return []
        singles = list(filter(None, (self._shortest((key,) * self.most) for key in pool)))
        most = self._to_beat(singles) - (len(pool) > _FEW_CLASSES)
        pairs = (self._shortest(planned[:most]) for planned in self._pairs(pool))
        return singles + list(dict.fromkeys(route for route in pairs if len(set(route)) > 1))

    def _to_beat(self, singles: Sequence[Route]) -> int:
        """The quickest single class, for the alignment that is worst off."""
        return max(
            min(
                (len(route) for route in singles if each in self._alignments(route[0])), default=self.most + 1
            )
            for each in self._alignments(self.goal)
        )

    def _alignments(self, class_key: str) -> set[str]:
        return set(self.book.classes[class_key].alignments or ALIGNMENTS)

    def _walk(self, planned: Route) -> Iterator[Standing]:
        """After each level, for as long as the levels are legal."""
        has, aim = self.start((*planned, self.goal)), Aim(self.book, self.taken + planned, self.goal)
        for key in planned[: self.most]:
            if key != has.current and has.why_not_class(self.book.classes[key]):
                return
            _take_level(has, aim, key)
            yield has

    def _shortest(self, planned: Route) -> Route:
        """As much of it as the requirements take, or nothing if it does not meet them."""
        for length, has in enumerate(self._walk(planned), 1):
            if all(holds(need, has) for need in self.needs):
                return planned[:length]
        return ()

    def _first_met(self, class_key: str, needs: Sequence[Prerequisite]) -> dict[Prerequisite, int]:
        met: dict[Prerequisite, int] = {}
        for length, has in enumerate(self._walk((class_key,) * self.most) if needs else (), 1):
            met |= {need: length for need in needs if need not in met and holds(need, has)}
        return met

    def _pairs(self, pool: Sequence[str]) -> Iterator[Route]:
        """The first class for as long as it has something to give, and then the second."""
        needs = [need for need in self.needs if need.kind in _FROM_A_CLASS]
        met = {key: self._first_met(key, needs) for key in pool}
        skills = {each for need in needs_of(self.book, self.goal) for each in alternatives(need)}
        for first, second in permutations(pool, 2):
            if not self._alignments(first) & self._alignments(second) & self._alignments(self.goal):
                continue
            sooner = {at for need, at in met[first].items() if at < met[second].get(need, MAX_LEVEL)}
            for levels in sorted(sooner | set(_DIPS if self._teaches(first, second, skills) else ())):
                if all(need in met[second] or met[first].get(need, MAX_LEVEL) <= levels for need in needs):
                    yield (first,) * levels + (second,) * (self.most - levels)

    def _teaches(self, first: str, second: str, subjects: set[str]) -> bool:
        """Whether the first has a required skill that the second lacks, or a bonus feat to pick."""
        book, row = self.book, self.book.classes[first]
        skills = set(row.class_skills) - set(book.classes[second].class_skills)
        slots = any(book.features[each.feature].feat_slot for each in row.features if each.level == 1)
        wants_feats = any(need.kind in ("feat", "feat-category") for need in self.needs)
        return (slots and wants_feats) or any({key, book.skills[key].family} & subjects for key in skills)


def open_classes(book: Rulebook, goal: str) -> tuple[str, ...]:
    """The base classes that share an alignment with it, and any other that it names."""
    row = book.classes[goal]
    named = {each for need in row.prerequisites if need.kind == "class-level" for each in alternatives(need)}
    others = [book.classes[key] for key in sorted(named) if key in book.classes]
    rows = {each.key: each for each in (*base_classes(book), *others) if each.kind != "prestige"}
    allowed = set(row.alignments or ALIGNMENTS)
    return tuple(key for key, each in rows.items() if allowed & set(each.alignments or ALIGNMENTS))


def find_routes(book: Rulebook, goal: str, race: Race, pool: Sequence[str]) -> list[Route]:
    """For a new character."""
    routes = RouteFinder(book, goal, lambda classes: _newcomer(book, race, classes)).routes(pool)
    return list(dict.fromkeys(_best_order(book, goal, race, route) for route in routes))


def _best_order(book: Rulebook, goal: str, race: Race, route: Route) -> Route:
    """The first level counts for most, so it goes to the class with more skill points and hit points."""
    first, last = book.classes[route[0]], book.classes[route[-1]]
    if last.skill_points + last.hit_die / 2 <= first.skill_points + first.hit_die / 2:
        return route
    turned = rehearse(book, race, (*route[::-1], goal))
    return route if turned.refusal or turned.floors.get("int", 0) > _WITS[2] else route[::-1]
