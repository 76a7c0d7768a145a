"""Copying a spell from a scroll or another's spellbook into one's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Spell
from characters.rules.build import Build, SpellPicks
from characters.rules.levels import spell_rules
from characters.rules.sheet import Casting, Sheet
from inventory.goods.gear import Gear

SPELLCRAFT = "spellcraft"
BASE_DC = 15
SPECIALTY_BONUS = 2
DAYS_TO_STUDY = DAYS_TO_WRITE = 1

G = TypeVar("G", bound=Gear)


@dataclass(frozen=True, slots=True)
class Lesson:
    """One spell that could be copied."""

    spell: Spell
    class_key: str
    level: int
    bonus: int  # on the check
    barred: str  # why it cannot be copied

    @property
    def pages(self) -> int:
        return max(1, self.level)

    @property
    def dc(self) -> int:
        return BASE_DC + self.level


def book_casters(sheet: Sheet) -> list[Casting]:
    return [each for each in sheet.casting if each.character_class.casting == "spellbook"]


def own_spells(book: Rulebook, build: Build) -> dict[str, int]:
    """The spells of its spellbook classes with their pages, the highest first."""
    found: dict[str, int] = {}
    for class_key, picks in build.spells.items():
        row = book.classes.get(class_key)
        if row and row.casting == "spellbook":
            spells = (book.spells[key] for key in picks.known if key in book.spells)
            found |= {spell.key: spell.levels.get(row.spell_list) or 1 for spell in spells}
    return dict(sorted(found.items(), key=lambda each: -each[1]))


def spells_on(book: Rulebook, gear: Gear) -> list[Spell]:
    """What can be copied from an item."""
    keys = [gear.spell] if gear.spell and book.catalogue.type_of(gear).kind == "scroll" else gear.spells
    return [book.spells[key] for key in keys if key in book.spells]


def spellcraft_ranks(sheet: Sheet) -> int:
    return int(sheet.skills[SPELLCRAFT].ranks) if SPELLCRAFT in sheet.skills else 0


def lesson(sheet: Sheet, spell: Spell) -> Lesson | None:
    """None if no class of the character's keeps that spell in a book, or if it is there already."""
    for casting in book_casters(sheet):
        row = casting.character_class
        picks = sheet.build.spells.get(row.key)
        if row.spell_list not in spell.levels or (picks and spell.key in picks.known):
            continue
        ranks, barred = spellcraft_ranks(sheet), spell_rules.why_barred(spell, casting.prohibited, ())
        if not barred and not ranks:
            barred = "takes a rank in Spellcraft"
        elif not barred and ranks <= sheet.play.failed_copies.get(spell.key, 0):
            barred = "was too hard, and waits for another rank in Spellcraft"
        bonus = sheet.skills[SPELLCRAFT].stat.total if ranks else 0
        bonus += SPECIALTY_BONUS * (casting.specialty == spell.school)
        return Lesson(spell, row.key, spell.levels[row.spell_list], bonus, barred)
    return None


def blank_pages(book: Rulebook, build: Build, books: Sequence[Gear]) -> int:
    """The character's spells that no book lists take their pages all the same. Below 0 if they do not fit."""
    written = {key for each in books for key in each.spells}
    unlisted = sum(pages for key, pages in own_spells(book, build).items() if key not in written)
    return sum((book.catalogue.type_of(each).pages - each.pages) * each.quantity for each in books) - unlisted


def book_to_write_in(book: Rulebook, build: Build, books: Iterable[G], pages: int) -> G | None:
    """The cheapest to write in that has room, and one's own before a captured one."""
    own, row_of = own_spells(book, build).keys(), book.catalogue.type_of
    roomy = (each for each in books if each.pages + pages <= row_of(each).pages)
    return min(roomy, key=lambda each: (row_of(each).page_cp, not own >= set(each.spells)), default=None)


def learn(build: Build, class_key: str, spell_key: str) -> None:
    picks = build.spells.setdefault(class_key, SpellPicks())
    picks.known.append(spell_key)
    picks.copied.append(spell_key)


def forget(build: Build, class_key: str, spell_key: str) -> None:
    """Takes back a copying."""
    if picks := build.spells.get(class_key):
        picks.known = [key for key in picks.known if key != spell_key]
        picks.copied = [key for key in picks.copied if key != spell_key]
