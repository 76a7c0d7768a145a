"""The challenge rating of a creature, with whatever Hit Dice and class levels it has gained."""

from collections.abc import Mapping

from characters.rules.book import advancement
from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature
from characters.rules.book.creature_races import race_key
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import CharacterClass, Race

_SKILLED = 6  # skill points a level


def printed_rating(creature: Creature) -> float:
    """A row without one is taken to be worth two thirds of its Hit Dice."""
    if creature.challenge_rating:
        return notation.rating(creature.challenge_rating)
    return creature.hit_dice * 2 // 3 or 1 / 2


@per_rulebook
def _samples(book: Rulebook) -> dict[str, list[Creature]]:
    """The rows that print a rating for some class levels, by race."""
    samples: dict[str, list[Creature]] = {}
    for row in book.creatures.values():
        if row.class_levels and row.challenge_rating and not row.templates:
            samples.setdefault(race_key(book, row), []).append(row)
    return samples


def _is_associated(row: CharacterClass, race: Race, creature: Creature) -> bool:
    if row.key in race.nature.casts_as or (row.advances and race.nature.casts_as):
        return True
    if row.kind == "npc" or creature.relies_on == "magic":
        return False
    if creature.relies_on == "stealth":
        return row.skill_points >= _SKILLED and row.casting != "spontaneous"
    return row.at(row.last_level).base_attack >= row.last_level


def _from_classes(book: Rulebook, race: Race, creature: Creature, levels: Mapping[str, int]) -> float:
    """A level that does not play to its strengths counts half, until they number its own Hit Dice."""
    gained = 0.0
    for key, level in levels.items():
        row = book.classes[key]
        halved = level if row.kind == "npc" else min(level, creature.hit_dice)
        gained += level if _is_associated(row, race, creature) else level - halved / 2
    return gained


def rating_of(book: Rulebook, race: Race, levels: Mapping[str, int]) -> float:
    """`levels` are by class, racial Hit Dice included."""
    classes = {key: level for key, level in levels.items() if book.classes[key].kind != "racial"}
    kinds = [book.classes[key].kind for key in classes]
    level, creature = sum(classes.values()), race.nature.creature
    racial = sum(levels.values()) - level
    if creature is None:
        return advancement.challenge_rating(level + racial, kinds)
    for sample in _samples(book).get(race.key, ()):
        if notation.amounts(sample.class_levels) == classes and racial in (0, creature.hit_dice):
            return printed_rating(sample)
    if not racial:
        adjustment = creature.challenge_adjustment + creature.npc_challenge_adjustment * ("npc" in kinds)
        return advancement.challenge_rating(level + adjustment, ())
    kind = book.creature_types.get(creature.creature_type)
    grown = max(0, racial - creature.hit_dice) // (kind.hit_dice_per_challenge if kind else 4)
    own = printed_rating(creature)
    return max(own, int(own + grown + _from_classes(book, race, creature, classes)))
