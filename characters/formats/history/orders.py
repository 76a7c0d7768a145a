"""The histories that a sheet's totals leave open: the order of its classes, and where its increases went."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress, islice, permutations, product
from random import Random

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.variants import HIGHEST_BOUGHT

MOST_ORDERS = 120
MOST_PERMUTATIONS = 24
FREE_INCREASES = 5  # all that twenty levels give

Order = tuple[str, ...]  # a class for each level


def _candidates(book: Rulebook, written: Order) -> Iterator[Order]:
    yield written
    counts = Counter(written)
    if len(counts) < 2:
        return
    keys = sorted(counts, key=lambda key: book.classes[key].kind == "prestige")
    turns = list(islice(permutations(keys), MOST_PERMUTATIONS))
    yield from (tuple(key for key in turn for _ in range(counts[key])) for turn in turns)
    # A class that was left and taken up again.
    for late in range(1, max(counts.values())):
        for turn in turns:
            for back in (key for key in turn[:-1] if counts[key] > late):
                early = (key for key in turn for _ in range(counts[key] - late * (key == back)))
                yield (*early, *[back] * late)
    rng = Random(0)
    for _ in range(MOST_ORDERS):
        yield tuple(
            sorted(written, key=lambda key: rng.random() + (book.classes[key].kind == "prestige") / 2)
        )


def orders(book: Rulebook, written: Order) -> Iterator[Order]:
    """The likeliest first."""
    seen: set[Order] = set()
    for order in _candidates(book, written):
        if order not in seen and (not seen or book.classes[order[0]].kind != "prestige"):
            seen.add(order)
            yield order
        if len(seen) >= MOST_ORDERS:
            return


def intelligence_patterns(levels: Sequence[int]) -> list[frozenset[int]]:
    """Which of these levels raised Intelligence. It matters apart from the others, for the skill points.

    Each level doubles the ways, so of a monster's earlier increases it only tries how many did.
    """
    early, late = levels[:-FREE_INCREASES], levels[-FREE_INCREASES:]
    return [
        frozenset((*early[first:], *compress(late, pattern)))
        for first in range(len(early), -1, -1)
        for pattern in product((False, True), repeat=len(late))
    ]


def other_increases(
    levels: Sequence[int], scores: Mapping[str, int], floors: Mapping[str, int]
) -> dict[int, str]:
    """By level. `scores` still hold them. Each goes to the highest score that nothing earlier rests on."""
    left, chosen = dict(scores), {}
    for at in levels:
        chosen[at] = ability = max(
            left, key=lambda key: (left[key] > HIGHEST_BOUGHT, left[key] > floors.get(key, 0), left[key])
        )
        left[ability] -= 1
    return chosen
