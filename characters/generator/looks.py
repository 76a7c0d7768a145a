"""Alignment, age, height, weight, eyes and hair."""

from random import Random

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import CharacterClass, Race
from characters.rules.book.words import ALIGNMENTS, MAX_LEVEL
from characters.rules.build import Appearance
from inventory.goods.dice import parse_dice

LEVELS_IN_A_YOUTH = 40  # from adulthood to middle age: half a year a level for a human


def roll_alignment(character_class: CharacterClass, rng: Random) -> str:
    return rng.choice(character_class.alignments or tuple(ALIGNMENTS))


def add_years(appearance: Appearance, race: Race, level: int, rng: Random) -> None:
    """The years of adventuring, which end before middle age even at the highest level."""
    if race.nature.creature:
        return
    middle_age, age = race.middle_age or 2 * race.adult_age, appearance.age or 0
    room = max(0, middle_age - 1 - age)
    a_level = (middle_age - race.adult_age) / LEVELS_IN_A_YOUTH * rng.uniform(0.85, 1.15)
    appearance.age = age + round(max(0, min(a_level, room / (MAX_LEVEL - 1))) * (level - 1))


def _color(book: Rulebook, race: Race, column: str, rng: Random) -> str:
    colors: list[str] = list(getattr(race, column)) or sorted(
        {color for other in book.races.values() for color in getattr(other, column)}
    )
    return rng.choice(colors) if colors else ""


def roll_looks(
    book: Rulebook, race: Race, character_class: CharacterClass, gender: str, rng: Random
) -> Appearance:
    if race.nature.creature:
        return Appearance()  # the bestiary gives no ages or builds
    female = gender == "female"
    years = parse_dice(getattr(race, f"age_dice_{character_class.age_group}")).roll(rng)
    inches = parse_dice(race.height_dice).roll(rng)
    pounds = inches * parse_dice(race.weight_dice).roll(rng)
    return Appearance(
        age=race.adult_age + years,
        height_in=(race.female_height_in if female else race.male_height_in) + inches,
        weight_lb=(race.female_weight_lb if female else race.male_weight_lb) + pounds,
        eyes=_color(book, race, "eye_colors", rng),
        hair=_color(book, race, "hair_colors", rng),
    )
