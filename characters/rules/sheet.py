"""A computed character: every number as a total with its parts."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from msgspec import Struct

from characters.rules.book.bond import Bond
from characters.rules.book.names import class_line
from characters.rules.book.special_terms import SpellLike
from characters.rules.book.specials import SpecialAbility
from characters.rules.book.tables import CharacterClass, Race, Skill, Spell
from characters.rules.book.words import modifier
from characters.rules.build import Build, PlayState
from characters.rules.structs import as_dataclass


@as_dataclass
class Part(Struct, gc=False):
    source: str
    origin: str  # base, ability, race, class, feat, item, load, choice or condition
    type: str
    value: int
    applies: bool = True
    reason: str = ""  # why it does not apply
    slot: str = ""  # of the item that gives it


class Note(str):
    """A situational bonus that can be ticked for one roll. It reads as words; rules use its fields."""

    target: str  # the name of its effect's target, such as "saves"
    case: str  # when it applies: "against undead"
    part: Part | None = None  # what it adds
    dice: str = ""  # or the extra damage that it deals, such as "2d6"


@as_dataclass
class Stat(Struct, gc=False):
    total: int  # the sum of the parts that apply
    parts: list[Part]
    notes: list[str] = []  # situational bonuses
    absent: ClassVar[bool] = False

    @property
    def modifier(self) -> int:
        """Of an ability score."""
        return modifier(self.total)


class NoScore(Stat):
    """An ability that a creature lacks. Its total is 10 so that its modifier is +0, and is never shown."""

    absent = True


About = Literal[
    "templates", "level", "pick", "details", "scores", "known", "prepared", "switches", "gear", "personal"
]


@dataclass(frozen=True, slots=True)
class Problem:
    code: str
    message: str
    # What to change to put it right. With "level", the number says which; with "pick", the group does.
    about: About = "gear"
    level: int = 0
    group: str = ""
    of_skills: bool = False  # with "level": it is about that level's skill points


@as_dataclass
class SkillLine(Struct, gc=False):
    skill: Skill
    stat: Stat
    ranks: float
    usable: bool  # false for a trained-only skill without a rank
    barred: str = ""  # why a condition rules it out


@as_dataclass
class Attack(Struct, kw_only=True):
    """One way of attacking with one weapon."""

    item: str  # the weapon's name
    index: int | None  # into the loadout's items; None for unarmed and natural attacks
    wielded: bool
    mode: str  # empty, or flurry, thrown, double, other-end, bash, built-in, with-weapon
    ranged: bool
    attack: Stat
    bonuses: list[int]  # the full attack
    damage: str  # "1d8+4"
    dice: str
    damage_bonus: Stat
    extra_damage: list[str]  # "1d6 fire"
    threat: int  # the lowest roll that threatens
    multiplier: int
    range_ft: int
    damage_type: str
    two_weapon_penalty: int = 0  # the share of `attack` that a single attack does without
    limit: str = ""  # why the weapon allows no more attacks than `bonuses` has
    in_full: "Attack | None" = None  # while a full attack is forbidden: this attack, if made in full anyway
    barred: str = ""  # why a condition rules it out
    group: str = ""  # shared by the lines that make one full attack together
    critical_damage: list[str] = []  # "1d10 fire", for each multiple after the first
    natural: str = ""  # for a natural attack, its key in `bestiary.ATTACK_KINDS`
    riders: list[str] = []  # what comes with a hit: "poison (Fortitude DC 17)"
    miss_chance: int = 0  # its maker's own, in percent
    strikes_as: list[str] = []  # such as good, against damage reduction

    @property
    def automatic(self) -> bool:
        """It hits without a roll, so its bonuses mean nothing."""
        return self.natural == "automatic"

    @property
    def touch(self) -> bool:
        return self.natural.endswith("touch")

    @property
    def critical(self) -> str:
        return f"×{self.multiplier}" if self.threat == 20 else f"{self.threat}–20/×{self.multiplier}"


@dataclass(slots=True, kw_only=True)
class SpecialUse:
    """What it takes to use a creature's special ability."""

    row: SpecialAbility
    caster_level: int
    timer: str  # the key of the wait that using it begins
    waits: int  # rounds until it has recharged
    spell: Spell | None = None  # what it does to others, as a spell would
    later: Spell | None = None  # the same for its secondary effect, which has a save of its own
    spell_like: SpellLike | None = None  # its entry, if it is one of a list of spells
    temporary_hp: int = 0  # that a drain gives its user
    usable: bool = False  # or else it works by itself
    is_attack: bool = False  # or else a quality


