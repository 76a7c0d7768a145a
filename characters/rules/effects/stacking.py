"""The one place that decides which bonuses add up."""

from characters.rules.book.vocabulary import STACKING_TYPES
from characters.rules.sheet import Part, Stat


def stack(parts: list[Part], notes: list[str] | None = None) -> Stat:
    """Of a type that does not stack, the best bonus and worst penalty count. The rest stay, switched off."""
    total = 0
    leaders: dict[tuple[str, bool], Part] = {}
    outranked = []
    for part in parts:
        if not part.applies:
            continue
        total += part.value
        if part.type in STACKING_TYPES:
            continue
        rank = (part.type, part.value < 0)
        leader = leaders.setdefault(rank, part)
        if leader is not part:
            if abs(part.value) > abs(leader.value):
                leaders[rank], part = part, leader
            outranked.append(part)
    for part in outranked:
        total -= part.value
        leader = leaders[part.type, part.value < 0]
        part.applies, part.reason = False, f"does not stack with {leader.source}"
        if part.origin == "item" and part.source == leader.source:
            # A sword that is better in the right hands has one bonus, not two that compete.
            parts = [each for each in parts if each is not part]
    return Stat(total, parts, notes or [])


def switched_off(part: Part, reason: str) -> Part:
    return Part(part.source, part.origin, part.type, part.value, False, reason, part.slot)
