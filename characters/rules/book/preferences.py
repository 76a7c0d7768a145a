"""The generator's tables as immutable values. Each field is explained on its model."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from inventory.goods.catalogue import Row

STYLES = {
    "shield": "Weapon and shield",
    "two-handed": "Two-handed weapon",
    "one-handed": "One weapon and a free hand",
    "two-weapons": "Two weapons",
    "ranged": "Bow, crossbow or sling",
    "unarmed": "Unarmed",
}
ARMOR_LIMITS = ("none", "light", "medium", "heavy")
USUAL_WEIGHT = 5
LISTS = (
    "skills", "feats", "options", "spell_roles", "spells", "weapons", "free_items", "spellbooks",
    "tools", "kit", "supplies", "bonuses", "magic_items", "item_abilities", "staples",
)  # fmt: skip

# What `when` can ask about, beside class:KEY, race:KEY, list:CLASS (the spell list), style:STYLE,
# main:ABILITY, flag:FLAG and spell-level:N (casts spells of that level). A leading ! negates a tag.
TAGS = {
    "warrior": "has the best base attack",
    "skilled": "gets 6 or more skill points a level",
    "npc": "has an NPC class",
    "racial": "is gaining racial Hit Dice",
    "casts": "casts any spells",
    "spellcaster": "leads with spells, not weapons",
    "arcane": "casts arcane spells",
    "divine": "casts divine spells",
    "prepared": "prepares from the whole list",
    "spellbook": "prepares from a spellbook",
    "spontaneous": "casts the spells it knows",
    "finesse": "fights in melee by Dexterity",
    "unarmored": "wears no armor",
    "trade": "follows a trade, not adventure",
    "small": "is Small",
    "good": "is good",
    "evil": "is evil",
    "lawful": "is lawful",
    "chaotic": "is chaotic",
}

ENTRY = re.compile(r"([a-z0-9:|-]+)(?: +([0-9]{1,4}(?:\.[0-9]{1,2})?))?")


def read_entry(text: str) -> tuple[str, float | None] | None:
    """Reads "power-attack 8" or "power-attack". None if it is neither."""
    match = ENTRY.fullmatch(text.strip().lower())
    return (match[1], float(match[2]) if match[2] else None) if match else None


@dataclass(frozen=True, slots=True, kw_only=True)
class Likes(Row):
    when: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    spell_roles: tuple[str, ...] = ()
    spells: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    free_items: tuple[str, ...] = ()
    spellbooks: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    kit: tuple[str, ...] = ()
    supplies: tuple[str, ...] = ()
    bonuses: tuple[str, ...] = ()
    magic_items: tuple[str, ...] = ()
    item_abilities: tuple[str, ...] = ()
    staples: tuple[str, ...] = ()

    def suits(self, tags: frozenset[str]) -> bool:
        return holds(self.when, tags)


def holds(when: tuple[str, ...], tags: frozenset[str]) -> bool:
    return all(tag[1:] not in tags if tag.startswith("!") else tag in tags for tag in when)


@dataclass(frozen=True, slots=True, kw_only=True)
class Preference(Likes):
    rank: int = 50


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan(Likes):
    character_class: str
    weight: int = USUAL_WEIGHT
    style: str = "shield"
    armor: str = "heavy"
    spellcaster: bool = False
    abilities: tuple[str, ...] = ()
    trade: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class WealthLevel:
    level: int
    pc_gp: int | None = None
    npc_gp: int | None = None
    retired: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Preferences:
    wealth: Mapping[int, WealthLevel] = field(default_factory=dict)
    plans: Mapping[str, Plan] = field(default_factory=dict)
    shared: tuple[Preference, ...] = ()  # by rank, without the retired ones
