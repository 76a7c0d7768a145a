"""A creature of the bestiary as a race, worked out when it is first asked for."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import MODES, Creature, CreatureType, Nature
from characters.rules.book.rulebook import Rulebook, group_options, per_rulebook
from characters.rules.book.tables import Effect, Race
from characters.rules.book.templates import Template
from characters.rules.book.words import ABILITIES, SAVES
from inventory.goods.lookup import folded
from inventory.goods.words import ARMOR_CATEGORIES

# Before a creature's key where a race has the same one, as homebrew may.
SHADOWED = "creature:"
NONELITE_SCORES = (13, 11, 12, 10, 9, 8)  # in the order that the SRD's warriors have them
MODE_SKILL_BONUS = 8  # on the skill of the same name, for a climb or swim speed
# A bestiary gives no ages or builds, so none is rolled.
_NO_LOOKS = Race(
    key="", name="", size="medium", speed=30, bonus_feats=0, bonus_skill_points=0, favored_class="",
    str_adjustment=0, dex_adjustment=0, con_adjustment=0, int_adjustment=0, wis_adjustment=0,
    cha_adjustment=0, adult_age=0, age_dice_quick="0", age_dice_trained="0", age_dice_studied="0",
    male_height_in=0, female_height_in=0, height_dice="0", male_weight_lb=0, female_weight_lb=0,
    weight_dice="0", any_bonus_language=True,
)  # fmt: skip


def race_of(book: Rulebook, key: str) -> Race:
    """What `Build.race` names: a race, or else a creature. Raises KeyError if it is neither."""
    return book.races.get(key) or _creature_race(book, key)


def is_race(book: Rulebook, key: str) -> bool:
    """Whether `Build.race` may hold it. A row that builds on another is no race of its own."""
    creature = book.creatures.get(key.removeprefix(SHADOWED))
    return key in book.races or (creature is not None and not creature.base)


def casting_keys(book: Rulebook, race: str, classes: Iterable[str]) -> list[str]:
    """Those of the classes that cast, and those that the race casts as by nature."""
    keys = dict.fromkeys([*classes, *race_of(book, race).nature.casts_as])
    return [key for key in keys if book.classes[key].casting]


def racial_levels(book: Rulebook, race: str) -> list[str]:
    """They come before any class. A single Hit Die gives way to the first class level."""
    nature = race_of(book, race).nature
    return [nature.racial_class] * nature.hit_dice if nature.hit_dice > 1 and nature.racial_class else []


def race_key(book: Rulebook, creature: Creature) -> str:
    """What `Build.race` holds for one of this row."""
    key = creature.base or creature.key
    shadowed = key in book.races and key in book.creatures and not book.creatures[key].base
    return SHADOWED + key if shadowed else key


def base_scores(creature: Creature) -> dict[str, int]:
    """The scores of its entry before racial adjustments."""
    if len(creature.base_scores) == len(ABILITIES):
        return dict(zip(ABILITIES, map(int, creature.base_scores), strict=True))
    if creature.class_levels:
        return dict(zip(ABILITIES, NONELITE_SCORES, strict=True))
    return {ability: 10 + score % 2 for ability, score in creature.scores.items()}


def grant(target: str) -> Effect:
    return Effect(target=target, operation="grant")


def _senses_and_guards(row: Creature | CreatureType | Template) -> Iterator[Effect]:
    for sense, feet in notation.senses(row.senses).items():
        yield Effect(target=f"sense:{sense}", amount=feet) if feet else grant(f"sense:{sense}")
    yield from (grant(f"immunity:{folded(word)}") for word in row.immunities)
    for word in row.vulnerabilities:
        yield Effect(target=f"damage-taken:{folded(word)}", operation="multiply", amount=150)
    for energy, amount in notation.amounts(row.resistances).items():
        yield Effect(target=f"resistance:{energy}", amount=amount)


def traits_of(book: Rulebook, types: Iterable[str], own: Creature | Template) -> Iterator[Effect]:
    """What some types and subtypes give, with a row's own senses and guards."""
    kinds = [book.creature_types[key] for key in types if key in book.creature_types]
    # One source's rows add up, so the row's own darkvision or resistance replaces its type's.
    rows: list[Creature | CreatureType | Template] = [*kinds, own]
    yield from {effect.target: effect for row in rows for effect in _senses_and_guards(row)}.values()
    yield from dict.fromkeys(effect for kind in kinds for effect in kind.effects)


