"""How many spells a class has, and which it may pick."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from characters.rules.book.tables import CharacterClass, Spell
from characters.rules.book.words import OPPOSED, modifier

if TYPE_CHECKING:
    from characters.rules.levels.attainments import Attainments

SPELL_LEVELS = range(10)
_ALIGNED = "flag:aligned-spells"


def table_slots(character_class: CharacterClass, level: int) -> tuple[int | None, ...]:
    """For each spell level from 0 to 9; None is the table's dash."""
    row = character_class.at(level).slots if character_class.casting else ()
    return row + (None,) * (len(SPELL_LEVELS) - len(row))


def caster_level(character_class: CharacterClass, level: int) -> int:
    row = character_class.at(level).slots if character_class.casting else ()
    if row.count(None) == len(row):
        return 0
    return level // 2 if character_class.half_caster_level else level


def top_spell_level(character_class: CharacterClass, level: int) -> int | None:
    """The highest spell level at which the class table has at least one slot."""
    return max((at for at, slots in enumerate(table_slots(character_class, level)) if slots), default=None)


def bonus_slots(score: int, spell_level: int) -> int:
    bonus = modifier(score)
    return (bonus - spell_level) // 4 + 1 if 0 < spell_level <= bonus else 0


def can_cast(score: int, spell_level: int) -> bool:
    return score >= 10 + spell_level


def spells_known(character_class: CharacterClass, level: int, score: int) -> list[int]:
    """How many spells of each level a spontaneous caster knows: none of a level that it cannot cast."""
    known = character_class.at(level).known
    return [
        (known[at] or 0)
        if at < len(known) and slots is not None and slots + bonus_slots(score, at) and can_cast(score, at)
        else 0
        for at, slots in enumerate(table_slots(character_class, level))
    ]


def free_spellbook_spells(level: int, first_score: int) -> int:
    """Above 0 level: three plus the ability bonus to start with, then two a level."""
    return 3 + max(0, modifier(first_score)) + 2 * (level - 1)


def barred_descriptors(has: "Attainments", class_key: str) -> set[str]:
    """One that is born to a class's spells has none of its features, but is bound by this one."""
    born_to_it = class_key in has.nature.casts_as and any(
        effect.target == _ALIGNED
        for each in has.book.classes[class_key].features
        for effect in has.book.features[each.feature].effects
    )
    if not (born_to_it or has.is_granted(class_key, _ALIGNED)):
        return set()
    return {opposed for own, opposed in OPPOSED.items() if own in has.tags}


def why_barred(spell: Spell, prohibited: Collection[str], descriptors: Collection[str]) -> str:
    """Give it `has.granted_to(class_key, "prohibited")` and `barred_descriptors`."""
    if spell.school in prohibited:
        return f"is of a prohibited school ({spell.school})"
    for descriptor in spell.descriptors:
        if descriptor in descriptors:
            return f"is of an opposed alignment ({descriptor})"
    return ""
