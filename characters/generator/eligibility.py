"""The races and alignments that some classes leave open. Where none is left, ValueError says why."""

from collections.abc import Sequence

from characters.generator.plans import casting_levels
from characters.generator.request import shown
from characters.generator.steering import clean_alignment
from characters.rules.book.advancement import gains_ability_increase
from characters.rules.book.creature_races import racial_levels
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import CharacterClass, Feature, Race
from characters.rules.book.variants import HIGHEST_BOUGHT
from characters.rules.book.words import ABILITIES, ABILITY_NAMES, ALIGNMENTS
from characters.rules.levels.attainments import Attainments
from characters.rules.levels.prerequisites import describe_prerequisite, holds, why_unmet
from characters.rules.levels.spell_rules import can_cast, top_spell_level

_BORN_WITH = ("race", "creature-type")


def one_of(row: CharacterClass) -> str:
    """Such as "An assassin", to begin a message."""
    return f"{'An' if row.name[:1].lower() in 'aeiou' else 'A'} {row.name.lower()}"


def newcomer(book: Rulebook, race: Race, alignment: str = "") -> Attainments:
    """Someone with no level yet."""
    return Attainments(book, race.key, dict.fromkeys(ABILITIES, 10), alignment)


def open_races(book: Rulebook, races: list[Race], rows: Sequence[CharacterClass]) -> list[Race]:
    for row in rows:
        if needs := [need for need in row.prerequisites if need.kind in _BORN_WITH]:
            unmet = [why_unmet(needs, newcomer(book, race)) for race in races]
            if all(unmet):
                raise ValueError(f"{one_of(row)} {unmet[0]}.")
            races = [race for race, reason in zip(races, unmet, strict=True) if not reason]
    return races


def why_too_weak(book: Rulebook, race: Race, classes: Sequence[str]) -> str:
    """A creature can be too weak in an ability for its class's spells, even with the best of rolls."""
    born = len(racial_levels(book, race.key))
    raised = sum(gains_ability_increase(born + at) for at in range(1, len(classes) + 1))
    *_, levels = casting_levels(book, race, classes)
    for key, level in levels.items():
        row = book.classes[key]
        top = top_spell_level(row, level) if row.casting else None
        best = HIGHEST_BOUGHT + raised + (race.adjustment(row.casting_ability) if row.casting else 0)
        if top is not None and not can_cast(best, top):
            need = f"{ABILITY_NAMES[row.casting_ability]} {10 + top}"
            return f"{one_of(row)} {level} needs {need}, and {race.name.lower()} reaches only {best}."
    return ""


def _allowed(book: Rulebook, row: CharacterClass, race: Race, among: Sequence[str]) -> tuple[str, ...]:
    allowed = tuple(each for each in among if each in (row.alignments or ALIGNMENTS))
    for need in (need for need in row.prerequisites if need.kind == "alignment"):
        allowed = tuple(each for each in allowed if holds(need, newcomer(book, race, each)))
    return allowed


def open_alignments(
    book: Rulebook, typed: str, rows: Sequence[CharacterClass], race: Race, picks: Sequence[Feature]
) -> tuple[str, ...]:
    left = asked = clean_alignment(typed)
    word = ALIGNMENTS[left[0]] if len(left) == 1 else shown(typed)
    limits = [f"be {word.lower()}"] if len(left) < len(ALIGNMENTS) else []
    for row in rows:
        allowed = _allowed(book, row, race, left)
        if not allowed:
            reasons = limits if _allowed(book, row, race, asked) else limits[:1]
            raise ValueError(f"{one_of(row)} cannot {' and '.join(reasons) or 'have any alignment'}.")
        if allowed != left:
            limits.append(f"share an alignment with {one_of(row).lower()}")
        left = allowed
    for pick in picks:
        for need in (need for need in pick.prerequisites if need.kind == "alignment"):
            left = tuple(each for each in left if holds(need, newcomer(book, race, each)))
            if not left:
                wanted = describe_prerequisite(book, need)
                raise ValueError(f"The {pick.name} needs {wanted}, which the other inputs rule out.")
    return left
