"""Seeded streams, and weighted draws."""

from collections.abc import Iterator, Mapping, Sequence
from math import log
from random import Random
from typing import TypeVar

T = TypeVar("T")
NEXT_TO_NOTHING = 1e-30


def stream(seed: int, purpose: str) -> Random:
    """Seeding by text goes through SHA-512, so it is the same in every process."""
    return Random(f"{seed}/{purpose}")


def in_turn(options: Sequence[T], rng: Random) -> Iterator[T]:
    """All of them in a random order, for a caller that stops at the first that will do."""
    left = list(options)
    while left:
        yield left.pop(rng.randrange(len(left)))


def dealt(options: Sequence[T], rng: Random) -> Iterator[T]:
    """Without end, as from a deck, so that six fighters and clerics are never all fighters."""
    while True:
        yield from rng.sample(options, len(options))


def draw(weights: Mapping[T, float], rng: Random, power: int = 1) -> T:
    """A higher power favors the favorites. A weight of 0 or less is drawn only if all are."""
    sharpened = [weight**power if weight > 0 else 0 for weight in weights.values()]
    return rng.choices(list(weights), sharpened if any(sharpened) else None)[0]


def drawn_order(weights: Mapping[T, float], rng: Random, power: int) -> list[T]:
    """As if by one `draw` after another, so a caller can stop at the first that will do."""
    random = rng.random
    luck = {
        key: (weight**power or NEXT_TO_NOTHING) / -log(random() or 0.5) for key, weight in weights.items()
    }
    return sorted(luck, key=luck.__getitem__, reverse=True)


def shuffled(weights: Mapping[T, float], rng: Random, spread: float) -> list[T]:
    """Heaviest first, after each weight is moved up or down by at most `spread` of itself."""
    least, width, random = 1 - spread, 2 * spread, rng.random
    moved = {key: weight * (least + width * random()) for key, weight in weights.items()}
    return sorted(moved, key=moved.__getitem__, reverse=True)
