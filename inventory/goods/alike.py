"""Remembers what the rules say of an item, for every item like it. Most packs hold much the same things."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Any, TypeVar

from inventory.goods.gear import Gear
from inventory.goods.owned import FIELDS

T = TypeVar("T")

MOST_KEPT = 2048  # answers to each question
_likeness = attrgetter(*(name for name in FIELDS if name not in ("id", "inside", "notes", "generated")))


def remembered(
    derived: dict[Any, Any], ask: Callable[..., T], rules: object, gear: Gear, *more: Hashable
) -> T:
    """`ask(rules, gear, *more)`, which must not read the item's id, notes or container.

    `derived` is where `rules` keeps what is worked out from it, so a rule edit drops the answers.
    """
    kept: dict[Hashable, T] = derived.setdefault(ask, {})
    key = (_likeness(gear), more)
    answer = kept.get(key)
    if answer is None:
        if len(kept) >= MOST_KEPT:
            kept.clear()  # unlike dropping the oldest, this needs no lock between threads
        answer = kept[key] = ask(rules, gear, *more)
    return answer
