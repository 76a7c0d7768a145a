"""One monster, as its row in the bestiary has it."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace
from math import prod
from random import Random

from characters.generator.advance import fill_in_spells
from characters.generator.chance import stream
from characters.generator.creatures import find_creature
from characters.generator.generate import DRAWN_SEEDS
from characters.generator.monster_gear import listed_gear
from characters.generator.monster_training import EntryTrainer
from characters.generator.request import clean_seed
from characters.generator.templating import (
    add_animal_dice,
    add_hit_dice,
    average_dice,
    comes_late,
    find_template,
    first_allowed,
    in_order,
    refusals,
)
from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature
from characters.rules.book.creature_races import base_scores, casting_keys, is_race, race_key, race_of
from characters.rules.book.growth import why_not_hit_dice
from characters.rules.book.layering import titled
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race
from characters.rules.book.templates import TemplatePick
from characters.rules.book.words import ALIGNMENTS, GENDERS
from characters.rules.build import Build, CharacterData, Level, PlayState
from characters.rules.compute import compute_sheet
from characters.rules.levels.makeup import race_for, remaker
from characters.rules.levels.replay import standing_after
from characters.rules.levels.standing import Standing
from characters.rules.numbers.body import Body

_LONGEST_NAME = 100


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


def _alignment(
    book: Rulebook,
    creature: Creature,
    race: Race,
    classes: list[str],
    rng: Random,
    templates: list[list[TemplatePick]],
) -> str:
    usual = creature.alignments or (race.nature.creature or creature).alignments
    if not usual and creature.intelligence < 3:
        return "n"
    allowed = [book.classes[key].alignments or ALIGNMENTS for key in set(classes)]
    rows = (book.templates[picks[0].template] for picks in templates[:1])
    allowed += [row.for_alignments or ALIGNMENTS for row in rows]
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


def _adds_to_base(book: Rulebook, creature: Creature) -> bool:
    """Whether a row that is built on another has anything that its build would not hold."""
    own = (
        creature.templates,
        creature.effects,
        creature.bonus_feats,
        creature.skill_bonuses,
        creature.traits,
    )
    guards = (creature.senses, creature.immunities, creature.resistances)
    return bool(creature.base) and (
        any(own) or any(guards) or creature.key in book.specials.get("creature", {})
    )


def _with_own_templates(book: Rulebook, creature: Creature, build: Build, rng: Random, rolled: bool) -> Build:
    """Its row's scores include what they, its form and its growth give, so the base scores are without."""
    build.base_scores = _scores(book, creature, race_of(book, build.race), build.levels)
    for written in creature.templates:
        pick = find_template(book, written)[0]
        after = len(build.levels) if comes_late(book, pick) else 0
        build = replace(build, templates=(*build.templates, replace(pick, after=after)))
        if animal := book.creatures.get(pick.animal):
            row, had = book.classes[race_for(book, build).nature.animal_class], len(build.levels)
            build.levels += [Level(row.key, rng.randint(1, row.hit_die)) for _ in range(animal.hit_dice)]
            if not rolled:
                average_dice(book, build.levels, had)
    if layers := race_for(book, build).nature.layers:
        data = CharacterData(build, play=PlayState(active=dict.fromkeys(creature.switches, 0)))
        for ability, score in Body(book, data, standing_after(book, build)).able_scores.items():
            if wanted := creature.scores[ability]:
                build.base_scores[ability] = max(0, build.base_scores[ability] + wanted - score)
    # The row cannot say what a score was before a template fixed it.
    body = race_of(book, build.race).nature.creature
    for ability in (each for layer in layers for each in layer.fixed_scores):
        build.base_scores[ability] = base_scores(body)[ability] if body else 10
    return build


def _added_dice(book: Rulebook, creature: Creature, race: Race, hit_dice: int | None) -> int:
    if hit_dice is None:
        return 0
    rows = (book.templates[find_template(book, each)[0].template] for each in creature.templates)
    times = prod(row.hit_dice_times for row in rows)
    own = max(creature.hit_dice, race.nature.hit_dice)
    ranges = creature.advancement or (race.nature.creature or creature).advancement
    entry = replace(creature, hit_dice=own, advancement=ranges)
    if reason := why_not_hit_dice(entry, hit_dice, times):
        raise ValueError(reason)
    return hit_dice // times - own