def modes_of(creature: Creature) -> Iterator[Effect]:
    for mode in MODES:
        if feet := getattr(creature, mode):
            yield Effect(target=f"movement:{mode}", amount=feet)


def knacks(creature: Creature, by_speed: bool = True) -> tuple[Effect, ...]:
    """Its racial bonuses and bonus feats, which a wild shape gains too."""
    bonuses = notation.amounts(creature.skill_bonuses)
    own = {effect.target for effect in creature.effects if effect.operation == "add"}
    for mode in ("climb", "swim") if by_speed else ():
        if getattr(creature, mode) and f"skill:{mode}" not in own:
            bonuses.setdefault(mode, MODE_SKILL_BONUS)
    return (
        *creature.effects,
        *(Effect(target=f"skill:{key}", amount=n, bonus_type="racial") for key, n in bonuses.items() if n),
        *(grant(f"feat:{entry}") for entry in creature.bonus_feats),
    )


def gear_proficiencies(book: Rulebook, creature: Creature) -> Iterator[str]:
    """Whatever its entry has it use, with lighter armor and shields."""
    for entry in creature.gear:
        item = book.catalogue.type_of(entry.partition(" ")[0])
        if item.is_weapon:
            yield item.counts_as or item.key
        if item.armor_category in ARMOR_CATEGORIES:
            lighter = ARMOR_CATEGORIES[: ARMOR_CATEGORIES.index(item.armor_category) + 1]
            yield from (f"{category}-armor" for category in lighter)
        if item.armor_category:
            yield "tower-shields" if item.armor_category == "tower" else "shields"


def _effects(book: Rulebook, creature: Creature) -> Iterator[Effect]:
    yield from traits_of(book, (creature.creature_type, *creature.subtypes), creature)
    yield from knacks(creature)
    if creature.natural_armor:
        yield Effect(target="ac", amount=creature.natural_armor, bonus_type="natural")
    yield from modes_of(creature)
    for bypass, amount in notation.amounts(creature.damage_reduction).items():
        yield Effect(target=f"damage-reduction:{bypass}", amount=amount)
    if creature.spell_resistance:
        yield Effect(target="spell-resistance", amount=creature.spell_resistance)
    if not creature.intelligence:
        yield grant("immunity:mind-affecting")
    if creature.hit_dice > 1 or not creature.class_levels:
        yield from (grant(f"proficiency:{key}") for key in dict.fromkeys(gear_proficiencies(book, creature)))


def _nature(book: Rulebook, creature: Creature) -> Nature:
    kind = book.creature_types.get(creature.creature_type)
    domains = group_options(book, "domains")
    casting = notation.amounts(creature.casts_as).items()
    return Nature(
        creature=creature,
        creature_type=creature.creature_type,
        subtypes=creature.subtypes,
        racial_class=kind.racial_class if kind else "",
        hit_dice=creature.hit_dice,
        good_saves=tuple(save for save in (*SAVES, "none") if save in creature.good_saves),
        missing=frozenset(ability for ability, score in creature.scores.items() if not score),
        class_skills=(
            *notation.amounts(creature.ranks),
            *notation.skill_totals(creature.skills),
            *(key for key, row in book.skills.items() if row.family in creature.skill_families),
        ),
        attacks=creature.attacks,
        hands=creature.hands,
        quadruped=creature.quadruped,
        tall=creature.tall,
        maneuverability=creature.maneuverability,
        casts_as={
            key: n for key, n in casting if n > 0 and key in book.classes and book.classes[key].casting
        },
        domains=tuple(domains[key].key for key in map(folded, creature.domains) if key in domains),
        level_adjustment=creature.level_adjustment or 0,
    )


@per_rulebook
def _creature_race(book: Rulebook, key: str) -> Race:
    creature = book.creatures[key.removeprefix(SHADOWED)]
    before = base_scores(creature)
    moved = {ability: score - before[ability] if score else 0 for ability, score in creature.scores.items()}
    return replace(
        _NO_LOOKS,
        key=key,
        name=creature.name,
        summary=creature.summary,
        retired=creature.retired,
        size=creature.size,
        speed=creature.speed,
        str_adjustment=moved["str"],
        dex_adjustment=moved["dex"],
        con_adjustment=moved["con"],
        int_adjustment=moved["int"],
        wis_adjustment=moved["wis"],
        cha_adjustment=moved["cha"],
        favored_class=creature.favored_class,
        languages=tuple(map(folded, creature.languages)),
        traits=tuple(trait for trait in creature.traits if trait in book.features),
        effects=tuple(_effects(book, creature)),
        nature=_nature(book, creature),
    )
