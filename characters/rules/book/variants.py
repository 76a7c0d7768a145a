"""The optional rules that a table plays by."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from characters.rules.book.progressions import ATTACK_QUARTERS, base_attack, base_save
from characters.rules.book.tables import CharacterClass
from inventory.goods.phrases import counted

USUAL_POINTS, MOST_POINTS = 25, 96  # the most buys six 18s
OFFERED_POINTS = (15, 22, 25, 28, 32)
LOWEST_BOUGHT, HIGHEST_BOUGHT = 8, 18
MOST_EXTRA_FEATS = 10
HIT_POINTS = {"rolled": "Rolled", "half": "Half the die plus 1", "full": "The full die"}
XP_PENALTY = {"shown": "Shown", "applied": "Applied to awards", "off": "Off"}


@dataclass(frozen=True, slots=True)
class Variants:
    point_buy: int | None = None  # a total that every character keeps to; None lets scores be rolled too
    hit_points: str = "rolled"  # after the first level. The rolls stay in the build, for switching back
    fractional: bool = False  # base attack and saves
    xp_penalty: str = "shown"
    extra_feats: int = 0  # at the first level

    @property
    def points(self) -> int:
        """For whoever buys their scores."""
        return USUAL_POINTS if self.point_buy is None else self.point_buy

    def hit_die(self, rolled: int, sides: int) -> int:
        """What a level after the first gives."""
        return {"half": sides // 2 + 1, "full": sides}.get(self.hit_points, rolled)

    def in_words(self) -> list[str]:
        """Those that differ from the usual rules."""
        phrases = [
            self.point_buy is not None and f"{self.point_buy}-point buy",
            self.hit_points != "rolled" and f"hit points: {HIT_POINTS[self.hit_points].lower()}",
            self.fractional and "fractional attack and saves",
            self.xp_penalty != "shown" and f"multiclass penalty {XP_PENALTY[self.xp_penalty].lower()}",
            self.extra_feats and counted(self.extra_feats, "extra feat"),
        ]
        return [phrase for phrase in phrases if isinstance(phrase, str)]


USUAL = Variants()


def point_cost(score: int) -> int:
    """1 a step up to 14, 2 up to 16, and 3 beyond. A score under 8 gives nothing back."""
    return sum(max(0, score - start) for start in (LOWEST_BOUGHT, 14, 16))


def points_spent(scores: Mapping[str, int]) -> int:
    return sum(map(point_cost, scores.values()))


def fractional_total(class_levels: Iterable[tuple[CharacterClass, int]], column: str) -> int:
    """Of base attack or a base save. A class takes the regular rate that ends nearest to its own table."""
    total, any_good = Fraction(), False
    for row, levels in class_levels:
        last = row.levels[-1]
        ends_at = getattr(last, column)
        if column == "base_attack":
            misses = {name: abs(base_attack(name, last.level) - ends_at) for name in ATTACK_QUARTERS}
            total += Fraction(levels * ATTACK_QUARTERS[min(misses, key=misses.__getitem__)], 4)
        else:
            good = 2 * ends_at >= base_save("good", last.level) + base_save("poor", last.level)
            total += Fraction(levels, 2 if good else 3)
            any_good |= good
    return int(total) + 2 * any_good
