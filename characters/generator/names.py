"""Names that suit a race."""

from contextlib import suppress
from random import Random

from characters.generator.request import clean_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race


def _given_names(race: Race, gender: str) -> tuple[str, ...]:
    return race.female_names if gender == "female" else race.male_names


def _borrowed(book: Rulebook, race: Race, gender: str) -> tuple[str, ...]:
    """A creature's are those of the races that share a tongue with it, or else its tongues' own."""
    races = book.races.values()
    everyones = tuple(name for other in races for name in _given_names(other, gender))
    if not race.nature.creature:
        return everyones
    tongues = [
        key
        for key in race.languages
        if not all(key in other.languages for other in races if other.male_names)
    ]
    kin = (other for other in races if not set(tongues).isdisjoint(other.languages))
    return (
        tuple(name for other in kin for name in _given_names(other, gender))
        or tuple(name for key in tongues if key in book.languages for name in book.languages[key].names)
        or everyones
    )


def random_name(book: Rulebook, race: Race, gender: str, rng: Random) -> str:
    """Always a name that `clean_name` accepts. A race without names of its own borrows some."""
    given = _given_names(race, gender) or race.male_names + race.female_names
    given = given or _borrowed(book, race, gender)
    first = rng.choice(given) if given else race.name
    family = rng.choice(race.family_names) if race.family_names else ""
    for name in (f"{first} {family}", first):
        with suppress(ValueError):
            return clean_name(name)
    return "Stranger"
