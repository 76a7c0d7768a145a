"""Questions about containers within containers, each answered in one pass however deep they go.

Items are named by their index. A hand-written file can nest containers in a circle, or in one that is
not there; neither stops a pass.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from inventory.goods.gear import Gear
from inventory.goods.owned import Owned


def _outer_indexes(items: Sequence[Gear]) -> dict[int, int]:
    """For each item that is in a container, that container."""
    outers = [item.inside for item in items]
    if Owned in map(type, items):
        indexes = {id(item): index for index, item in enumerate(items)}
        outers = [
            indexes.get(id(each.container)) if isinstance(each, Owned) else each.inside for each in items
        ]
    return {at: outer for at, outer in enumerate(outers) if outer is not None and 0 <= outer < len(items)}


def within(items: Sequence[Gear], is_wanted: Callable[[Gear], bool]) -> set[int]:
    """What lies, at any depth, in a container that is wanted."""
    outers, contents = _outer_indexes(items), defaultdict(list)
    waiting = [outer for outer in set(outers.values()) if is_wanted(items[outer])]
    for index, outer in outers.items() if waiting else ():
        contents[outer].append(index)
    found: set[int] = set()
    while waiting:
        inside = contents.pop(waiting.pop(), [])
        found.update(inside)
        waiting += inside
    return found


def sums_inside(
    items: Sequence[Gear], amount: Callable[[Gear], float], hides: Callable[[Gear], bool] = lambda _: False
) -> dict[int, float]:
    """For each container, the amount of all that it holds. What one `hides` counts for it alone."""
    outers = _outer_indexes(items)
    uncounted = Counter(outers.values())
    sums: dict[int, float] = dict.fromkeys(uncounted, 0)
    ready = [index for index in outers if index not in uncounted]
    while ready:
        index = ready.pop()
        held = sums[index] if index in sums and not hides(items[index]) else 0
        outer = outers[index]
        sums[outer] += amount(items[index]) + held
        uncounted[outer] -= 1
        if not uncounted[outer] and outer in outers:
            ready.append(outer)
    return sums
