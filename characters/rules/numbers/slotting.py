"""Fits a prepared list into slots. A character file says which spells are prepared, not where."""

from collections.abc import Mapping

Slot = tuple[int, bool]  # a spell level, and whether it is the domain or school slot


def fit(wishes: list[list[Slot]], room: Mapping[Slot, int]) -> list[Slot | None]:
    """Each wish lists the lowest slots that would hold one spell. As many as can be get a slot.

    Exact fits come first; only then does a spell take a higher slot. A spell that finds its slots
    full asks a holder to move, so the order of the list never leaves out one that could fit.
    """
    held: dict[Slot, list[int]] = {slot: [] for slot in room}
    placed: list[Slot | None] = [None] * len(wishes)

    def take(spell: int, slot: Slot) -> bool:
        held[slot].append(spell)
        placed[spell] = slot
        return True

    def place(spell: int, options: list[list[Slot]], asked: set[Slot]) -> bool:
        for slot in options[spell]:
            if slot in room and slot not in asked and len(held[slot]) < room[slot]:
                return take(spell, slot)
        for slot in options[spell]:
            if slot in room and slot not in asked:
                asked.add(slot)
                for holder in reversed(held[slot]):
                    if place(holder, options, asked):
                        held[slot].remove(holder)
                        return take(spell, slot)
        return False

    for spell, wish in enumerate(wishes):
        if wish and wish[0] in room and len(held[wish[0]]) < room[wish[0]]:  # as for most
            held[wish[0]].append(spell)
            placed[spell] = wish[0]
        else:
            place(spell, wishes, set())
    if None in placed:
        higher = [
            sorted((above, extra) for level, extra in wish for above in range(level, 10)) for wish in wishes
        ]
        for spell in range(len(wishes)):
            if placed[spell] is None:
                place(spell, higher, set())
    return placed
