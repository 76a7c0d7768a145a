"""The rule tables as immutable values. Each field is explained on its model in `characters.models`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from characters.rules.book.bestiary import ORDINARY_NATURE, Nature
from characters.rules.book.bestiary import Creature as Creature
from characters.rules.book.bestiary import NaturalAttack as NaturalAttack
from characters.rules.book.spell_numbers import SpellCondition, SpellRoll
from inventory.goods.catalogue import Row


@dataclass(frozen=True, slots=True, kw_only=True)
class Effect:
    target: str
    operation: str = "add"
    amount: int = 0
    ability: str = ""
    positive_only: bool = False
    per: str = ""
    start: int = 1
    every: int = 1
    maximum: int | None = None
    bonus_type: str = "untyped"
    when: tuple[str, ...] = ()
    text: str = ""
    capped: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Prerequisite:
    kind: str
    subject: str = ""
    minimum: int = 0
    count: int = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Skill(Row):
    ability: str = ""
    family: str = ""
    trained_only: bool = False
    check_penalty: int = 0
    effects: tuple[Effect, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Language(Row):
    secret: bool = False
    names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Race(Row):
    size: str
    speed: int
    str_adjustment: int
    dex_adjustment: int
    con_adjustment: int
    int_adjustment: int
    wis_adjustment: int
    cha_adjustment: int
    bonus_feats: int
    bonus_skill_points: int
    favored_class: str
    adult_age: int
    age_dice_quick: str
    age_dice_trained: str
    age_dice_studied: str
    male_height_in: int
    female_height_in: int
    height_dice: str
    male_weight_lb: int
    female_weight_lb: int
    weight_dice: str
    any_bonus_language: bool
    eye_colors: tuple[str, ...] = ()
    hair_colors: tuple[str, ...] = ()
    male_names: tuple[str, ...] = ()
    female_names: tuple[str, ...] = ()
    family_names: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    bonus_languages: tuple[str, ...] = ()
    traits: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    middle_age: int | None = None
    nature: Nature = ORDINARY_NATURE

    @property
    def plain_name(self) -> str:
        """Without its templates."""
        return self.nature.own_name or self.name

    def adjustment(self, ability: str) -> int:
        return int(getattr(self, f"{ability}_adjustment"))


@dataclass(frozen=True, slots=True, kw_only=True)
class ClassLevel:
    level: int
    base_attack: int
    fort: int
    ref: int
    will: int
    slots: tuple[int | None, ...] = ()  # by spell level; None is the table's dash
    known: tuple[int | None, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class ClassFeature:
    level: int
    feature: str


@dataclass(frozen=True, slots=True, kw_only=True)
class CharacterClass(Row):
    hit_die: int
    skill_points: int
    gold_dice: str
    gold_multiplier: int
    age_group: str
    single_path: bool
    casting: str
    magic: str
    casting_ability: str
    half_caster_level: bool
    spell_list: str  # the class whose list it casts from: itself, unless it borrows one
    alignments: tuple[str, ...] = ()  # empty for any
    proficiencies: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    class_skills: tuple[str, ...] = ()
    barred_skills: tuple[str, ...] = ()
    bonus_languages: tuple[str, ...] = ()
    levels: tuple[ClassLevel, ...] = ()  # up to the last level, with borrowed slots filled in
    features: tuple[ClassFeature, ...] = ()  # by level
    effects: tuple[Effect, ...] = ()
    ex_members_lose_all: bool = False
    borrowed_lists: tuple[str, ...] = ()  # the classes whose spells `spell_list` adds to its own
    kind: str = "base"
    last_level: int = 20
    prerequisites: tuple[Prerequisite, ...] = ()  # to take its first level
    advances: str = ""
    advances_except: tuple[str, ...] = ()
    advances_from: int = 0
    advances_caster_level_only: bool = False

    def at(self, level: int) -> ClassLevel:
        return self.levels[level - 1 if level < len(self.levels) else -1]


@dataclass(frozen=True, slots=True, kw_only=True)
class ChoiceGroup(Row):
    options: str = "features"
    raises: str = ""
    optional: bool = False
    once: bool = False
    companion: str = ""
    only: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature(Row):
    kind: str = ""
    detail: str = ""
    check_ability: str = ""
    period: str = "day"
    replaces: str = ""
    second_time: str = ""
    group: str = ""
    option: str = ""
    repeatable: bool = False
    skill_cost: int = 0
    pick_from: str = ""
    picks: int = 1
    picks_ability: str = ""
    feat_slot: bool = False
    waives_prerequisites: bool = False
    feat_categories: tuple[str, ...] = ()
    feat_options: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    prerequisites: tuple[Prerequisite, ...] = ()
    lost_by_ex_members: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Feat(Row):
    categories: tuple[str, ...] = ()
    choice: str = ""
    stacks: bool = False
    detail: str = ""
    slot_increase: int = 0
    effects: tuple[Effect, ...] = ()
    prerequisites: tuple[Prerequisite, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Condition(Row):
    kind: str = "condition"
    amount_label: str = ""
    amount_max: int = 0
    limited_by_base_attack: bool = False
    spends: str = ""
    replaces: str = ""
    ends_with_rest: bool = True
    effects: tuple[Effect, ...] = ()
    prerequisites: tuple[Prerequisite, ...] = ()
    opposes: str = ""
    descriptors: tuple[str, ...] = ()
    creature_types: tuple[str, ...] = ()
    rounds: int = 0
    lasts_by_power: bool = False
    followed_by: str = ""
    spared_by: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Spell(Row):
    school: str
    subschool: str = ""
    descriptors: tuple[str, ...] = ()
    components: str = ""
    casting_time: str = ""
    range: str = ""
    target: str = ""
    duration: str = ""
    saving_throw: str = ""
    spell_resistance: str = ""
    material_cost_cp: int = 0
    xp_cost: int = 0
    potion: bool = False
    oil: bool = False
    from_memory: bool = False
    role: str = "utility"
    weight: int = 2
    levels: Mapping[str, int] = field(default_factory=dict)  # by class key
    domains: Mapping[str, int] = field(default_factory=dict)  # by the domain's feature key
    affects: str = ""
    attack: str = ""
    save_kind: str = ""
    save_effect: str = "negates"
    harmless: bool = False
    resistible: str = ""
    lasts: str = ""
    time: str = ""
    time_per_level: int = 0
    time_unit: str = "round"
    time_every: int = 1
    time_most: int = 0
    dismissible: bool = False
    identifies: str = ""
    rolls: tuple[SpellRoll, ...] = ()
    conditions: tuple[SpellCondition, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class CompanionLevel(Row):
    kind: str
    level: int
    bonus_hit_dice: int
    natural_armor: int
    strength: int
    dexterity: int
    intelligence: int
    tricks: int
    speed: int
    spell_resistance: bool
    multiattack: bool = False
    feats: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    specials: tuple[str, ...] = ()
    creature: str = ""