@as_dataclass
class Power(Struct, kw_only=True):
    """A feat, racial trait or class feature, with its numbers worked out."""

    key: str
    name: str
    summary: str
    origin: str
    choice: str | None = None
    choice_name: str = ""
    times: int = 1
    kind: str = ""  # ex, su or sp
    detail: str = ""  # "+5d6"
    uses: Stat | None = None
    uses_left: int = 0
    period: str = "day"
    dc: Stat | None = None
    inactive: str = ""  # why it does nothing just now
    lost: bool = False  # with the membership of its class
    rating: int = 0  # the number in its detail
    does: dict[str, str] = {}  # by `vocabulary.USE_TARGETS`: what using it does
    special: SpecialUse | None = None

    @property
    def title(self) -> str:
        title = f"{self.name} ({self.choice_name})" if self.choice_name else self.name
        return f"{title} {self.detail}" if self.detail else title


@as_dataclass
class SpellLine(Struct, gc=False):
    spell: Spell
    level: int  # the spell's own, whichever slot holds it
    dc: Stat
    metamagic: tuple[str, ...] = ()  # feat names
    extra: bool = False  # sits in the domain or school slot
    indexes: list[int] = []  # of its copies in the prepared list
    left: int = 0  # copies not yet cast


@as_dataclass
class SpellTier(Struct, kw_only=True):
    """One spell level of one class."""

    level: int
    slots: Stat
    extra_slots: int
    dc: Stat
    left: int  # castings left today, the extra slot included
    castable: bool  # false if the casting ability is too low
    prepared: list[SpellLine] = []
    known: list[SpellLine] = []


@dataclass(slots=True, kw_only=True)
class Casting:
    character_class: CharacterClass
    caster_level: Stat
    spell_failure: int
    slots: list[int]  # these three run from spell level 0 to 9
    extra_slots: list[int]
    save_dcs: list[int]
    tiers: list[SpellTier] = field(default_factory=list)  # only the levels it has slots or spells of
    extra_label: str = ""  # "domain" or "school"
    specialty: str = ""
    prohibited: tuple[str, ...] = ()
    domains: tuple[str, ...] = ()  # feature keys
    spontaneous: list[Spell] = field(default_factory=list)  # what a prepared spell can turn into
    without_slot: list[SpellLine] = field(default_factory=list)  # prepared, but no slot holds them now
    blocked: str = ""  # why it cannot cast at all just now
    dc_bonuses: dict[str, int] = field(default_factory=dict)  # by school, beyond level and ability


@dataclass(slots=True)
class Load:
    weight_lb: float
    category: str  # light, medium, heavy or overloaded
    limits: tuple[int, int, int]


@dataclass(slots=True)
class Movement:
    """A speed other than on land."""

    mode: str  # fly, swim
    speed: Stat
    remark: str = ""  # a flier's maneuverability

    def __str__(self) -> str:
        return f"{self.mode} {self.speed.total} ft." + (f" ({self.remark})" if self.remark else "")


@dataclass(slots=True, kw_only=True)
class Health:
    current: int
    temporary: int
    nonlethal: int
    state: str  # the worst of the sheet's states, or empty


@dataclass(slots=True, kw_only=True)
class Protections:
    """What changes the damage that a character takes, by its type."""

    immunities: frozenset[str] = frozenset()
    resistance: dict[str, int] = field(default_factory=dict)
    percent_taken: dict[str, int] = field(default_factory=dict)  # 150 for a vulnerability
    reduction: dict[str, int] = field(default_factory=dict)  # by what overcomes it
    regeneration: dict[str, int] = field(default_factory=dict)  # points a round, likewise
    fast_healing: int = 0
    spell_resistance: int = 0
    miss_in_melee: int = 0  # the percent of attacks on it that miss
    miss_at_range: int = 0
    force_armor: int = 0  # the part of its armor and shield that stops an incorporeal touch

    @property
    def vulnerabilities(self) -> list[str]:
        percents = self.percent_taken.items()
        return [f"{kind.replace('-', ' ')} +{percent - 100}%" for kind, percent in percents if percent > 100]


@dataclass(frozen=True, slots=True)
class WildShape:
    feature: str  # whose uses it spends
    sizes: frozenset[str]
    hit_dice: int  # the most that a form may have


