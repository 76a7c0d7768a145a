"""Times work against a yardstick, so that figures from different machines can be compared."""

import math
import os
import platform
import random
import statistics
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from benchmarks.tables import Table

WARM_UP = 5
ROUNDS_A_YARDSTICK = 5


def _yardstick() -> None:
    rng = random.Random(1)
    sums: dict[str, int] = {}
    for i in range(20000):
        k = f"k{rng.randrange(500)}"
        sums[k] = sums.get(k, 0) + i
    sorted(sums.items(), key=lambda kv: kv[1])


def _ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def yardstick_ms() -> float:
    return statistics.median(_ms(_yardstick) for _ in range(25))


def p95(times: Sequence[float]) -> float:
    return sorted(times)[math.ceil(len(times) * 0.95) - 1]


@dataclass
class Timing:
    yardsticks_ms: list[float]
    times_ms: list[float] = field(default_factory=list)

    @property
    def median(self) -> float:
        return statistics.median(self.times_ms)

    @property
    def p95(self) -> float:
        return p95(self.times_ms)

    def in_yardsticks(self, ms: float) -> float:
        return ms / statistics.median(self.yardsticks_ms)


def time_in_turn(rounds: int, *works: Callable[[], object]) -> list[Timing]:
    """The works and the yardstick take turns, so that a busy moment slows all of them alike."""
    yardsticks: list[float] = []
    timings = [Timing(yardsticks) for _ in works]
    for work in works * WARM_UP:
        work()
    for done in range(rounds):
        if done % ROUNDS_A_YARDSTICK == 0:
            yardsticks.append(_ms(_yardstick))
        for timing, work in zip(timings, works, strict=True):
            timing.times_ms.append(_ms(work))
    return timings


def machine() -> str:
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.2f}, "
        f"Python {platform.python_version()}. A yardstick takes {yardstick_ms():.2f} ms."
    )


class Report:
    """Prints each figure against its target, and remembers the misses."""

    def __init__(self) -> None:
        self.missed: list[str] = []
        self.table = Table({"Work": 48, "Measured": 42, "Figure": 16, "At most": 7, "Target": 6})

    def line(self, work: str, figures: str, value: float, most: float, unit: str) -> None:
        if value > most:
            self.missed.append(work)
        verdict = "MISSED" if value > most else "met"
        self.table.row(work, figures, f"{value:.2f} {unit}", f"{most:g}", verdict)

    def speed(self, work: str, timing: Timing, ms: float, most: float) -> None:
        self.line(work, f"{ms:.1f} ms", timing.in_yardsticks(ms), most, "yardsticks")

    def growth(self, work: str, small: Timing, large: Timing, most: float) -> None:
        medians = (small.median, large.median)
        figures = " → ".join(f"{ms:.1f} ms ({small.in_yardsticks(ms):.2f} yd)" for ms in medians)
        self.line(work, figures, large.median / small.median, most, "times")

    def memory_growth(self, work: str, small_mb: float, large_mb: float, most: float) -> None:
        self.line(work, f"{small_mb:.1f} MB → {large_mb:.1f} MB", large_mb / small_mb, most, "times")
