"""Some foes against some levels: how hard that is, and what it earns."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from characters.generator.request import shown, whole_number
from characters.rules.book import encounters

MOST_LEVELS = 30
HIGHEST_LEVEL = 99
NO_AWARD = "A foe whose rating is more than 7 from a character’s level earns that character no XP."


def read_levels(text: str) -> list[int]:
    """Of "7,7,7,7" or "7 7 6". Raises ValueError, with a message to show."""
    typed = re.findall(r"[^\s,;]+", text)
    if len(typed) > MOST_LEVELS:
        raise ValueError(f"A party has at most {MOST_LEVELS} levels.")
    try:
        return [whole_number(each, "Each level", 1, HIGHEST_LEVEL) for each in typed]
    except ValueError as refusal:
        raise ValueError(f"“{shown(text)}” will not do. {refusal} Type them such as 7,7,6,5.") from None


@dataclass(frozen=True, slots=True)
class Odds:
    ratings: Sequence[float]
    levels: Sequence[int]  # effective ones
    names: Sequence[str] = ()  # of those who have the levels, if they are known

    @property
    def level(self) -> float:
        return encounters.encounter_level(self.ratings)

    @property
    def level_in_words(self) -> str:
        return encounters.in_words(self.level)

    @property
    def party_level(self) -> int:
        return encounters.party_level(self.levels)

    @property
    def difficulty(self) -> str:
        return encounters.difficulty(self.level, self.party_level)

    @property
    def xp(self) -> list[int]:
        return encounters.xp_shares(self.levels, self.ratings)

    @property
    def shares(self) -> list[tuple[str, int, int]]:
        """Each one's name, level and XP."""
        return list(zip(self.names or [""] * len(self.levels), self.levels, self.xp, strict=True))

    @property
    def warning(self) -> str:
        pairs = ((level, rating) for level in {*self.levels} for rating in {*self.ratings})
        return NO_AWARD if any(encounters.award(*pair) is None for pair in pairs) else ""
