"""Draws foes that belong together, for a difficulty and an environment."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from characters.fights.encounters.organization import Band, Follower, read_organization
from characters.generator.chance import drawn_order, stream
from characters.generator.creatures import why_no_levels
from characters.generator.encountered import MonsterRequest, meet_monster
from characters.generator.generate import DRAWN_SEEDS, generate
from characters.generator.request import Request, any_order, folded
from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature
from characters.rules.book.challenge import printed_rating, rating_of
from characters.rules.book.creature_races import race_key, race_of
from characters.rules.book.encounters import (
    DIFFICULTIES,
    WIDEST_GAP,
    difficulty,
    encounter_level,
    party_level,
)
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.words import MAX_LEVEL
from characters.rules.build import CharacterData
from inventory.goods.naming import has_words

MOST_DRAWN = 30  # a whole tribe is no fight
TRIES = 8  # for each of an entry's bands
EASIEST = 3  # levels below the party's
AT_HOME = 4  # how much likelier a native is than a creature that lives anywhere
_ENDING = re.compile(r"(ves|ies|ie|es|[sfye])$")


@dataclass(frozen=True, slots=True)
class Pick:
    """So many of one entry, perhaps with class levels in place of its own."""

    creature: Creature
    count: int
    character_class: str = ""
    level: int = 0


def _rows(book: Rulebook) -> list[Creature]:
    return [row for row in book.creatures.values() if not row.retired]


@per_rulebook
def environments(book: Rulebook) -> list[str]:
    return sorted({row.environment for row in _rows(book) if row.environment and not _roams(row)})


def _roams(row: Creature) -> bool:
    return row.environment.partition(" ")[0] == "Any"


def lives_in(row: Creature, environment: str) -> bool:
    """An empty environment is anywhere. One that lives in any has to swim to be met at sea."""
    if _roams(row) and (row.swim or not has_words(environment, "aquatic")):
        places = row.environment.removeprefix("Any").split(" and ")
        return not environment or any(has_words(environment, place) for place in places)
    return environment in ("", row.environment)


def _stems(name: str) -> tuple[str, ...]:
    """The same for "Dire wolf" and "dire wolves"."""
    return tuple(sorted(_ENDING.sub("", word) for word in any_order(name)))


@per_rulebook
def _by_stems(book: Rulebook) -> dict[tuple[str, ...], list[Creature]]:
    """A family's name means any of its rows, unless a row has that very name."""
    families: dict[tuple[str, ...], list[Creature]] = {}
    for row in _rows(book):
        families.setdefault(_stems(row.family), []).append(row)
    return families | {_stems(name): [row] for row in _rows(book) for name in (*row.aliases, row.name)}


def creatures_called(book: Rulebook, name: str, leader: Creature) -> list[Creature]:
    """A formian's "workers" are formian workers."""
    rows = _by_stems(book)
    return rows.get(_stems(f"{leader.family} {name}")) or rows.get(_stems(name), [])


@per_rulebook
def _common_classes(book: Rulebook) -> list[str]:
    """Those that entries have, the most frequent first."""
    taken = Counter(key for row in _rows(book) for key in notation.amounts(row.class_levels))
    return [key for key, _ in taken.most_common()]


def _class_for(book: Rulebook, name: str, creature: Creature) -> str:
    """The one that is named, or else for a rank such as "sergeants" that of the rank and file."""
    named = [folded(name), folded(name).removesuffix("s")]
    usual = [*notation.amounts(creature.class_levels), creature.favored_class, *_common_classes(book)]
    return next(
        (key for key in (*named, *usual) if key in book.classes and not book.classes[key].retired), ""
    )


def _followers(book: Rulebook, follower: Follower, own: Pick, rng: Random) -> Pick | None:
    """None if there are none, or the bestiary has no such creature."""
    name = rng.choice(follower.names)
    count = rng.randint(*follower.count) * (own.count // follower.for_every if follower.for_every else 1)
    if follower.levels:
        key = "" if why_no_levels(book, own.creature) else _class_for(book, name, own.creature)
        level = min(rng.randint(*follower.levels), MAX_LEVEL)
        return Pick(own.creature, count, key, level) if key and count else None
    rows = creatures_called(book, name, own.creature)
    return Pick(rng.choice(rows), count) if rows and count else None


def _draw(book: Rulebook, creature: Creature, band: Band, rng: Random) -> list[Pick]:
    own = Pick(creature, rng.randint(*band.count))
    return [own, *filter(None, (_followers(book, rng.choice(some), own, rng) for some in band.followers))]


def _rating(book: Rulebook, pick: Pick) -> float:
    if not pick.level:
        return printed_rating(pick.creature)
    race = race_of(book, race_key(book, pick.creature))
    racial = {race.nature.racial_class: race.nature.hit_dice} if race.nature.hit_dice > 1 else {}
    return rating_of(book, race, racial | {pick.character_class: pick.level})


def _bands(book: Rulebook, environment: str, highest: int, rng: Random) -> Iterator[list[Pick]]:
    """In a random order, in which a dragon's twelve ages count as one creature."""
    rows = [row for row in _rows(book) if lives_in(row, environment) and printed_rating(row) <= highest]
    kin = Counter(row.family or row.key for row in rows)
    weights = {row.key: (1 if _roams(row) else AT_HOME) / kin[row.family or row.key] for row in rows}
    for key in drawn_order(weights, rng, 1):
        creature = book.creatures[key]
        bands = [band for band in read_organization(creature.organization) if band.count[0] <= MOST_DRAWN]
        for band in rng.sample(bands * TRIES, len(bands) * TRIES):
            yield _draw(book, creature, band, rng)


def choose_band(
    book: Rulebook, levels: Sequence[int], wanted: str, environment: str, seed: int
) -> list[Pick]:
    """`wanted` is one of DIFFICULTIES. Raises ValueError, with a message to show, if nothing is."""
    party = party_level(levels)
    for picks in _bands(book, environment, party + WIDEST_GAP, stream(seed, "surprise")):
        if sum(pick.count for pick in picks) <= MOST_DRAWN:
            level = encounter_level(each for pick in picks for each in [_rating(book, pick)] * pick.count)
            if difficulty(level, party) == wanted and party - EASIEST <= level <= party + WIDEST_GAP:
                return picks
    advice = "another difficulty or environment" if environment else "another difficulty"
    raise ValueError(f"Nothing that lives there is {wanted} for a party of level {party}. Try {advice}.")


def _make(book: Rulebook, pick: Pick, seed: int) -> CharacterData:
    if not pick.level:
        return meet_monster(book, MonsterRequest(pick.creature.key, seed))
    asked = Request(character_class=pick.character_class, level=pick.level, wealth="npc", seed=seed)
    return generate(book, replace(asked, race=race_key(book, pick.creature)))


def make_band(book: Rulebook, picks: Sequence[Pick], seed: int) -> list[CharacterData]:
    rng = stream(seed, "band")
    return [_make(book, pick, rng.randrange(DRAWN_SEEDS)) for pick in picks for _ in range(pick.count)]


def surprise_foes(
    book: Rulebook, levels: Sequence[int], wanted: str, environment: str, seed: int
) -> list[CharacterData]:
    """With their treasure. Raises ValueError, with a message to show."""
    if wanted not in DIFFICULTIES:
        raise ValueError("Pick a difficulty from the list.")
    if environment not in ("", *environments(book)):
        raise ValueError("Pick an environment from the list.")
    return make_band(book, choose_band(book, levels, wanted, environment, seed), seed)
