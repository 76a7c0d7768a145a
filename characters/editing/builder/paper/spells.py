"""Reads the spells of a paper sheet, and gives each to one of the character's classes."""

import re
from collections.abc import Sequence

from characters.editing.builder.paper.doubts import OWN, Doubts
from characters.formats.written.lists import count_in, entries
from characters.formats.written.names import Names, names_of
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import CharacterClass, Spell
from characters.rules.build import Build, Prepared, SpellPicks

MOST_PREPARED = 200
_EVERY_CANTRIP = re.compile(r"all\b", re.IGNORECASE)  # a spellbook is given those anyway
_LEARNING = ("spontaneous", "spellbook")


@per_rulebook
def _metamagic_names(book: Rulebook) -> Names:
    """By the word that tells each apart, also as it stands before a spell: "empowered"."""
    feats = {key: row.name for key, row in book.feats.items() if "metamagic" in row.categories}
    stems = {key: name.split()[0] for key, name in feats.items() if name.split()}
    return Names(
        feats, [(key, word) for key, stem in stems.items() for word in (stem, f"{stem.rstrip('e')}ed")]
    )


def _split_metamagic(book: Rulebook, text: str) -> tuple[str, tuple[str, ...]]:
    """Any other remark in brackets, such as a DC, goes."""
    spells, names = names_of(book, "spells"), _metamagic_names(book)
    if spells.exact(text):
        return text, ()
    remarks = [each for found in re.findall(r"[(\[](.*?)[)\]]", text) for each in found.split(",")]
    feats, parts = list(map(names.exact, remarks)), re.sub(r"[(\[].*?[)\]]", " ", text).split()
    while len(parts) > 1 and not spells.exact(" ".join(parts)) and names.exact(parts[0]):
        feats.append(names.exact(parts.pop(0)))
    return " ".join(parts) or text, tuple(filter(None, feats))


def _caster_for(
    build: Build, rows: Sequence[CharacterClass], spell: Spell | None, preparing: bool
) -> CharacterClass:
    def fit(row: CharacterClass) -> tuple[bool, bool, bool]:
        listed = not spell or row.spell_list in spell.levels
        known = bool(spell and row.key in build.spells and spell.key in build.spells[row.key].known)
        if preparing:
            return row.casting != "spontaneous", known, listed
        return listed, row.casting in _LEARNING, not known

    return max(rows, key=fit)


def read_spells(
    book: Rulebook, doubts: Doubts, text: str, casters: Sequence[CharacterClass], *, preparing: bool
) -> None:
    """Into the build. A heading may name the class or the spell level. Raises ValueError past a limit."""
    names, build = names_of(book, "spells"), doubts.build
    class_names = Names({row.key: row.name for row in casters})
    lists = {row.spell_list for row in casters}
    castable = {key for key, spell in book.spells.items() if not lists.isdisjoint(spell.levels)}
    found = entries(
        text,
        lambda first, second: (
            not names.exact(second) and bool(names.exact(f"{first} {count_in(second)[1].partition('(')[0]}"))
        ),
    )
    if found and not casters:
        doubts.note(f"Spells: {', '.join(entry.text for entry in found)}")
        return
    for entry in (entry for entry in found if not _EVERY_CANTRIP.match(entry.text)):
        count, written = count_in(entry.text)
        name, metamagic = _split_metamagic(book, written)
        if not (key := doubts.settle("spell", name, names.match(name, among=castable), names)):
            continue
        named = class_names.match(re.sub(r"(?i)\d\w*|\b(spells?|level)\b", "", entry.heading)).key
        row = _caster_for(
            build, [row for row in casters if named in ("", row.key)], book.spells.get(key), preparing
        )
        if key == OWN:
            level = re.search(r"\d", entry.heading)
            earlier = [
                rule.key
                for rule in build.personal
                if rule.table == "spell" and rule.values["name"].casefold() == name.casefold()
            ]
            key = (
                earlier[0]
                if earlier
                else doubts.own_rule("spell", name, levels={row.key: int(level[0]) if level else 1}).key
            )
        picks = build.spells.setdefault(row.key, SpellPicks())
        if row.casting in _LEARNING and key not in picks.known:
            picks.known.append(key)
        if row.casting == "prepared" or (preparing and row.casting == "spellbook"):
            if len(picks.prepared) + (count or 1) > MOST_PREPARED:
                raise ValueError(f"A class can have {MOST_PREPARED} spells prepared.")
            picks.prepared += [Prepared(key, metamagic)] * (count or 1)
