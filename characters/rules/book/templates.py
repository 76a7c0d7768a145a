"""Templates as immutable values. `characters.models.templates` explains each field."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from characters.rules.book.bestiary import NaturalAttack
from inventory.goods.catalogue import Row

if TYPE_CHECKING:
    from characters.rules.book.tables import Effect, Prerequisite

MOST_TEMPLATES = 8  # on one creature
ARMOR_RULES = {
    "adds": "Adds to its own",
    "better": "The better of this and its own",
    "replaces": "Replaces its own",
}
FLIGHT_RULES = {
    "better": "The faster of this and its own",
    "lacking": "Only if it cannot fly already",
    "steered": "The faster of the two, always with this maneuverability",
    "grounded": "It loses its own flight, unless that is perfect",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class TemplateAttack(NaturalAttack):
    damage_by_size: tuple[str, ...] = ()
    needs_hands: bool = False
    overrides: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Template(Row):
    title: str = ""
    aliases: tuple[str, ...] = ()
    family: str = ""
    acquired: bool = False

    for_types: tuple[str, ...] = ()
    barred_types: tuple[str, ...] = ()
    barred_classes: tuple[str, ...] = ()
    for_alignments: tuple[str, ...] = ()
    most_hit_dice: int = 0
    prerequisites: tuple["Prerequisite", ...] = ()

    creature_type: str = ""
    changes_types: tuple[str, ...] = ()
    subtypes: tuple[str, ...] = ()
    lost_subtypes: tuple[str, ...] = ()
    alignments: tuple[str, ...] = ()
    score_changes: tuple[str, ...] = ()
    fixed_scores: tuple[str, ...] = ()
    least_scores: tuple[str, ...] = ()
    hit_die: int = 0
    racial_die_steps: int = 0
    skill_points: int = 0
    remakes: bool = False
    hit_dice_times: int = 1

    natural_armor: tuple[str, ...] = ()
    armor_rule: str = "adds"
    fly: int = 0
    fly_percent: int = 0
    fly_from_size: str = ""
    maneuverability: str = ""
    flight_rule: str = "better"
    attacks: tuple[TemplateAttack, ...] = ()

    senses: str = ""
    immunities: tuple[str, ...] = ()
    vulnerabilities: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    damage_reduction: tuple[str, ...] = ()
    skill_bonuses: tuple[str, ...] = ()
    bonus_feats: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    effects: tuple["Effect", ...] = ()
    optional_abilities: tuple[str, ...] = ()
    most_optional: int = 0

    animal_type: str = ""
    named_animals: tuple[str, ...] = ()
    animal_form: str = ""
    hybrid_form: str = ""

    challenge: tuple[str, ...] = ()
    least_challenge: int = 0
    level_adjustment: int | None = None
    environment: str = ""
    organization: str = ""
    treasure: str = ""
    coins_percent: int = 0
    goods_percent: int = 0
    items_percent: int = 0


@dataclass(frozen=True, slots=True)
class TemplatePick:
    """A template as a Build holds it."""

    template: str
    animal: str = ""  # a creature's key, if the template takes one
    abilities: tuple[str, ...] = ()  # those chosen of its optional ones
    after: int = 0  # the levels that came before it, whose feats and skill points it leaves alone
    former_alignment: str = ""  # if the template changed it
