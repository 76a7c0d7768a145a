"""Who is in a group. The briefs, a seed and the list of rerolls always give the same people."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from itertools import count, islice
from math import ceil
from random import Random

from characters.generator.chance import dealt, stream
from characters.generator.encountered import MonsterRequest, meet_monster
from characters.generator.generate import generate
from characters.generator.monsters import make_monster
from characters.generator.names import random_name
from characters.generator.outline import outline_for
from characters.generator.request import MAX_NAME_LENGTH, Request, folded
from characters.generator.steering import find_classes
from characters.generator.templated import check_templates
from characters.npcs.occupations import Calling, callings_of, combined, wealth_of
from characters.rules.book.creature_races import race_of
from characters.rules.book.rulebook import Rulebook, base_classes
from characters.rules.book.tables import Race
from characters.rules.book.words import GENDERS
from characters.rules.build import CharacterData

MAX_COUNT = 100
MAX_SEARCHES = 20
MOST_HIT_DICE = 1000  # of monsters at once: a mighty one tries on each piece of a great hoard
NAME_TRIES = 25
SEED_BITS = 48  # programs that read JSON numbers as floats keep 53
UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")
_RANGES = 7  # a Brief's first fields, from the count to the wealth


@dataclass(frozen=True, slots=True)
class Brief:
    """The ranges to draw from. No races, classes or gender means any."""

    count: int = 6
    races: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()  # keys, or mixes such as "fighter 2/rogue 3"
    lowest: int = 1
    highest: int = 1
    gender: str = ""
    wealth: str | int = "npc"
    alignment: str = ""
    plan: str = ""
    ratings: tuple[str, ...] = ()  # challenge ratings, in place of the levels
    domains: tuple[str, ...] = ()
    school: str = ""
    occupations: tuple[str, ...] = ()  # they fill in what is left empty here, the wealth included
    templates: tuple[str, ...] = ()
    monsters: tuple[str, ...] = ()  # stat blocks, in place of the races, classes and levels
    hit_dice: int = 0  # of those, if not their entries'
    rolled_hp: bool = False  # theirs are average otherwise

    @property
    def is_plain(self) -> bool:
        """Whether the form of ranges can say all of it."""
        return len(self._said()) == _RANGES and not any("/" in each for each in self.classes)

    @property
    def seed_text(self) -> str:
        """Bookmarks rest on it, so a field beyond the ranges is left out unless it is used."""
        return f"Brief({', '.join(self._said())})"

    def _said(self) -> list[str]:
        values = [(each.name, getattr(self, each.name)) for each in fields(self)]
        return [f"{name}={value!r}" for at, (name, value) in enumerate(values) if at < _RANGES or value]


Npc = Request | MonsterRequest


def make_npc(book: Rulebook, npc: Npc) -> CharacterData:
    return meet_monster(book, npc) if isinstance(npc, MonsterRequest) else generate(book, npc)


def _numeral(number: int) -> str:
    """A Roman one, since a name holds no digits."""
    return "C" * (number // 100) + TENS[number // 10 % 10] + UNITS[number % 10]


def _numbered(name: str, number: int) -> str:
    numeral = _numeral(number)
    return f"{name[: MAX_NAME_LENGTH - len(numeral) - 1].rstrip(' -')} {numeral}"


def _new_name(book: Rulebook, race: Race, gender: str, taken: Collection[str], rng: Random) -> str:
    """One that shares no word with another if the race has enough names, and never the same name twice."""
    words = {word for name in taken for word in name.split()}
    drawn = []
    for _ in range(NAME_TRIES):
        drawn.append(random_name(book, race, gender, rng))
        if words.isdisjoint(drawn[-1].split()):
            return drawn[-1]
    if free := [name for name in drawn if name not in taken]:
        return min(free, key=lambda name: name.split()[0] in words)
    return next(name for number in count(2) if (name := _numbered(drawn[0], number)) not in taken)


def _any_class(book: Rulebook, plan: str) -> list[str]:
    """The base classes, unless only others have the plan."""
    base = [row.key for row in base_classes(book)]
    plans = (
        row for row in book.preferences.plans.values() if folded(row.name) == folded(plan) and not row.retired
    )
    owners = sorted({row.character_class for row in plans})
    return owners if owners and set(base).isdisjoint(owners) else base


def searches_for(book: Rulebook, brief: Brief) -> int:
    """How often it has to seek a way into a prestige class or a template, which is slow.

    The site's own races count as one, since they are few and the ways that are found are kept.
    """
    if brief.monsters:
        return 0
    named = [
        each.character_class for each in callings_of(book, combined(book, brief.occupations), brief.classes)
    ]
    mixes = (find_classes(book, each) for each in named or _any_class(book, brief.plan))
    prestige = sum(any(row.kind == "prestige" for row, _ in mix) for mix in mixes)
    classes = max(1, len(named)) if brief.templates else prestige
    return classes * max(1, len(set(brief.races) - book.races.keys()))


def check_hit_dice(total: int) -> None:
    if total > MOST_HIT_DICE:
        raise ValueError(
            f"Those monsters have {total:,} Hit Dice in all, and {MOST_HIT_DICE:,} is the most at once. "
            "Ask for fewer at a time."
        )


def _hit_dice_of(book: Rulebook, brief: Brief) -> int:
    """Its kinds of monster are dealt in turn."""
    each = [brief.hit_dice or book.creatures[key].hit_dice for key in brief.monsters]
    return brief.count * sum(each) // len(each) if each else 0


def check_effort(book: Rulebook, briefs: Sequence[Brief]) -> None:
    """Raises ValueError if they would take too long to make. It is quick, so it comes before other checks."""
    if (searches := sum(searches_for(book, brief) for brief in briefs)) > MAX_SEARCHES:
        raise ValueError(
            f"That pairs a race with a prestige class, or with a class and a template, in {searches} ways, "
            f"and {MAX_SEARCHES} is the most at once. Name fewer."
        )
    check_hit_dice(sum(_hit_dice_of(book, brief) for brief in briefs))


class Pool:
    """The races and callings that a brief leaves open. Raises ValueError if it asks for the impossible."""

    def __init__(self, book: Rulebook, brief: Brief) -> None:
        self.book, self.brief, self.occupation = book, brief, combined(book, brief.occupations)
        self.races = brief.races or [key for key, row in book.races.items() if not row.retired]
        named = callings_of(book, self.occupation, brief.classes)
        callings = named or [Calling(key) for key in _any_class(book, brief.plan)]
        if not (self.races and callings):
            raise ValueError("The rules have no race or no class to choose from.")
        self.levels: Sequence[int | str] = brief.ratings or range(brief.lowest, brief.highest + 1)
        self._refusals: dict[tuple[str, Calling], str] = {}
        # With no race named the generator finds one, which saves seeking every race's way into a class.
        races = brief.races or ("",)
        self.callings = [each for each in callings if any(not self.why_not(race, each) for race in races)]
        if not self.callings or (brief.classes and len(self.callings) < len(callings)):
            why = self.why_not(races[0], next(each for each in callings if each not in self.callings))
            raise ValueError(why if named else f"No class can be all of that. {why}")

    def request(self, race: str, calling: Calling, level: int | str) -> Request:
        """A level that is text is a challenge rating."""
        brief, usual = self.brief, self.occupation
        return Request(
            race=race or None,
            character_class=calling.character_class,
            level=level if isinstance(level, int) else None,
            challenge_rating=level if isinstance(level, str) else None,
            wealth=wealth_of(self.book, usual, ceil(Fraction(level))) if brief.wealth == "" else brief.wealth,
            alignment=brief.alignment or usual.alignment or None,
            plan=brief.plan or calling.plan or None,
            domains=brief.domains,
            school=brief.school or usual.school or None,
            templates=brief.templates,
        )

    def why_not(self, race: str, calling: Calling) -> str:
        if (race, calling) not in self._refusals:
            try:
                for level in dict.fromkeys((self.levels[0], self.levels[-1])):
                    request = self.request(race, calling, level)
                    outline = outline_for(self.book, request, 0)
                    if request.templates:
                        check_templates(self.book, request, outline)
                self._refusals[race, calling] = ""
            except ValueError as refusal:
                self._refusals[race, calling] = str(refusal)
        return self._refusals[race, calling]


def _monster(brief: Brief, key: str, seed: int) -> MonsterRequest:
    return MonsterRequest(
        key,
        seed,
        hit_dice=brief.hit_dice or None,
        templates=brief.templates,
        rolled_hp=brief.rolled_hp,
        gender=brief.gender,
        alignment=brief.alignment,
        purse_cp=brief.wealth if isinstance(brief.wealth, int) else None,
    )


def checked(book: Rulebook, brief: Brief) -> Brief:
    """The same brief. Raises ValueError if it asks for the impossible."""
    if not brief.monsters:
        return Pool(book, brief).brief
    for key in brief.monsters if brief.templates or brief.hit_dice else ():
        make_monster(book, key, seed=0, hit_dice=brief.hit_dice or None, templates=brief.templates)
    return brief


def _monsters(brief: Brief, rng: Random) -> Iterator[MonsterRequest]:
    for key in dealt(brief.monsters, rng):
        yield _monster(brief, key, rng.getrandbits(SEED_BITS))


def _people(book: Rulebook, brief: Brief, rng: Random, group: Mapping[int, Npc]) -> Iterator[Request]:
    """Without end, each named unlike those in the group by then. Bookmarks rest on the order of the draws."""
    pool = Pool(book, brief)
    race_deck, calling_deck = dealt(pool.races, rng), dealt(pool.callings, rng)
    level_deck = dealt(pool.levels, rng)
    gender_deck = dealt([brief.gender] if brief.gender else GENDERS, rng)
    while True:
        taken = {each.name or "" for each in group.values() if isinstance(each, Request)}
        race, gender = next(race_deck), next(gender_deck)
        name = _new_name(book, race_of(book, race), gender, taken, rng)
        calling = next(calling_deck)
        if pool.why_not(race, calling):
            others = islice(race_deck, 2 * len(pool.races))  # the rest of this deck, and a whole one
            race = next((each for each in others if not pool.why_not(each, calling)), race)
            name = _new_name(book, race_of(book, race), gender, taken, rng)
        request = pool.request(race, calling, next(level_deck))
        yield replace(request, name=name, gender=gender, seed=rng.getrandbits(SEED_BITS))


def draw_group(book: Rulebook, briefs: Sequence[Brief], seed: int, rerolled: Iterable[int] = ()) -> list[Npc]:
    """`rerolled` holds the places, from 1, that were drawn again, in the order that it happened."""
    group: dict[int, Npc] = {}
    sources: list[Iterator[Npc]] = []  # one for each place
    for at, brief in enumerate(briefs):
        rng = stream(seed, f"{brief.seed_text}{at or ''}")
        sources += [
            _monsters(brief, rng) if brief.monsters else _people(book, brief, rng, group)
        ] * brief.count
    for place in (*range(1, len(sources) + 1), *rerolled):
        group[place] = next(sources[place - 1])
    return list(group.values())


def told_apart(npcs: Sequence[Npc]) -> Iterator[Npc]:
    """With a numeral for each monster that has company of its own kind."""
    kinds = [(each.monster, each.templates) if isinstance(each, MonsterRequest) else None for each in npcs]
    for at, (npc, kind) in enumerate(zip(npcs, kinds, strict=True), 1):
        if isinstance(npc, MonsterRequest) and kinds.count(kind) > 1:
            yield replace(npc, numeral=_numeral(kinds[:at].count(kind)))
        else:
            yield npc
