"""Names that suit a race."""

from contextlib import suppress
from random import Random

from characters.generator.request import clean_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race


def _given_names(race: Race, gender: str) -> tuple[str, ...]:
    return race.female_names if gender == "female" else race.male_names


def random_name(book: Rulebook, race: Race, gender: str, rng: Random) -> str:
    """Always a name that `clean_name` accepts. A race without names of its own borrows everyone's."""
    given = _given_names(race, gender) or race.male_names + race.female_names
    given = given or tuple(name for other in book.races.values() for name in _given_names(other, gender))
    first = rng.choice(given) if given else race.name
    family = rng.choice(race.family_names) if race.family_names else ""
    for name in (f"{first} {family}", first):
        with suppress(ValueError):
            return clean_name(name)
    return "Stranger"
