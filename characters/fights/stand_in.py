"""What effects do to a bare line: as much as they do to a plain character, who stands in for it."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial

from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.words import ABILITIES, GENDERS, MAX_LEVEL
from characters.rules.build import Build, CharacterData, Level, PlayState
from characters.rules.compute import compute_sheet
from characters.rules.playing import fleeting
from characters.rules.sheet import Sheet

PLAIN_SCORE = 10
MOST_KEPT = 64

Switches = tuple[tuple[str, int], ...]


def _levels(book: Rulebook, switches: Switches, level: int) -> list[Level]:
    """Of the plainest class, unless a switch needs a class's feature, as a rage does."""
    needs = (need for key, _ in switches for need in book.conditions[key].prerequisites)
    features = {need.subject for need in needs if need.kind == "feature"}
    rows = [row for row in book.classes.values() if row.kind in ("base", "npc")]
    rows.sort(key=lambda row: (len(row.features), row.hit_die, row.key))
    for row in rows:
        if gained := [each.level for each in row.features if each.feature in features]:
            return [Level(row.key, 1) for _ in range(max(min(gained), min(level, MAX_LEVEL)))]
    return [Level(rows[0].key, 1)]


def _sheets(book: Rulebook, switches: Switches, level: int, agility: int) -> tuple[Sheet, Sheet]:
    race = min(
        book.races.values(),
        key=lambda row: (row.size != "medium", len(row.traits) + len(row.effects), row.key),
    )
    scores = dict.fromkeys(ABILITIES, PLAIN_SCORE) | {"dex": PLAIN_SCORE + 2 * agility}
    levels = _levels(book, switches, level)
    build = Build(name="", gender=GENDERS[0], race=race.key, base_scores=scores, levels=levels)
    affected = CharacterData(build, play=PlayState(active=dict(switches)))
    return compute_sheet(book, CharacterData(build)), compute_sheet(book, affected)


@per_rulebook
def _kept_sheets(book: Rulebook) -> Callable[[Switches, int, int], tuple[Sheet, Sheet]]:
    return lru_cache(MOST_KEPT)(partial(_sheets, book))


def without_and_with(
    book: Rulebook, effects: Mapping[str, int], level: int, agility: int
) -> tuple[Sheet, Sheet] | None:
    """`effects` have their amounts, and `agility` is the Dexterity modifier. None if none is a switch."""
    once = fleeting.flagged(book, "one-attack")  # nothing here would use it up
    switches = sorted(each for each in effects.items() if each[0] in book.conditions and each[0] not in once)
    return _kept_sheets(book)(tuple(switches), level, agility) if switches else None
