"""The challenge rating of a creature, with whatever Hit Dice and class levels it has gained."""

from collections.abc import Mapping
from math import ceil

from characters.rules.book import advancement, template_notation
from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature
from characters.rules.book.creature_races import race_key
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import CharacterClass, Race
from characters.rules.book.words import CREATURE_SIZES

_SKILLED = 6  # skill points a level


def printed_rating(creature: Creature) -> float:
    """A row without one is taken to be worth two thirds of its Hit Dice."""
    if creature.challenge_rating:
        return notation.rating(creature.challenge_rating)
    return creature.hit_dice * 2 // 3 or 1 / 2


@per_rulebook
def samples_by_race(book: Rulebook) -> dict[str, list[Creature]]:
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


def _before_templates(book: Rulebook, race: Race, levels: Mapping[str, int]) -> float:
    classes = {key: level for key, level in levels.items() if book.classes[key].kind != "racial"}
    kinds = [book.classes[key].kind for key in classes]
    level, creature = sum(classes.values()), race.nature.creature
    racial = sum(levels.values()) - level
    if creature is None:
        return advancement.challenge_rating(level + racial, kinds)
    for sample in samples_by_race(book).get(race.key, ()):
        if notation.amounts(sample.class_levels) == classes and racial in (0, creature.hit_dice):
            return printed_rating(sample)
    if not racial:
        adjustment = creature.challenge_adjustment + creature.npc_challenge_adjustment * ("npc" in kinds)
        return advancement.challenge_rating(level + adjustment, ())
    kind = book.creature_types.get(creature.creature_type)
    grown = max(0, racial - creature.hit_dice) // (kind.hit_dice_per_challenge if kind else 4)
    grown += race.size != creature.size and CREATURE_SIZES.index(race.size) > CREATURE_SIZES.index("medium")
    own = printed_rating(creature)
    return max(own, int(own + grown + _from_classes(book, race, creature, classes)))


def _is_entry(entry: Creature, race: Race, levels: Mapping[str, int]) -> bool:
    """Whether it still has just the levels and templates of the row that it was made from."""
    own = {key: level for key, level in levels.items() if key != race.nature.animal_class}
    classes = notation.amounts(entry.class_levels)
    racial = own.pop(race.nature.racial_class, entry.hit_dice)
    templates = [layer.pick.template for layer in race.nature.layers if layer.pick]
    written = [each.partition(":")[0] for each in entry.templates]
    return (own, racial, templates) == (classes, entry.hit_dice, written) and bool(entry.challenge_rating)


def rating_of(
    book: Rulebook, race: Race, levels: Mapping[str, int], entry: str = "", fraction: int = 1
) -> float:
    """`levels` are by class, racial Hit Dice included. `fraction` is 2 for a creature of half a die."""
    nature = race.nature
    if entry in book.creatures and _is_entry(book.creatures[entry], race, levels):
        return printed_rating(book.creatures[entry])
    laid = [(layer.pick, layer.over) for layer in nature.layers if layer.pick and layer.over]
    own = {key: level for key, level in levels.items() if key != nature.animal_class}
    rating = _before_templates(book, laid[0][1] if laid else race, own)
    for pick, _ in laid:
        template, dice = book.templates[pick.template], float(sum(levels.values()))
        if template.animal_type and nature.animal:
            dice = nature.animal.hit_dice
        if template.remakes:
            dice /= max(1, fraction // template.hit_dice_times)
            rating = template_notation.challenge_at(template.challenge, dice) or rating
        elif added := template_notation.challenge_at(template.challenge, dice):
            rating = ceil(rating + added)
        rating = max(rating, template.least_challenge)
    return rating
