"""The races that a player can choose, and the Hit Dice that come with one."""

from characters.rules.book.creature_races import race_key, race_of
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.words import MAX_LEVEL
from characters.rules.levels.attainments import LEAST_INTELLIGENCE


@per_rulebook
def creature_races(book: Rulebook) -> dict[str, str]:
    """Names by key, of the creatures that can take class levels."""
    return {
        race_key(book, row): row.name
        for row in by_name(book.creatures.values())
        if not row.base and row.intelligence >= LEAST_INTELLIGENCE and row.hit_dice <= MAX_LEVEL
        if "class" in row.advancement or row.level_adjustment is not None
    }


def racial_levels(book: Rulebook, race: str) -> list[str]:
    """They come before any class. A single Hit Die gives way to the first class level."""
    nature = race_of(book, race).nature
    return [nature.racial_class] * nature.hit_dice if nature.hit_dice > 1 and nature.racial_class else []
