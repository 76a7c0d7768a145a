"""The races that a player can choose."""

from characters.rules.book.creature_races import race_key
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