@dataclass(slots=True, kw_only=True)
class CompanionAttack:
    name: str  # "2 claws"
    instead: bool  # made in place of the attacks before it
    attack: Stat
    rolls: str  # "+10/+5"
    damage: str  # "1d4+1 plus poison"
    damage_bonus: Stat

    def __str__(self) -> str:
        return f"{'or ' * self.instead}{self.name} {self.rolls} ({self.damage})"


@dataclass(slots=True, kw_only=True)
class CompanionBlock:
    kind: str  # one of COMPANION_KINDS
    name: str
    size: str
    hit_dice: int
    hp: Stat
    scores: dict[str, Stat]
    initiative: Stat
    speed: str
    ac: Stat
    touch_ac: Stat
    flat_footed_ac: Stat
    base_attack: Stat
    grapple: Stat
    attacks: list[CompanionAttack]
    fort: Stat
    ref: Stat
    will: Stat
    senses: str
    skills: dict[str, Stat]  # by name
    feats: list[str]
    specials: list[str]


@dataclass(slots=True, kw_only=True)
class Sheet:
    build: Build
    play: PlayState
    race: Race
    classes: list[tuple[CharacterClass, int]]
    level: int  # class levels, of all classes together, without racial Hit Dice
    xp: int
    next_level_xp: int
    xp_penalty: int  # percent, for uneven multiclassing; a variant says whether awards lose it
    size: str
    scores: dict[str, Stat]
    checks: dict[str, Stat]  # ability checks
    hp: Stat
    health: Health
    initiative: Stat
    speed: Stat
    run: Stat  # feet a round
    ac: Stat
    touch_ac: Stat
    flat_footed_ac: Stat
    total_defense: Stat
    check_penalty: Stat
    spell_failure: Stat
    fort: Stat
    ref: Stat
    will: Stat
    base_attack: Stat
    grapple: Stat
    attacks: list[Attack]
    skills: dict[str, SkillLine]
    feats: list[Power]
    features: list[Power]
    languages: list[str]
    senses: list[str]
    immunities: list[str]
    resistances: list[str]  # energy resistance and spell resistance
    damage_reduction: list[str]
    movement: list[str]  # speeds other than on land, in words
    casting: list[Casting]
    load: Load
    proficiencies: frozenset[str]  # groups and weapon keys
    flags: frozenset[str]
    companion_levels: dict[str, int]  # by kind
    switches: list[str]  # the keys of the conditions that it can switch on
    wild_shape: WildShape | None
    companions: Sequence[CompanionBlock] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    states: list[str] = field(default_factory=list)  # such as dying, which follow from the numbers
    forbidden: dict[str, str] = field(default_factory=dict)  # a key of `vocabulary.ACTIONS` → why not
    suspended: dict[str, str] = field(default_factory=dict)  # conditions that are on and do nothing → why
    setbacks: list[str] = field(default_factory=list)  # what play has taken away, in sentences
    modes: list[Movement] = field(default_factory=list)
    hit_dice: int = 0
    effective_level: int = 0  # for experience and wealth
    creature_type: str = "humanoid"
    touch_attacks: dict[str, Stat] = field(default_factory=dict)  # of spells: touch and ranged-touch
    challenge_rating: float = 1
    protections: Protections = field(default_factory=Protections)
    space_ft: float = 5
    reach_ft: int = 5
    wild_shapes: dict[str, WildShape] = field(default_factory=dict)  # by the key of a change of shape
    bonds: dict[str, Bond] = field(default_factory=dict)  # of its companions, by kind
    summons_with: list[str] = field(default_factory=list)  # conditions that its summons arrive with

    @property
    def racial_hit_dice(self) -> int:
        return self.hit_dice - self.level

    @property
    def hampering_load(self) -> str:
        """The load's category, or "" if it takes nothing that the armor has not taken already."""
        if self.load.category == "light":
            return ""
        cuts = (part for stat in (self.speed, self.check_penalty) for part in stat.parts if part.applies)
        # AC lists the Dexterity that a load takes as a part that does not count.
        hampers = any(part.origin == "load" and part.value for part in (*cuts, *self.ac.parts))
        return self.load.category if hampers else ""

    @property
    def own_classes(self) -> list[tuple[CharacterClass, int]]:
        """Without racial Hit Dice."""
        return [(row, level) for row, level in self.classes if row.kind != "racial"]

    @property
    def class_line(self) -> str:
        """Such as "Fighter 4/Rogue 2"."""
        return class_line((row.name, row.kind, level) for row, level in self.classes)
