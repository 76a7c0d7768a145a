"""The bestiary's tables as immutable values. `characters.models.creatures` explains each field."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from characters.rules.book.words import ABILITY_NAMES
from inventory.goods.catalogue import Row

if TYPE_CHECKING:
    from characters.rules.book.bond import Bond
    from characters.rules.book.tables import Effect, Race
    from characters.rules.book.templates import TemplatePick

MODES = ("fly", "swim", "climb", "burrow")
MANEUVERABILITIES = ("perfect", "good", "average", "poor", "clumsy")
ATTACK_KINDS = {
    "melee": "Melee",
    "touch": "Melee touch",
    "ranged": "Ranged",
    "ranged-touch": "Ranged touch",
    "automatic": "Needs no roll, as a swarm's",
}
BESIDE_WEAPONS = {
    "yes": "Joins a weapon's full attack",
    "free-hands": "Joins with the hands that hold nothing",
    "no": "Is never made beside a weapon",
}
_LARGEST_DIE = 12
DEFAULT_TYPE = "animal"  # of a row that names none, as the companions' rows never did


@dataclass(frozen=True, slots=True, kw_only=True)
class CreatureType(Row):
    racial_class: str = ""  # empty for a subtype
    hit_dice_per_challenge: int = 4
    senses: str = ""
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    effects: tuple["Effect", ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class NaturalAttack:
    name: str
    count: int = 1
    damage: str = ""
    primary: bool = True
    strength_percent: int = 100
    extra: str = ""
    kind: str = "melee"
    routine: int | None = None
    beside_weapons: str = "yes"
    range_ft: int = 0
    threat: int = 20
    multiplier: int = 2
    damage_type: str = ""

    @property
    def choice(self) -> str:
        """How a feat or an effect names it."""
        return self.name.lower().replace(" ", "-")

    @property
    def made_in(self) -> int:
        """Its routine, or 0 if it is made alone."""
        return int(self.strength_percent <= 100) if self.routine is None else self.routine


@dataclass(frozen=True, slots=True, kw_only=True)
class Creature(Row):
    size: str
    hit_dice: int
    hp: int
    strength: int
    dexterity: int
    constitution: int
    intelligence: int
    wisdom: int
    charisma: int
    natural_armor: int
    base_attack: int
    base_fort: int
    base_ref: int
    base_will: int
    speed: int
    other_speeds: str
    senses: str
    specials: str
    skills: str
    companion_from: int | None
    aquatic: bool
    mount_for: str
    effects: tuple["Effect", ...] = ()
    ranks: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    attacks: tuple[NaturalAttack, ...] = ()
    quadruped: bool = True

    creature_type: str = DEFAULT_TYPE
    subtypes: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    family: str = ""
    tall: bool = False
    space_ft: float | None = None
    reach_ft: int | None = None
    hands: int = 2
    die_fraction: int = 1
    good_saves: tuple[str, ...] = ()
    base_scores: tuple[str, ...] = ()
    fly: int = 0
    maneuverability: str = ""
    swim: int = 0
    climb: int = 0
    burrow: int = 0
    skill_bonuses: tuple[str, ...] = ()
    bonus_feats: tuple[str, ...] = ()
    open_choices: bool = False
    skill_families: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    gear: tuple[str, ...] = ()
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    damage_reduction: tuple[str, ...] = ()
    spell_resistance: int = 0
    casts_as: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()
    base: str = ""
    class_levels: tuple[str, ...] = ()
    templates: tuple[str, ...] = ()
    switches: tuple[str, ...] = ()
    picks: tuple[str, ...] = ()
    environment: str = ""
    organization: str = ""
    treasure: str = ""
    coins_percent: int = 0
    goods_percent: int = 0
    items_percent: int = 0
    alignments: tuple[str, ...] = ()
    alignment_rule: str = ""
    advancement: tuple[str, ...] = ()
    level_adjustment: int | None = None
    challenge_rating: str = ""
    challenge_adjustment: int = 0
    npc_challenge_adjustment: int = -1
    relies_on: str = "fighting"
    favored_class: str = ""

    @property
    def scores(self) -> dict[str, int]:
        """0 is an ability that it lacks."""
        return {ability: getattr(self, name.lower()) for ability, name in ABILITY_NAMES.items()}


def is_plain(creature: Creature, creature_type: str) -> bool:
    return creature.creature_type == creature_type and not creature.base and "swarm" not in creature.subtypes


def is_plain_animal(creature: Creature) -> bool:
    return is_plain(creature, DEFAULT_TYPE)


@dataclass(frozen=True, slots=True, kw_only=True)
class Layer:
    """What a template, a form or a step of growth adds to a race."""

    name: str
    after: int = 0  # so many levels go by before prerequisites and skill points see it
    scores: Mapping[str, int] = field(default_factory=dict)  # changes
    fixed_scores: Mapping[str, int] = field(default_factory=dict)  # 0 takes the ability away
    least_scores: Mapping[str, int] = field(default_factory=dict)
    effects: tuple["Effect", ...] = ()
    traits: tuple[str, ...] = ()
    specials: tuple[str, str] | None = None  # the table and key of the owner of its special abilities
    left_out: frozenset[str] = frozenset()  # the slugs of those that were not chosen
    animal: Creature | None = None  # whose special attacks need its form
    pick: "TemplatePick | None" = None
    over: "Race | None" = None  # what the template was laid over


@dataclass(frozen=True, slots=True)
class Treasure:
    """In words, and in percent of the standard for a rating."""

    words: str
    coins: int
    goods: int
    items: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Nature:
    """What a creature brings as a race, beyond what any race does. An ordinary race has the defaults."""

    creature: Creature | None = None
    creature_type: str = "humanoid"
    subtypes: tuple[str, ...] = ()
    racial_class: str = ""
    hit_dice: int = 0  # of its entry
    good_saves: tuple[str, ...] = ()  # empty for those of the racial class
    missing: frozenset[str] = frozenset()  # abilities
    class_skills: tuple[str, ...] = ()
    attacks: tuple[NaturalAttack, ...] = ()
    hands: int = 2
    quadruped: bool = False
    tall: bool = True
    maneuverability: str = ""
    casts_as: Mapping[str, int] = field(default_factory=dict, hash=False)  # levels by class
    domains: tuple[str, ...] = ()  # feature keys
    level_adjustment: int = 0
    environment: str = ""  # this and the next are a template's, in place of the creature's
    organization: str = ""
    treasure: Treasure | None = None  # a template's too

    layers: tuple[Layer, ...] = ()
    entry: Creature | None = None  # a row that is built on it, and adds something of its own
    entry_levels: int = 0  # that such a row has with its templates, which may leave choices unspent
    own_name: str = ""  # of the race, before its templates renamed it
    hit_die: int = 0  # that every smaller one becomes
    racial_die_steps: int = 0
    skill_points: int = 0  # for each racial Hit Die, if not its type's
    remade_by: str = ""  # the name of a template that has set its levels and powers aside
    animal: Creature | None = None  # that it changes into
    animal_class: str = ""  # of the Hit Dice that the animal adds
    forms: tuple[str, ...] = ()  # the switches that change it
    form: str = ""  # "animal" or "hybrid", while it is in one
    outgrows_gear: bool = False

    bond: "Bond | None" = field(default=None, hash=False)  # of a companion or a summoned creature
    bases: Mapping[str, int] = field(default_factory=dict, hash=False)  # in place of its Hit Dice's
    lent_bases: frozenset[str] = frozenset()  # those of them that are its master's

    @property
    def humanoid_shape(self) -> bool:
        """Whether ordinary armor fits it."""
        return bool(self.hands) and not self.quadruped

    def die_of(self, class_key: str, sides: int) -> int:
        if class_key == self.racial_class and sides < _LARGEST_DIE:
            sides = min(sides + 2 * self.racial_die_steps, _LARGEST_DIE)
        return max(sides, self.hit_die)


ORDINARY_NATURE = Nature()
