"""The classes that the level-up page offers, each with what it gives and what stands in the way."""

from dataclasses import dataclass

from characters.generator.way_in import next_class
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import CharacterClass
from characters.rules.book.words import CLASS_KINDS
from characters.rules.build import Build
from characters.rules.levels.advancing import magics_advanced
from characters.rules.levels.prerequisites import describe_prerequisite
from characters.rules.levels.replay import standing_after
from characters.rules.levels.standing import Standing

# A prestige class that has come within reach is news, and an NPC class is seldom wanted.
_ORDER = ("prestige", "base", "npc", "racial")


@dataclass(frozen=True, slots=True)
class ClassCard:
    row: CharacterClass
    level: int
    kind: str  # empty for a base class
    why_not: str  # apart from what is missing
    missing: list[str]
    gains: list[str]
    stories: list[str]  # to tick before the first level
    xp_penalty: int
    closes: str  # the name of a class that cannot be taken up again after this
    current: bool  # what one click would take, unless another was chosen

    @property
    def is_open(self) -> bool:
        return not (self.why_not or self.missing)


def stories(row: CharacterClass) -> list[str]:
    return [need.subject.rstrip(".") for need in row.prerequisites if need.kind == "story"]


def _card(has: Standing, row: CharacterClass, suggested: str) -> ClassCard:
    book, level = has.book, has.class_levels.get(row.key, 0) + 1
    left = book.classes[has.current or row.key]
    gains = [book.features[each.feature].name for each in row.features if each.level == level]
    step = "caster level" if row.advances_caster_level_only else "level of spellcasting"
    gains += [f"+1 {magic} {step}" if magic else f"+1 {step}" for magic in magics_advanced(row, level)]
    return ClassCard(
        row=row,
        level=level,
        kind="" if row.kind == "base" else CLASS_KINDS[row.kind],
        why_not=has.why_barred_from(row),
        missing=[describe_prerequisite(book, need) for need in has.missing_for(row)],
        gains=gains if level <= row.last_level else [],
        stories=stories(row) if level == 1 else [],
        xp_penalty=has.xp_penalty(row.key),
        closes=left.name if left.single_path and left is not row else "",
        current=row.key == suggested,
    )


def class_cards(book: Rulebook, build: Build, chosen: str = "") -> list[ClassCard]:
    """The character's own classes first."""
    has = standing_after(book, build)
    offered = (
        row
        for row in book.classes.values()
        if row.key in has.class_levels or not (row.retired or row.kind == "racial")
        if not has.why_no_more_dice(row.key)
    )
    suggested = chosen if chosen in book.classes or not build.levels else next_class(book, build)
    cards = [_card(has, row, suggested) for row in offered]
    return sorted(cards, key=lambda card: (-card.level, _ORDER.index(card.row.kind), card.row.name))
