"""Foes in groups of one kind, as an encounter lists and prints them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from characters.fights.summaries import kind_of
from characters.formats.stat_block import StatBlock, stat_block
from characters.formats.wording import one_line
from characters.rules.book.encounters import in_words
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet

CARRIED = "Possessions"  # a stat block's row


@dataclass(frozen=True, slots=True)
class Group:
    foes: Sequence[CharacterData]
    sheet: Sheet  # of the first

    @property
    def kind(self) -> str:
        return kind_of(self.sheet)

    @property
    def likeness(self) -> str:
        return _likeness(self.sheet)

    @property
    def name(self) -> str:
        """Their own, if they share one."""
        names = {foe.build.name for foe in self.foes}
        return one_line(names.pop() if len(names) == 1 else self.kind)[:200]

    @property
    def rating(self) -> str:
        return in_words(self.sheet.challenge_rating)

    def __str__(self) -> str:
        return f"{self.name} ×{len(self.foes)}" if len(self.foes) > 1 else self.name


def _likeness(sheet: Sheet) -> str:
    return " ".join([kind_of(sheet), "CR", in_words(sheet.challenge_rating), *sorted(sheet.play.active)])


def in_groups(book: Rulebook, foes: Iterable[CharacterData]) -> list[Group]:
    """Those of one kind, rating and form go together, in the order in which each kind first comes."""
    found: dict[str, list[tuple[CharacterData, Sheet]]] = {}
    for foe in foes:
        sheet = compute_sheet(book, foe)
        found.setdefault(_likeness(sheet), []).append((foe, sheet))
    return [Group([foe for foe, _ in pairs], pairs[0][1]) for pairs in found.values()]


def ratings_of(groups: Iterable[Group]) -> list[float]:
    return [group.sheet.challenge_rating for group in groups for _ in group.foes]


def stat_blocks(book: Rulebook, foes: Iterable[CharacterData]) -> list[StatBlock]:
    """One serves all those that differ only in what they carry."""
    alike: dict[object, list[StatBlock]] = {}
    for foe in foes:
        block = stat_block(book, foe, compute_sheet(book, foe))
        alike.setdefault((block.name, *(row for row in block.rows if row[0] != CARRIED)), []).append(block)
    return [_merged(blocks) for blocks in alike.values()]


def _merged(blocks: list[StatBlock]) -> StatBlock:
    first, carried = blocks[0], [dict(block.rows)[CARRIED] for block in blocks]
    rows = list(first.rows)
    if len(set(carried)) > 1:
        at = rows.index((CARRIED, carried[0]))
        rows[at : at + 1] = [(f"{CARRIED} {number}", each) for number, each in enumerate(carried, 1)]
    return replace(first, name=first.name + f" ×{len(blocks)}" * (len(blocks) > 1), rows=tuple(rows))
