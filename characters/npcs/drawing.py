"""Who is in a group. A brief, a seed and the list of rerolls always give the same people."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from random import Random
from typing import TypeVar

from characters.generator.chance import stream
from characters.generator.names import random_name
from characters.generator.request import MAX_NAME_LENGTH, Request
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race
from characters.rules.book.words import GENDERS

T = TypeVar("T")

MAX_COUNT = 100
NAME_TRIES = 25
SEED_BITS = 48  # programs that read JSON numbers as floats keep 53
UNITS = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
TENS = ("", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC")


@dataclass(frozen=True, slots=True)
class Brief:
    """The ranges to draw from. No races, classes or gender means any."""

    count: int = 6
    races: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    lowest: int = 1
    highest: int = 1
    gender: str = ""
    wealth: str | int = "npc"


def _dealt(options: Sequence[T], rng: Random) -> Iterator[T]:
    """As from a deck, so that six fighters and clerics are never all fighters."""
    while True:
        yield from rng.sample(options, len(options))


def _numbered(name: str, number: int) -> str:
    """In Roman numerals, since a name holds no digits."""
    numeral = "C" * (number // 100) + TENS[number // 10 % 10] + UNITS[number % 10]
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


def draw_group(book: Rulebook, brief: Brief, seed: int, rerolled: Iterable[int] = ()) -> list[Request]:
    """`rerolled` holds the places, from 1, that were drawn again, in the order that it happened."""
    races = brief.races or [key for key, row in book.races.items() if not row.retired]
    classes = brief.classes or [key for key, row in book.classes.items() if not row.retired]
    if not (races and classes):
        raise ValueError("The rules have no race or no class to choose from.")
    rng = stream(seed, repr(brief))
    race_deck, class_deck = _dealt(races, rng), _dealt(classes, rng)
    level_deck = _dealt(range(brief.lowest, brief.highest + 1), rng)
    gender_deck = _dealt([brief.gender] if brief.gender else GENDERS, rng)
    group: dict[int, Request] = {}
    for place in (*range(1, brief.count + 1), *rerolled):
        race, gender = book.races[next(race_deck)], next(gender_deck)
        group[place] = Request(
            name=_new_name(book, race, gender, {each.name or "" for each in group.values()}, rng),
            gender=gender,
            race=race.key,
            character_class=next(class_deck),
            level=next(level_deck),
            seed=rng.getrandbits(SEED_BITS),
            wealth=brief.wealth,
        )
    return list(group.values())
