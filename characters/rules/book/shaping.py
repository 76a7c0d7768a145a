"""The ways to take another creature's shape. `characters.models.shapes_and_summons` explains each field."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from characters.rules.book.bestiary import DEFAULT_TYPE, MODES, Creature
from characters.rules.book.words import CREATURE_SIZES
from inventory.goods.catalogue import Row

if TYPE_CHECKING:
    from characters.rules.book.rulebook import Rulebook

GAINS = {
    "body": "Size, speeds, natural armor and weapons, racial skill bonuses and bonus feats",
    "attacks": "Those, with physical scores and extraordinary attacks",
    "powers": "Those, with every extraordinary and supernatural ability",
    "all": "Those, with spell-like abilities and feats",
}
TOP_FLIGHT, TOP_SPEED = 120, 60


@dataclass(frozen=True, slots=True, kw_only=True)
class Shaping(Row):
    spell: str = ""
    feature: str = ""
    types: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    own_type: bool = False
    most_hit_dice: int = 0
    by_subject: bool = False
    largest: str = ""
    size_steps: int = 0
    bodiless: bool = False
    gains: str = "attacks"
    keeps_type: bool = False
    slowed: bool = False
    heals: bool = True
    repeats: bool = False


# What any feature with a `wild-shape` effect allows, without a row of its own.
WILD_SHAPE = Shaping(key="", name="Wild shape", types=(DEFAULT_TYPE,))


@dataclass(frozen=True, slots=True)
class Subject:
    """Whoever changes, in its own form."""

    creature_type: str
    size: str
    hit_dice: int


def shaping_of(book: "Rulebook", key: str) -> Shaping:
    return book.shapings.get(key, WILD_SHAPE)


def shaping_for(book: "Rulebook", spell: str) -> Shaping | None:
    return next((row for row in book.shapings.values() if row.spell == spell and not row.retired), None)


def why_not_shape(way: Shaping, form: Creature, level: int, subject: Subject | None = None) -> str:
    """`level` is the caster's. Without a subject, only what holds for anyone is judged."""
    if form.base or "swarm" in form.subtypes:
        return "it is not one ordinary creature of its kind"
    is_own = way.own_type and (subject is None or subject.creature_type == form.creature_type)
    if (way.types or way.own_type) and not (is_own or form.creature_type in way.types):
        return f"it is of the {form.creature_type.replace('-', ' ')} type"
    if way.only and form.key not in way.only:
        return "it is not among the forms of this change"
    if "incorporeal" in form.subtypes and not way.bodiless:
        return "it has no body"
    size = CREATURE_SIZES.index(form.size)
    too_far = subject and way.size_steps and abs(size - CREATURE_SIZES.index(subject.size)) > way.size_steps
    if too_far or (way.largest and size > CREATURE_SIZES.index(way.largest)):
        return f"this character cannot take a {form.size.capitalize()} shape"
    most = min(level, way.most_hit_dice or level, subject.hit_dice if subject and way.by_subject else level)
    return f"it has {form.hit_dice} Hit Dice, and the most is {most}" if form.hit_dice > most else ""


def keeps_gear(way: Shaping, form: Creature) -> bool:
    """An upright form with hands still wears and holds it, and can cast. A wild shape never does."""
    return bool(way.spell) and form.hands >= 2 and not form.quadruped and form.intelligence > 2


def as_taken(way: Shaping, form: Creature) -> Creature:
    """With no more speed than this way allows."""
    if not way.slowed:
        return form
    feet = {mode: min(getattr(form, mode), TOP_FLIGHT if mode == "fly" else TOP_SPEED) for mode in MODES}
    remarks = {"fly": f" ({form.maneuverability})"} if form.maneuverability else {}
    words = ", ".join(f"{mode} {feet[mode]} ft.{remarks.get(mode, '')}" for mode in MODES if feet[mode])
    return replace(form, speed=min(form.speed, TOP_SPEED), other_speeds=words)
