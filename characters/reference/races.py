from characters.reference.entry import Entry, Section, facts, links, names, rows_of, trait
from characters.rules.book.describe import describe_effects
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race
from characters.rules.book.words import ABILITIES
from inventory.goods.phrases import feet_and_inches


def _adjustments(race: Race) -> str:
    changes = sorted(((race.adjustment(key), key) for key in ABILITIES), key=lambda change: -change[0])
    return ", ".join(f"{amount:+} {key.title()}" for amount, key in changes if amount)


def _by_gender(male: str, female: str) -> str:
    return male if male == female else f"{male} (male) or {female} (female)"


def _cells(book: Rulebook, race: Race) -> list[str]:
    return [race.size.capitalize(), f"{race.speed} ft.", _adjustments(race)]


def _entry(book: Rulebook, race: Race) -> Entry:
    bonus_languages = "Any but secret ones" if race.any_bonus_language else ""
    points = race.bonus_skill_points
    heights = _by_gender(feet_and_inches(race.male_height_in), feet_and_inches(race.female_height_in))
    weights = _by_gender(f"{race.male_weight_lb} lb.", f"{race.female_weight_lb} lb.")
    ages = f"{race.age_dice_quick}, {race.age_dice_trained} or {race.age_dice_studied}"
    return Entry(
        facts=facts(
            ("Size", race.size.capitalize()),
            ("Speed", f"{race.speed} ft."),
            ("Ability scores", _adjustments(race) or "No adjustments"),
            ("Extra feats", f"{race.bonus_feats} at 1st level" if race.bonus_feats else ""),
            ("Extra skill points", f"{points * 4} at 1st level, then {points} a level" if points else ""),
            ("Favored class", links("classes", rows_of(book.classes, [race.favored_class])) or "Any"),
            ("Languages", names(book.languages, race.languages)),
            ("Bonus languages", bonus_languages or names(book.languages, race.bonus_languages)),
            ("Starting age", f"{race.adult_age} + {ages} years, by class"),
            ("Height", f"{heights} + {race.height_dice} in."),
            ("Weight", f"{weights} + the height roll × {race.weight_dice} lb."),
            ("Eyes", ", ".join(race.eye_colors)),
            ("Hair", ", ".join(race.hair_colors)),
        ),
        effects=describe_effects(book, race.effects),
        traits=[trait(book, feature) for feature in rows_of(book.features, race.traits)],
    )


RACES = Section(
    key="races",
    blurb="Size, speed, ability adjustments and racial traits.",
    table=lambda book: book.races,
    cells=_cells,
    entry=_entry,
)
