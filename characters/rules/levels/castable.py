"""Which spells a character can cast by its levels and scores alone, as entry requirements ask."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from characters.rules.book.rulebook import domain_spells
from characters.rules.book.tables import CharacterClass, Spell
from characters.rules.levels import spell_rules

if TYPE_CHECKING:
    from characters.rules.levels.attainments import Attainments


def casts_as(row: CharacterClass, way: str) -> bool:
    """`way` is one of `words.WAYS_OF_CASTING`."""
    return bool(row.casting) and all(word in ("", row.magic, row.casting) for word in way.split("-"))


def casters(has: "Attainments", way: str = "") -> list[CharacterClass]:
    rows = (has.book.classes[key] for key in has.casting_classes())
    return [row for row in rows if casts_as(row, way)]


def highest_spell_level(has: "Attainments", row: CharacterClass) -> int:
    """With a slot, if only a bonus one, and the score for it. It is -1 if there is none."""
    score = has.scores[row.casting_ability]
    usable = (
        at
        for at, slots in enumerate(spell_rules.table_slots(row, has.casting_level(row.key)))
        if slots is not None and slots + spell_rules.bonus_slots(score, at)
        if spell_rules.can_cast(score, at)
    )
    return max(usable, default=-1)


def within_reach(has: "Attainments", row: CharacterClass, spells: Iterable[Spell]) -> list[tuple[Spell, int]]:
    """Those that the character could cast in the class, from its list or its domains, with their levels."""
    domains = [
        key for key, holders in has.features.items() if row.key in holders and domain_spells(has.book, key)
    ]
    found = []
    for spell in spells:
        if row.spell_list in spell.levels:
            found.append((spell, spell.levels[row.spell_list]))
        if domains and spell.domains:
            found += [(spell, spell.domains[key]) for key in domains if key in spell.domains]
    top = highest_spell_level(has, row)
    barred = has.granted_to(row.key, "prohibited"), spell_rules.barred_descriptors(has, row.key)
    return [(spell, at) for spell, at in found if at <= top and not spell_rules.why_barred(spell, *barred)]


def castable_spells(has: "Attainments") -> list[tuple[Spell, int]]:
    """Of all its classes. One that learns its spells, and has learned none yet, is judged by its list."""
    found = []
    for row in casters(has):
        known = () if row.casting == "prepared" else has.known.get(row.key, ())
        spells = has.book.spells
        found += within_reach(has, row, (spells[key] for key in known or spells if key in spells))
    return found