def make_monster(
    book: Rulebook,
    key: str,
    *,
    seed: int | None = None,
    rolled_hp: bool = False,
    name: str = "",
    hit_dice: int | None = None,
    templates: Sequence[str] = (),
) -> CharacterData:
    """`key` may also be a name, as may each template. The seed decides only what the entry leaves open.

    `hit_dice` advances it to so many racial Hit Dice, before the templates.
    Raises ValueError, with a message for the user, if there is no such monster or it cannot be made so.
    """
    creature = find_creature(book, key)
    if not is_race(book, race_key(book, creature)):
        raise ValueError(f"{creature.name} is built on “{creature.base}”, which this site does not have.")
    race = race_of(book, race_key(book, creature))
    added, meanings = _added_dice(book, creature, race, hit_dice), in_order(book, templates)
    seed = Random().randrange(DRAWN_SEEDS) if seed is None else clean_seed(seed)
    rng, classes = stream(seed, creature.key), _classes(book, creature, race)
    whole = added or classes != [race.nature.racial_class]
    fraction = 1 if whole else (race.nature.creature or creature).die_fraction
    sides = [book.classes[each].hit_die for each in classes]
    dice = _hit_dice(sides, fraction, stream(seed, "hit points") if rolled_hp else None)
    build = Build(
        name=name or creature.name,
        gender=rng.choice(GENDERS),
        race=race.key,
        base_scores={},
        levels=[Level(*each) for each in zip(classes, dice, strict=True)],
        alignment=_alignment(book, creature, race, classes, rng, meanings),
        seed=seed,
        entry=creature.key if _adds_to_base(book, creature) else "",
    )
    build = _with_own_templates(book, creature, build, stream(seed, "animal"), rolled_hp)
    for picks in (each for each in meanings if not comes_late(book, each[0])):
        build = first_allowed(book, build, picks, rng)
    size = race_for(
        book, replace(build, levels=build.levels + [Level(race.nature.racial_class, 1)] * added)
    ).size
    data = CharacterData(build, listed_gear(book, creature, size))
    data.play.active = dict.fromkeys(creature.switches, 0)
    if creature.skills and not creature.ranks:
        creature = _with_ranks(book, creature, data)
    if not remaker(book, build):
        EntryTrainer(book, creature, data, rng).train()
    if added:
        _advance(book, data, race.nature.racial_class, added, rng, rolled_hp)
    for picks in (each for each in meanings if comes_late(book, each[0])):
        data.build = first_allowed(book, data.build, picks, rng)
        add_animal_dice(book, data, rng, rolled_hp)
    if not name:
        for pick in (each for each in data.build.templates if templates and not _is_listed(creature, each)):
            data.build.name = titled(book, book.templates[pick.template], pick.animal, data.build.name)[
                :_LONGEST_NAME
            ]
    casts = casting_keys(book, build.race, build.class_levels()) and not remaker(book, data.build)
    return fill_in_spells(book, data, rng) if casts else data


def _is_listed(creature: Creature, pick: TemplatePick) -> bool:
    return any(each.partition(":")[0] == pick.template for each in creature.templates)


def _advance(
    book: Rulebook, data: CharacterData, class_key: str, count: int, rng: Random, rolled: bool
) -> None:
    """A remade creature has nothing to choose, and must still be within its template's limit."""
    build = data.build
    if not remaker(book, build):
        add_hit_dice(book, data, class_key, count, rng, rolled)
        return
    had, sides = len(build.levels), book.classes[class_key].hit_die
    build.levels += [Level(class_key, rng.randint(1, sides)) for _ in range(count)]
    if not rolled:
        average_dice(book, build.levels, had)
    if reasons := refusals(book, build):
        raise ValueError(reasons[0])
