"""Replacing a class's spell lists without losing what their order stands for."""

from collections import Counter
from collections.abc import Mapping, Sequence

from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData, Prepared, SpellPicks, keep_prepared
from characters.rules.levels.cantrips import free_cantrips

MOST_LISTS = 20


def set_known(data: CharacterData, class_key: str, keys: Sequence[str]) -> None:
    """The order says which level brought a spell, so a new one takes the place of one that goes."""
    if not keys and class_key not in data.build.spells:
        return
    picks = data.build.spells.setdefault(class_key, SpellPicks())
    wanted, had = set(keys), set(picks.known)
    new = iter([key for key in dict.fromkeys(keys) if key not in had])
    in_place = [key if key in wanted else next(new, "") for key in picks.known]
    picks.known = [*filter(None, in_place), *new]
    picks.copied = [key for key in picks.copied if key in wanted]


def follow_cantrips(book: Rulebook, data: CharacterData, before: Mapping[str, list[str]]) -> None:
    """After a new class or other schools, a spellbook gains and loses what `free_cantrips` has."""
    for key, free in free_cantrips(book, data.build).items():
        had = before.get(key, [])
        if free != had:
            picks = data.build.spells.setdefault(key, SpellPicks())
            gained = [spell for spell in free if spell not in had and spell not in picks.known]
            picks.known = gained + [spell for spell in picks.known if spell in free or spell not in had]


def set_prepared(
    data: CharacterData, class_key: str, entries: Sequence[Prepared], spare: Sequence[Prepared] = ()
) -> None:
    """What was cast stays cast for as long as it is on the list. What is new is ready.

    Slots go to the earliest on the list, so the `spare` entries, which had none, come last.
    """
    if not (entries or spare) and class_key not in data.build.spells:
        return
    picks = data.build.spells.setdefault(class_key, SpellPicks())
    if Counter([*entries, *spare]) == Counter(picks.prepared):
        return
    cast = set(data.play.prepared_cast.get(class_key, ()))
    unclaimed = sorted(range(len(picks.prepared)), key=lambda index: index not in cast)
    order = []
    for wanted in (entries, spare):
        indexes = []
        for entry in wanted:
            index = next((at for at in unclaimed if picks.prepared[at] == entry), len(picks.prepared))
            if index in unclaimed:
                unclaimed.remove(index)
            else:
                picks.prepared.append(entry)
            indexes.append(index)
        order += sorted(indexes)
    keep_prepared(data, class_key, order)


def keep_list(data: CharacterData, name: str, classes: Sequence[str]) -> None:
    """Saves what these classes have prepared, in place of any list of that name."""
    data.play.prepared_lists[name] = {
        key: [" ".join((each.spell, *each.metamagic)) for each in picks.prepared]
        for key, picks in data.build.spells.items()
        if key in classes
    }


def load_list(data: CharacterData, name: str, classes: Sequence[str]) -> None:
    for key, entries in data.play.prepared_lists.get(name, {}).items():
        if key in classes:
            set_prepared(
                data, key, [Prepared(spell, tuple(feats)) for spell, *feats in map(str.split, entries)]
            )
