"""One monster, as its row in the bestiary has it."""

from copy import deepcopy
from dataclasses import replace
from random import Random

from characters.generator.advance import top_up_spells
from characters.generator.chance import stream
from characters.generator.generate import DRAWN_SEEDS
from characters.generator.monster_gear import listed_gear
from characters.generator.monster_training import EntryTrainer
from characters.generator.request import clean_seed, folded, shown
from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature
from characters.rules.book.creature_races import is_race, race_key, race_of
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Race
from characters.rules.book.words import ALIGNMENTS, GENDERS
from characters.rules.build import Build, CharacterData, Level
from characters.rules.compute import compute_sheet
from characters.rules.levels.standing import Standing
from inventory.goods.naming import has_words

_MOST_SUGGESTIONS = 8


def _words(text: str) -> tuple[str, ...]:
    """In order of the alphabet, so that "black bear" is "Bear, black"."""
    return tuple(sorted(filter(None, folded(text.translate(dict.fromkeys(map(ord, ",()"), " "))).split("-"))))


@per_rulebook
def _by_words(book: Rulebook) -> dict[tuple[str, ...], Creature]:
    """A key wins over a name, and a name over another's alias."""
    rows = [row for row in book.creatures.values() if not row.retired]
    found = {_words(alias): row for row in rows for alias in row.aliases}
    return found | {_words(row.name): row for row in rows} | {_words(row.key): row for row in rows}


def find_creature(book: Rulebook, text: str) -> Creature:
    """By key, name or other name, with the words in any order. Raises ValueError with a message to show."""
    exact = book.creatures.get(folded(text))
    if row := exact if exact and not exact.retired else _by_words(book).get(_words(text)):
        return row
    rows = (row for row in book.creatures.values() if text.strip() and not row.retired)
    near = [row.name for row in rows if has_words(f"{row.name} {row.family}", text.replace("-", " "))]
    more = ", …" * (len(near) > _MOST_SUGGESTIONS)
    hint = f" Choose one of: {', '.join(near[:_MOST_SUGGESTIONS])}{more}." if near else ""
    raise ValueError(f"There is no monster called “{shown(text)}”.{hint}")


def _classes(book: Rulebook, creature: Creature, race: Race) -> list[str]:
    """One for each level. A single Hit Die gives way to a class level."""
    levels = notation.amounts(creature.class_levels)
    dice = max(creature.hit_dice, race.nature.hit_dice)
    if dice > 1 or not levels:
        levels = {race.nature.racial_class: dice} | levels
    if unknown := [key for key in levels if key not in book.classes]:
        lacking = f"the class “{unknown[0]}”" if unknown[0] else "a type with Hit Dice"
        raise ValueError(f"{creature.name} needs {lacking}, which this site does not have.")
    return [key for key, count in levels.items() for _ in range(count)]


def _hit_dice(sides: list[int], fraction: int, rng: Random | None) -> list[int]:
    """Rolled, or else averages whose halves add up as they do in a stat block."""
    if rng:
        return [max(1, rng.randint(1, each) // fraction) for each in sides]
    dice: list[int] = []
    for at in range(1, len(sides) + 1):
        dice.append(max(1, (sum(sides[:at]) + at) // (2 * fraction) - sum(dice)))
    return dice


def _alignment(book: Rulebook, creature: Creature, race: Race, classes: list[str], rng: Random) -> str:
    usual = creature.alignments or (race.nature.creature or creature).alignments
    if not usual and creature.intelligence < 3:
        return "n"
    allowed = [book.classes[key].alignments or ALIGNMENTS for key in set(classes)]
    suiting = [each for each in usual or ALIGNMENTS if all(each in some for some in allowed)]
    return rng.choice(suiting or list(usual or ALIGNMENTS))


def _scores(book: Rulebook, creature: Creature, race: Race, levels: list[Level]) -> dict[str, int]:
    """The base scores that come to the row's, with its best ability given every increase on the way."""
    wanted, has = creature.scores, Standing(book, race.key, creature.scores)
    base = {ability: score - race.adjustment(ability) if score else 10 for ability, score in wanted.items()}
    # Intelligence stays as it is, since the entry's skill points go by it.
    best = max(
        (ability for ability in wanted if ability != "int"), key=lambda each: (base[each], wanted[each])
    )
    for number, level in enumerate(levels, 1):
        if has.raises_ability_at(number):
            level.ability_increase = best
            base[best] -= 1
    return {ability: max(0, score) for ability, score in base.items()}


def _with_ranks(book: Rulebook, creature: Creature, untrained: CharacterData) -> Creature:
    """An older row gives only its skills' totals, so its ranks are what nothing else explains."""
    trial = deepcopy(untrained)
    EntryTrainer(book, creature, trial, Random(0)).train()
    skills, totals = compute_sheet(book, trial).skills, notation.skill_totals(creature.skills)
    short = {key: total - skills[key].stat.total for key, total in totals.items() if key in skills}
    return replace(creature, ranks=tuple(f"{key}:{ranks}" for key, ranks in short.items() if ranks > 0))


def make_monster(
    book: Rulebook, key: str, *, seed: int | None = None, rolled_hp: bool = False, name: str = ""
) -> CharacterData:
    """`key` may also be a name. The seed decides only what the entry leaves open.

    Raises ValueError, with a message for the user, if there is no such monster.
    """
    creature = find_creature(book, key)
    if not is_race(book, race_key(book, creature)):
        raise ValueError(f"{creature.name} is built on “{creature.base}”, which this site does not have.")
    race = race_of(book, race_key(book, creature))
    seed = Random().randrange(DRAWN_SEEDS) if seed is None else clean_seed(seed)
    rng, classes = stream(seed, creature.key), _classes(book, creature, race)
    fraction = (race.nature.creature or creature).die_fraction if classes == [race.nature.racial_class] else 1
    sides = [book.classes[each].hit_die for each in classes]
    dice = _hit_dice(sides, fraction, stream(seed, "hit points") if rolled_hp else None)
    levels = [Level(*each) for each in zip(classes, dice, strict=True)]
    build = Build(
        name=name or creature.name,
        gender=rng.choice(GENDERS),
        race=race.key,
        base_scores=_scores(book, creature, race, levels),
        levels=levels,
        alignment=_alignment(book, creature, race, classes, rng),
        seed=seed,
    )
    data = CharacterData(build, listed_gear(book, creature, race.size))
    if creature.skills and not creature.ranks:
        creature = _with_ranks(book, creature, data)
    has = EntryTrainer(book, creature, data, rng).train()
    return top_up_spells(book, data, rng) if has.casting_classes() else data
