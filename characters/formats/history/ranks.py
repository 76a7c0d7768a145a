"""Spreads total ranks over levels, so that each level spends exactly its points.

A point buys a rank or half of one, by level, so this is no plain flow problem. Points are first moved
between levels where they cost the same. Where that is not enough, a seeded search trades one class point for
two cross-class points, or back. All ranks here are in halves.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from operator import mul
from random import Random

CLASS, CROSS_CLASS, BARRED = 2, 1, 0  # the halves that a point buys
PATIENCE = 40  # trades without getting nearer
TRADES_SAMPLED = 50

Move = dict[int, int]  # points more or less, by the level's index


@dataclass(slots=True)
class Purchase:
    """One skill. Each list has an entry for each level."""

    key: str
    total: int
    worth: list[int]
    most: list[int]  # that may be held after the level
    least: list[int]  # that must be, for a feat or a class
    spent: list[int] = field(default_factory=list)

    def held(self) -> list[int]:
        return list(accumulate(map(mul, self.spent, self.worth)))

    def apply(self, move: Move, sign: int = 1) -> None:
        for at, points in move.items():
            self.spent[at] += sign * points

    def is_sound(self) -> bool:
        bounds = zip(self.least, self.held(), self.most, strict=True)
        return min(self.spent) >= 0 and all(least <= held <= most for least, held, most in bounds)

    def buy(self, free: list[int]) -> None:
        """As cheaply as it can be, from the levels with most points free. What no level allows goes last."""
        last = len(self.worth) - 1
        self.spent, held = [0] * len(self.worth), [0] * len(self.worth)
        deadlines = [(at, least) for at, least in enumerate(self.least) if least]
        for due, wanted in (*deadlines, (last, self.total)):
            while held[due] < wanted:
                rooms = (min(most, self.total) - has for most, has in zip(self.most, held, strict=True))
                room = list(accumulate(reversed(list(rooms)), min))[::-1]
                levels = [at for at in range(due + 1) if BARRED < self.worth[at] <= room[at]]
                if not levels:
                    break
                at = max(levels, key=lambda at: (self.worth[at], free[at]))
                self.spent[at] += 1
                free[at] -= 1
                held = self.held()
        self.worth[last] = self.worth[last] or CROSS_CLASS
        forced = (self.total - held[last]) // self.worth[last]
        self.spent[last] += forced
        free[last] -= forced
        # From here on it is never made worse than it is.
        self.most = list(map(max, self.most, self.held()))
        self.least = list(map(min, self.least, self.held()))

    def shifts(self, source: int) -> Iterator[int]:
        """The levels that one point could go to from this one, at the same price."""
        held, worth = self.held(), self.worth[source]
        for at in range(source - 1, -1, -1):
            if held[at] + worth > self.most[at]:
                break
            if self.worth[at] == worth:
                yield at
        for at in range(source + 1, len(held)):
            if held[at - 1] - worth < self.least[at - 1]:
                break
            if self.worth[at] == worth:
                yield at


class Ledger:
    def __init__(self, purchases: Sequence[Purchase], points: Sequence[int]) -> None:
        self.purchases, self.points = purchases, list(points)
        free = list(points)
        for each in sorted(purchases, key=lambda each: -each.total):
            each.buy(free)

    def cost_range(self) -> tuple[int, int]:
        """Before `settle`: the least that the ranks can cost, and a bound on the most."""
        least = sum(sum(each.spent) for each in self.purchases)
        crossing = (each for each in self.purchases if CROSS_CLASS in each.worth)
        return least, least + sum(
            min(each.total, max(each.most)) - sum(each.spent) for each in crossing if CLASS in each.worth
        )

    def excess(self) -> list[int]:
        by_level = zip(self.points, *(each.spent for each in self.purchases), strict=True)
        return [sum(spent) - points for points, *spent in by_level]

    def _balance(self) -> set[int]:
        """Passes points on from overspent levels, by the shortest chains. Returns the levels left stuck."""
        while True:
            excess = self.excess()
            reached: dict[int, tuple[int, Purchase] | None] = {
                at: None for at, over in enumerate(excess) if over > 0
            }
            queue, end = list(reached), None
            for source in queue:
                others = [at for at in range(len(excess)) if at not in reached]
                for each in self.purchases:
                    leads_on = each.spent[source] and each.worth[source] in map(
                        each.worth.__getitem__, others
                    )
                    for at in each.shifts(source) if leads_on else ():
                        if at not in reached:
                            reached[at] = source, each
                            queue.append(at)
                if (end := next((at for at in queue if excess[at] < 0), None)) is not None:
                    break
            moves = []
            while end is not None and (link := reached[end]):
                moves.append((link[1], {link[0]: -1, end: 1}))
                end = link[0]
            for each, move in moves:
                each.apply(move)
            if not moves or not all(each.is_sound() for each, _ in moves):
                for each, move in moves:
                    each.apply(move, -1)
                return set(reached)

    def _trades(self, rng: Random) -> Iterator[tuple[Purchase, Move]]:
        mixed = [each for each in self.purchases if {CLASS, CROSS_CLASS} <= set(each.worth)]
        for each in rng.choices(mixed, k=TRADES_SAMPLED) if mixed else ():
            sign = rng.choice((1, -1))  # toward cross-class points, or away from them
            own, cross = (
                [at for at, worth in enumerate(each.worth) if worth == kind and (gains or each.spent[at])]
                for kind, gains in ((CLASS, sign < 0), (CROSS_CLASS, sign > 0))
            )
            if own and cross:
                move = {rng.choice(own): -sign}
                for at in rng.choices(cross, k=2):
                    move[at] = move.get(at, 0) + sign
                each.apply(move)
                sound = each.is_sound()
                each.apply(move, -1)
                if sound:
                    yield each, move

    def _gap(self) -> int:
        return sum(map(abs, self.excess()))

    def settle(self, *, trading: bool = True) -> int:
        """Returns how many points are over or left, which is 0 if it found a way."""
        rng, stuck = Random(0), self._balance()
        least, best, waited = self._gap(), [list(each.spent) for each in self.purchases], 0
        while trading and least and waited < PATIENCE and (trades := list(self._trades(rng))):
            # A point taken from a stuck level helps, and so does one put elsewhere while some are free.
            elsewhere = -1 if min(self.excess()) < 0 else 1
            harms = [
                sum(points * (1 if at in stuck else elsewhere) for at, points in move.items())
                + 2.5 * rng.random()
                for _, move in trades
            ]
            each, move = trades[harms.index(min(harms))]
            each.apply(move)
            stuck, waited = self._balance(), waited + 1
            if self._gap() < least:
                least, best, waited = self._gap(), [list(each.spent) for each in self.purchases], 0
        for each, spent in zip(self.purchases, best, strict=True):
            each.spent = spent
        self._gather()
        return least

    def _gather(self) -> None:
        """Moves what is over or left to the last levels, so that it makes few problems."""
        over = sum(self.excess())
        for at in reversed(range(len(self.points))):
            share = max(over, -self.points[at])
            self.points[at] += share
            over -= share
        self._balance()
