"""Finding a creature by name, and which creatures can have class levels."""

from collections.abc import Iterable

from characters.generator.request import any_order, find_race, folded, shown
from characters.rules.book.bestiary import Creature
from characters.rules.book.challenge import printed_rating
from characters.rules.book.creature_races import is_race, race_key, race_of
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Race
from characters.rules.levels.attainments import LEAST_INTELLIGENCE
from inventory.goods.naming import has_words

_MOST_CHOICES = 12  # a dragon's ages
_LONGEST_NAME = 100


@per_rulebook
def _by_words(book: Rulebook) -> dict[tuple[str, ...], Creature]:
    """A key wins over a name, and a name over another's alias."""
    rows = [row for row in book.creatures.values() if not row.retired]
    found = {any_order(alias): row for row in rows for alias in row.aliases}
    return found | {any_order(row.name): row for row in rows} | {any_order(row.key): row for row in rows}


def creature_called(book: Rulebook, text: str) -> Creature | None:
    """By key, name or other name, with the words in any order."""
    exact = book.creatures.get(folded(text))
    return exact if exact and not exact.retired else _by_words(book).get(any_order(text))


def choices(rows: Iterable[Creature]) -> str:
    """A sentence that offers them, weakest first. Where they are many, it offers their families."""
    rows = sorted(rows, key=printed_rating)
    names = [row.name for row in rows]
    families = list(dict.fromkeys(row.family or row.name for row in rows))
    if len(names) > _MOST_CHOICES and len(families) > 1:
        names = families
    return f"Choose one of: {', '.join(names[:_MOST_CHOICES])}{', …' * (len(names) > _MOST_CHOICES)}."


def _near(book: Rulebook, text: str) -> list[Creature]:
    could_be_a_name = 0 < len(text.strip()) <= _LONGEST_NAME
    rows = (row for row in book.creatures.values() if could_be_a_name and not row.retired)
    return [row for row in rows if has_words(f"{row.name} {row.family}", text.replace("-", " "))]


def find_creature(book: Rulebook, text: str) -> Creature:
    """As `creature_called`, but raises ValueError with a message to show."""
    if row := creature_called(book, text):
        return row
    hint = f" {choices(near)}" if (near := _near(book, text)) else ""
    raise ValueError(f"There is no monster called “{shown(text)}”.{hint}")


def why_no_levels(book: Rulebook, creature: Creature) -> str:
    """A whole sentence, or "" if its kind can take class levels."""
    key = race_key(book, creature)
    if not is_race(book, key):
        return f"{creature.name} is built on “{creature.base}”, which this site does not have."
    if creature.intelligence < LEAST_INTELLIGENCE:
        has = f"its own is {creature.intelligence}" if creature.intelligence else "it is mindless"
        return f"{creature.name} cannot take class levels: they need Intelligence 3 or more, and {has}."
    if creature.templates:
        return (
            f"{creature.name} is not a race, but {race_of(book, key).name.lower()} with a template. "
            f"Ask for that race and the template {' and '.join(creature.templates)}."
        )
    return ""


@per_rulebook
def trainable_creatures(book: Rulebook) -> list[Creature]:
    """By name, those that can be asked for as a race."""
    return [row for row in by_name(book.creatures.values()) if not (row.base or why_no_levels(book, row))]


def find_any_race(book: Rulebook, text: str) -> Race:
    """A race, or else a creature that can take class levels. Raises ValueError with a message to show."""
    try:
        return find_race(book, text)
    except ValueError as refusal:
        if folded(text) in book.races:
            raise
        if creature := creature_called(book, text.removeprefix("creature:")):
            if reason := why_no_levels(book, creature):
                raise ValueError(reason) from None
            return race_of(book, race_key(book, creature))
        if near := [row for row in _near(book, text) if not why_no_levels(book, row)]:
            raise ValueError(f"There is no race called “{shown(text)}”. {choices(near)}") from None
        raise refusal from None
