"""A build's race as growth, its entry and its templates have changed it, and the Hit Dice that follow."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature, Layer
from characters.rules.book.bond import bonded
from characters.rules.book.creature_races import gear_proficiencies, grant, knacks, race_of, traits_of
from characters.rules.book.growth import grown
from characters.rules.book.layering import laid_over
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race
from characters.rules.book.templates import Template, TemplatePick
from characters.rules.book.words import MAX_HIT_DICE
from characters.rules.build import Build, Level


def barring_class(template: Template, build: Build) -> str:
    """A class of the build that gives what the template would."""
    return next((key for key in build.class_levels() if key in template.barred_classes), "")


def working_templates(book: Rulebook, build: Build) -> list[TemplatePick]:
    """Without those that the site lacks, or whose numbers a class or another of its family gives already."""
    working: dict[str, TemplatePick] = {}
    for pick in build.templates:
        if (row := book.templates.get(pick.template)) and not barring_class(row, build):
            working.setdefault(row.family or row.key, replace(pick, after=min(pick.after, len(build.levels))))
    return list(working.values())


def remaker(book: Rulebook, build: Build) -> Template | None:
    """The template, if any, that sets the build's levels aside."""
    rows = (book.templates[pick.template] for pick in working_templates(book, build))
    return next((row for row in rows if row.remakes), None)


def with_templates(
    book: Rulebook, race: Race, picks: Iterable[TemplatePick], active: Collection[str] = ()
) -> Race:
    for pick in picks:
        race = laid_over(book, race, pick, active)
    return race


def own_dice(race: Race, build: Build) -> list[int]:
    """Which levels, counting from 1, are Hit Dice of its own kind."""
    own = race.nature.racial_class
    return [at for at, level in enumerate(build.levels, 1) if level.character_class == own]


def _with_entry(book: Rulebook, race: Race, entry: Creature) -> Race:
    nature = race.nature
    levels = sum(notation.amounts(entry.class_levels).values())
    levels += entry.hit_dice if entry.hit_dice > 1 or not levels else 0
    levels += nature.animal.hit_dice if nature.animal and entry.templates else 0
    armed = dict.fromkeys(gear_proficiencies(book, entry)) if nature.remade_by else {}
    own = Layer(
        name=entry.name,
        effects=(
            *knacks(entry, by_speed=False),
            *traits_of(book, (), entry),
            *(grant(f"proficiency:{key}") for key in armed),
        ),
        traits=tuple(key for key in entry.traits if key in book.features),
        specials=("creature", entry.key),
    )
    nature = replace(
        nature,
        layers=(*nature.layers, own),
        class_skills=(*nature.class_skills, *notation.amounts(entry.ranks)),
        entry=entry,
        entry_levels=levels if entry.templates else 0,
    )
    return replace(race, nature=nature)


def race_for(book: Rulebook, build: Build, active: Collection[str] = ()) -> Race:
    """`active` are the switches that are on, which may put it in another form."""
    race = race_of(book, build.race)
    if (
        race.nature.creature
        and not build.bond
        and len(positions := own_dice(race, build)) > race.nature.hit_dice
    ):
        race = grown(race, positions)
    if build.templates:
        race = with_templates(book, race, working_templates(book, build), active)
    if race.nature.remade_by:
        layers = tuple(replace(layer, after=0) for layer in race.nature.layers)
        race = replace(race, nature=replace(race.nature, layers=layers))
    entry = book.creatures.get(build.entry)
    # A template that is added to the entry can remake it, and so take the entry's own abilities too.
    remade = remaker(book, build) if entry else None
    if entry and (remade is None or remade.key in entry.templates):
        race = _with_entry(book, race, entry)
    if build.bond:
        remade = remaker(book, build)
        race = bonded(book, race, build.bond, len(build.levels) * (remade.hit_dice_times if remade else 1))
    return race


def die_fraction(race: Race, build: Build) -> int:
    """2 for a creature of half a Hit Die."""
    creature = race.nature.creature
    alone = (
        creature and len(build.levels) == 1 and build.levels[0].character_class == race.nature.racial_class
    )
    return creature.die_fraction if creature and alone else 1


def _on_larger_die(roll: int, sides: int, larger: int, is_first: bool, fraction: int = 1) -> int:
    """It keeps its distance from the average, so the roll is never lost. A full first die stays full."""
    return larger if is_first and roll == sides else max(1, roll + (larger - sides) // (2 * fraction))


def counted_build(book: Rulebook, build: Build) -> Build:
    """The build itself, unless a template has remade it: then its levels wait, and plain Hit Dice count."""
    template = remaker(book, build) if build.templates else None
    if template is None:
        return build
    race = race_of(book, build.race)
    row = book.classes[race_for(book, build).nature.racial_class]
    kept = [build.levels[at - 1] for at in own_dice(race, build)] or build.levels[:1]
    fraction = die_fraction(race, build)
    left = max(1, fraction // template.hit_dice_times)
    count = min(max(1, len(kept) * template.hit_dice_times // fraction), MAX_HIT_DICE)
    dice = [
        _on_larger_die(each.hit_die, book.classes[each.character_class].hit_die, row.hit_die, not at)
        for at, each in enumerate(kept if fraction == 1 else ())
    ]
    dice += [max(1, (row.hit_die // 2 + at % 2) // left) for at in range(len(dice), count)]
    raised = [level.ability_increase for level in build.levels]
    scores = {ability: score + raised.count(ability) for ability, score in build.base_scores.items()}
    return replace(build, levels=[Level(row.key, die) for die in dice], base_scores=scores, spells={})


def hit_dice_of(book: Rulebook, race: Race, build: Build) -> list[int]:
    """What each level gives, on the die that the templates make of its own. `build` is the counted one."""
    nature = race.nature
    if nature.remade_by or not (nature.hit_die or nature.racial_die_steps):
        return build.hit_dice_counted(book)
    dice, fraction = [], die_fraction(race, build)
    for at, level in enumerate(build.levels):
        row = book.classes[level.character_class]
        sides = nature.die_of(row.key, row.hit_die)
        roll = _on_larger_die(level.hit_die, row.hit_die, sides, not at, fraction)
        dice.append(build.variants.hit_die(roll, sides) if at else roll)
    return dice
