"""What was rolled and chosen for a character, and its state in play. No total is stored."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct

from characters.rules.book.bond import Bond, Training
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.templates import TemplatePick
from characters.rules.book.variants import USUAL, Variants
from characters.rules.structs import as_dataclass
from inventory.goods.gear import Loadout
from inventory.goods.personal import as_text


@as_dataclass
class FeatPick(Struct, frozen=True, gc=False):
    feat: str
    choice: str | None = None
    slot: str = "level"  # level, race, or class for a bonus feat that was picked


@dataclass(slots=True)
class Level:
    character_class: str
    hit_die: int
    ability_increase: str | None = None
    skill_points: dict[str, int] = field(default_factory=dict)  # points spent, not ranks
    feats: list[FeatPick] = field(default_factory=list)
    choices: dict[str, list[str]] = field(default_factory=dict)  # by choice group


@as_dataclass
class Prepared(Struct, frozen=True, gc=False):
    spell: str
    metamagic: tuple[str, ...] = ()  # feat keys; a feat repeats to heighten a spell further


@dataclass(slots=True)
class SpellPicks:
    known: list[str] = field(default_factory=list)  # spells known, or a spellbook
    prepared: list[Prepared] = field(default_factory=list)  # one a slot
    copied: list[str] = field(default_factory=list)  # those of a spellbook that use up none of its free ones


@dataclass(slots=True)
class Appearance:
    age: int | None = None
    height_in: int | None = None
    weight_lb: int | None = None
    eyes: str = ""
    hair: str = ""


@dataclass(frozen=True, slots=True)
class PersonalRule:
    """`formats.personal_rules.make_rule` makes a checked one."""

    table: str  # feat, spell, item, race or class
    key: str
    name: str
    text: str = field(repr=False)  # all of its columns

    @classmethod
    def of(cls, values: dict[str, Any]) -> "PersonalRule":
        return cls(values["table"], values["key"], values["name"], as_text(values))

    @property
    def values(self) -> dict[str, Any]:
        """A new copy."""
        return dict(json.loads(self.text))


@dataclass(slots=True, kw_only=True)
class Build:
    name: str
    gender: str
    race: str
    base_scores: dict[str, int]
    levels: list[Level]
    alignment: str = ""  # empty until one is chosen
    appearance: Appearance = field(default_factory=Appearance)
    spells: dict[str, SpellPicks] = field(default_factory=dict)  # by class
    seed: int | None = None
    plan: str = ""  # the generator's plan, which later levels follow
    budget_cp: int = 0
    description: str = ""
    notes: str = ""
    personality: str = ""  # for its owner's eyes only
    goal: str = ""  # a prestige class that later levels work toward
    variants: Variants = USUAL
    personal: tuple[PersonalRule, ...] = ()  # `personal.overlay.book_for` lays them over a Rulebook
    templates: tuple[TemplatePick, ...] = ()  # inherited ones first
    entry: str = ""  # a row of the bestiary that is built on the race, and adds something of its own
    training: dict[str, Training] = field(default_factory=dict)  # of its companions, by kind
    bond: Bond | None = None  # if it is itself a companion, or was summoned

    def class_levels(self) -> dict[str, int]:
        """Levels by class, in the order the classes were entered."""
        counts: dict[str, int] = {}
        for level in self.levels:
            counts[level.character_class] = counts.get(level.character_class, 0) + 1
        return counts

    def hit_dice_counted(self, book: Rulebook) -> list[int]:
        """What each level's die gives: its roll, unless the table has a fixed number in place of it."""
        if self.variants.hit_points == "rolled":
            return [level.hit_die for level in self.levels]
        return [
            self.variants.hit_die(level.hit_die, book.classes[level.character_class].hit_die)
            if at
            else level.hit_die
            for at, level in enumerate(self.levels)
        ]


@dataclass(frozen=True, slots=True)
class CustomModifier:
    name: str
    target: str
    bonus_type: str
    value: int


@dataclass(frozen=True, slots=True)
class Timer:
    """What an effect remembers beside its amount."""

    source: str = ""  # such as "Bless, cast by Mira"
    caster_level: int = 0
    rounds: int | None = None  # left; None if no clock ends it
    temporary_hp: int = 0  # that it gave, and that end with it
    for_the_fight: bool = False


@dataclass(frozen=True, slots=True)
class Summoned:
    """Creatures that came together."""

    creature: str  # as `summoning.breed_of` reads it
    count: int = 1
    switches: tuple[str, ...] = ()  # that each arrives with


@dataclass(slots=True)
class PlayState:
    damage: int = 0  # stored as damage, so current hit points follow Constitution and new levels
    temporary_hp: int = 0
    nonlethal: int = 0
    xp: int | None = None  # None is the least that the level takes
    active: dict[str, int] = field(default_factory=dict)  # condition key → amount or caster level
    ability_damage: dict[str, int] = field(default_factory=dict)
    modifiers: list[CustomModifier] = field(default_factory=list)
    uses_spent: dict[str, int] = field(default_factory=dict)  # by feature or feat key
    prepared_cast: dict[str, list[int]] = field(
        default_factory=dict
    )  # class → indexes into its prepared list
    slots_spent: dict[str, list[int]] = field(
        default_factory=dict
    )  # spontaneous class → count by spell level
    shape: str = ""  # the creature whose shape it has taken
    timers: dict[str, Timer] = field(default_factory=dict)  # `playing.clock` explains the keys
    always_accepts: bool = False  # what party members send needs no tap
    buff_sets: dict[str, list[str]] = field(default_factory=dict)  # name → "spell" or "spell case"
    # name → class → "spell feat feat"
    prepared_lists: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    failed_copies: dict[str, int] = field(default_factory=dict)  # spell → the Spellcraft ranks it failed with
    xp_wanted: int = 0  # the total that an item would take to make, which the game master is asked for
    stable: bool = False  # below 0 hit points, and losing no more
    pins: list[str] = field(default_factory=list)  # favorites, such as "spell:bless" and "item:Dagger"
    shape_by: str = ""  # the key of a change of shape; empty for an ordinary wild shape
    summoned: dict[str, Summoned] = field(default_factory=dict)  # by the key of their timer


@dataclass(slots=True)
class CharacterData:
    """All that a character file holds."""

    build: Build
    loadout: Loadout = field(default_factory=Loadout)
    play: PlayState = field(default_factory=PlayState)
    portrait: bytes = field(default=b"", repr=False)  # a JPEG, read only for a file or a copy
    # By post: the companions and summoned creatures that have a sheet. Read only to be shown or copied.
    minions: dict[str, "CharacterData"] = field(default_factory=dict)


def keep_prepared(data: CharacterData, class_key: str, indexes: Sequence[int]) -> None:
    """Drops the other entries, and points the marks of what was cast at the new places."""
    picks = data.build.spells[class_key]
    cast = set(data.play.prepared_cast.pop(class_key, ()))
    picks.prepared = [picks.prepared[index] for index in indexes]
    if marks := [new for new, old in enumerate(indexes) if old in cast]:
        data.play.prepared_cast[class_key] = marks
