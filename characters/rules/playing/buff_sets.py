"""Spells that a character casts on itself together, saved under a name."""

from collections.abc import Iterator, Sequence

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.playing import spending
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.spellwork import Cast
from characters.rules.sheet import Casting, Sheet, SpellLine

MOST_SETS = 20
MOST_IN_A_SET = 30


def _lines(sheet: Sheet) -> Iterator[tuple[Casting, SpellLine]]:
    for casting in sheet.casting:
        for tier in casting.tiers:
            for line in tier.known if casting.character_class.casting == "spontaneous" else tier.prepared:
                yield casting, line


@per_rulebook
def _helpful_cases(book: Rulebook, key: str) -> list[str]:
    """With "" for a spell that needs no case chosen. Empty for one that is no buff."""
    spell = book.spells[key]
    rows = (row for row in spell.conditions if not row.ends and book.conditions[row.condition].kind == "buff")
    cases = [*(row.case for row in rows), *(row.case for row in spell.rolls if row.kind == "temporary-hp")]
    if spell.lasts != "timed":
        return []
    return list(dict.fromkeys(cases)) or [""] * (spell.harmless or spell.affects == "self")


def entry_name(book: Rulebook, entry: str) -> str:
    key, _, case = entry.partition(" ")
    name = book.spells[key].name if key in book.spells else key
    return f"{name} ({case})" if case else name


def choices(book: Rulebook, sheet: Sheet) -> list[str]:
    """The entries that a set can be made of today."""
    spells = {line.spell.key for _, line in _lines(sheet)}
    return [f"{key} {case}".strip() for key in sorted(spells) for case in _helpful_cases(book, key)]


def save(book: Rulebook, sheet: Sheet, name: str, entries: Sequence[str]) -> str:
    """A name that is taken has its set replaced."""
    sets, entries = sheet.play.buff_sets, list(dict.fromkeys(entries))
    if not 1 <= len(entries) <= MOST_IN_A_SET:
        raise PlayRefused(f"Tick from 1 to {MOST_IN_A_SET} spells for the set.")
    if not set(entries) <= set(choices(book, sheet)):
        raise PlayRefused(spending.CHANGED)
    if name not in sets and len(sets) >= MOST_SETS:
        raise PlayRefused(f"A character can have {MOST_SETS} sets. Forget one first.")
    sets[name] = entries
    return f"Saved the set “{name}”."


def entries_of(sheet: Sheet, name: str) -> list[str]:
    if name not in sheet.play.buff_sets:
        raise PlayRefused("There is no such set any more.")
    return sheet.play.buff_sets[name]


def source_of(sheet: Sheet, key: str) -> tuple[Casting, SpellLine] | None:
    """The first class and line that can still cast the spell today."""
    for casting, line in _lines(sheet):
        free = line.left if line.indexes else any(t.left for t in casting.tiers if t.level >= line.level)
        if line.spell.key == key and free and any(t.castable for t in casting.tiers if t.level >= line.level):
            return casting, line
    return None


def spend(book: Rulebook, sheet: Sheet, casting: Casting, line: SpellLine) -> Cast:
    class_key = casting.character_class.key
    if line.indexes:
        return spending.spend_prepared(sheet, class_key, line.indexes[0], line.spell.key)[1]
    return spending.spend_slot(book, sheet, class_key, line.spell.key, [])[1]
