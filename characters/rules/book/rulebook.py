"""Every rule table, loaded once and never changed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from characters.rules.book import tables
from characters.rules.book.action_tables import CombatAction, SkillTask
from characters.rules.book.bestiary import CreatureType
from characters.rules.book.people import People
from characters.rules.book.shaping import Shaping
from characters.rules.book.specials import SpecialAbility
from characters.rules.book.summoning import SummonList
from characters.rules.book.templates import Template
from characters.rules.book.treasure import TreasureTable
from inventory.goods.catalogue import Catalogue

if TYPE_CHECKING:
    from characters.rules.book.preferences import Preferences

P = ParamSpec("P")
T = TypeVar("T")
Effects = Mapping[str, tuple[tables.Effect, ...]]


@dataclass(frozen=True, eq=False, kw_only=True)
class Rulebook:
    """Each table is a mapping by key, in key order, with retired rows included."""

    races: Mapping[str, tables.Race]
    classes: Mapping[str, tables.CharacterClass]
    skills: Mapping[str, tables.Skill]
    languages: Mapping[str, tables.Language]
    features: Mapping[str, tables.Feature]
    groups: Mapping[str, tables.ChoiceGroup]
    feats: Mapping[str, tables.Feat]
    conditions: Mapping[str, tables.Condition]
    spells: Mapping[str, tables.Spell]
    creatures: Mapping[str, tables.Creature]
    companion_levels: Mapping[str, tables.CompanionLevel]
    catalogue: Catalogue
    item_effects: Effects
    material_effects: Effects
    ability_effects: Effects
    preferences: "Preferences"
    actions: Mapping[str, CombatAction] = field(default_factory=dict)
    skill_tasks: Mapping[str, SkillTask] = field(default_factory=dict)
    people: People = field(default_factory=People)
    # By the owner's table, such as "creature", and then by its key.
    specials: Mapping[str, Mapping[str, tuple[SpecialAbility, ...]]] = field(default_factory=dict)
    creature_types: Mapping[str, CreatureType] = field(default_factory=dict)  # and subtypes
    templates: Mapping[str, Template] = field(default_factory=dict)
    treasure: Mapping[str, TreasureTable] = field(default_factory=dict)
    summon_lists: Mapping[str, SummonList] = field(default_factory=dict)
    shapings: Mapping[str, Shaping] = field(default_factory=dict)
    derived: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)


def per_rulebook(derive: Callable[Concatenate[Rulebook, P], T]) -> Callable[Concatenate[Rulebook, P], T]:
    """Caches an index on its Rulebook, so a rule edit drops it. Arguments must come from the rules."""

    @wraps(derive)
    def cached(book: Rulebook, /, *args: P.args, **kwargs: P.kwargs) -> T:
        key = (derive, args, *kwargs.items()) if kwargs else (derive, args)
        try:
            found: T = book.derived[key]
        except KeyError:
            found = book.derived[key] = derive(book, *args, **kwargs)
        return found

    return cached


@per_rulebook
def group_options(book: Rulebook, group: str) -> dict[str, tables.Feature]:
    """The features of a choice group, by the key that a character file uses."""
    return {
        feature.option or feature.key: feature for feature in book.features.values() if feature.group == group
    }


@per_rulebook
def spell_list(book: Rulebook, class_key: str) -> tuple[tuple[tables.Spell, ...], ...]:
    """A class's spells, for each spell level from 0 to 9."""
    source = book.classes[class_key].spell_list
    on_list = [spell for spell in book.spells.values() if source in spell.levels]
    return tuple(tuple(spell for spell in on_list if spell.levels[source] == level) for level in range(10))


@per_rulebook
def domain_spells(book: Rulebook, feature_key: str) -> dict[int, tables.Spell]:
    return {
        spell.domains[feature_key]: spell for spell in book.spells.values() if feature_key in spell.domains
    }


@per_rulebook
def playable_classes(book: Rulebook) -> dict[str, tables.CharacterClass]:
    """Without racial Hit Dice, which nobody chooses."""
    return {key: row for key, row in book.classes.items() if row.kind != "racial"}


def base_classes(book: Rulebook) -> list[tables.CharacterClass]:
    """Those that a character of no given class is drawn from."""
    return [row for row in book.classes.values() if row.kind == "base" and not row.retired]
