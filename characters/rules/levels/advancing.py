"""“+1 level of existing class”: which classes a level can advance, and which it does."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import CharacterClass
from characters.rules.levels.castable import casters, highest_spell_level
from characters.rules.levels.spell_rules import caster_level

if TYPE_CHECKING:
    from characters.rules.levels.attainments import Attainments

# The kinds of magic that one level advances, a class of each. "" is either kind.
_MAGICS = {"any": ("",), "arcane": ("arcane",), "divine": ("divine",), "both": ("arcane", "divine")}


@dataclass(slots=True)
class Advance:
    by: CharacterClass
    level: int  # the character's
    options: list[str]
    target: str  # the best caster of the options, until a pick names another
    picked: bool = False


@per_rulebook
def advancing_group(book: Rulebook) -> str:
    """The group of choices that holds the pick, where there is one to make."""
    return next((key for key, group in book.groups.items() if group.options == "classes"), "")


def magics_advanced(row: CharacterClass, class_level: int) -> tuple[str, ...]:
    skipped = class_level > row.last_level or str(class_level) in row.advances_except
    return () if skipped else _MAGICS.get(row.advances, ())


def _options(has: "Attainments", row: CharacterClass, magic: str) -> list[str]:
    """The best caster first. A class whose spells have not begun counts only if no other does."""
    others = [each for each in casters(has, magic) if each.key != row.key]
    begun = [
        each
        for each in others
        if caster_level(each, has.casting_level(each.key))
        and (not row.advances_from or highest_spell_level(has, each) >= row.advances_from)
    ]
    return sorted((each.key for each in begun or others), key=lambda key: -has.casting_level(key))


def advances_of(has: "Attainments", row: CharacterClass) -> list[Advance]:
    """For the level just begun in the class."""
    choices = (_options(has, row, magic) for magic in magics_advanced(row, has.class_levels[row.key]))
    return [Advance(row, has.level, options, options[0]) for options in choices if options]
