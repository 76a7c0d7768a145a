"""How hard a group of foes is for a party, and the XP that beating them earns."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import floor, log2

USUAL_PARTY = 4
LOWEST_XP_LEVEL = 3  # levels 1 to 3 earn alike
WIDEST_GAP = 7  # between a level and a challenge rating that still earns XP
XP_A_LEVEL = 300
DIFFICULTIES = ("easy", "challenging", "very difficult", "overpowering")


def _half_up(value: float | Fraction) -> int:
    return floor(value + Fraction(1, 2))


def _exact(rating: float) -> Fraction:
    """A third comes as 0.333…, and three of them have to make 1."""
    return Fraction(rating).limit_denominator(120)


def encounter_level(ratings: Iterable[float]) -> float:
    """A whole number, or a fraction below 1."""
    power = sum(_exact(rating) if rating < 2 else Fraction(2 ** (rating / 2)) for rating in ratings)
    if power >= 2:
        return _half_up(2 * log2(power))
    return _half_up(power) if power >= 1 else float(power)


def party_level(levels: Iterable[int]) -> int:
    """From each member's effective level."""
    power = sum(2 ** (level / 2) for level in levels)
    return max(1, _half_up(2 * log2(power / USUAL_PARTY))) if power else 1


def difficulty(encounter: float, party: int) -> str:
    """One of DIFFICULTIES, from the two levels."""
    return DIFFICULTIES[(encounter >= party) + (encounter > party) + (encounter > party + 4)]


def in_words(rating: float) -> str:
    """Such as "3" or "1/2"."""
    return str(_exact(rating))


def award(level: int, rating: float) -> int | None:
    """For one foe, before it is shared. None where the foe is too weak or too strong to earn any."""
    if rating < 1:
        whole = award(level, 1)
        return whole and _half_up(whole * _exact(rating))
    level = max(level, LOWEST_XP_LEVEL)
    gap = int(rating) - level
    if abs(gap) > WIDEST_GAP:
        return None
    if int(rating) == 1 and level <= 6:
        return XP_A_LEVEL
    odd = Fraction(4, 3) if gap < 0 or level == 4 else Fraction(3, 2)
    return _half_up(XP_A_LEVEL * level * Fraction(2) ** (gap // 2) * (odd if gap % 2 else 1))


def xp_shares(levels: Sequence[int], ratings: Sequence[float]) -> list[int]:
    """One for each of the party, from its effective level."""
    return [sum(award(level, rating) or 0 for rating in ratings) // len(levels) for level in levels]
