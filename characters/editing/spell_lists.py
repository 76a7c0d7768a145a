"""Replacing a class's spell lists without losing what their order stands for."""

from collections import Counter
from collections.abc import Sequence

from characters.rules.build import CharacterData, Prepared, SpellPicks, keep_prepared


def set_known(data: CharacterData, class_key: str, keys: Sequence[str]) -> None:
    """The order says which level brought a spell, so a new one takes the place of one that goes."""
    if not keys and class_key not in data.build.spells:
        return
    picks = data.build.spells.setdefault(class_key, SpellPicks())
    wanted, had = set(keys), set(picks.known)
    new = iter([key for key in dict.fromkeys(keys) if key not in had])
    in_place = [key if key in wanted else next(new, "") for key in picks.known]
    picks.known = [*filter(None, in_place), *new]


def set_prepared(data: CharacterData, class_key: str, entries: Sequence[Prepared]) -> None:
    """What was cast stays cast for as long as it is on the list. What is new is ready."""
    if not entries and class_key not in data.build.spells:
        return
    picks = data.build.spells.setdefault(class_key, SpellPicks())
    cast = set(data.play.prepared_cast.get(class_key, ()))
    wanted = Counter(entries)
    staying = []
    for index in sorted(range(len(picks.prepared)), key=lambda index: index not in cast):
        if wanted[picks.prepared[index]]:
            wanted[picks.prepared[index]] -= 1
            staying.append(index)
    keep_prepared(data, class_key, sorted(staying))
    picks.prepared += wanted.elements()
