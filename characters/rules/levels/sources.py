"""A source is anything that a character has and that carries effects."""

from collections.abc import Collection

from msgspec import Struct

from characters.rules.book.tables import Effect
from characters.rules.structs import as_dataclass


@as_dataclass
class Source(Struct, eq=False, gc=False):
    name: str
    origin: str
    effects: tuple[Effect, ...]
    key: str = ""
    class_key: str = ""  # the class that granted it
    choices: tuple[str, ...] = ()  # what {choice} stands for
    amount: int = 0  # entered with a switch
    picks: int = 1
    again: bool = False  # from a second class, so only the rows that count class levels apply
    blocked: str = ""  # why none of its effects count
    slot: str = ""  # where an item is worn


def steps(effect: Effect, count: int) -> int:
    if count < effect.start:
        return 0
    return 1 + (count - effect.start) // effect.every if effect.every else 1


def scaled(effect: Effect, taken: int, modifier: int) -> int:
    """An effect's value before its maximum, from the steps taken and its ability's modifier."""
    if not effect.ability:
        return effect.amount * taken
    bonus = max(modifier, 0) if effect.positive_only else modifier
    return effect.amount * (min(bonus, taken) if effect.capped else bonus * taken)


def limited(effect: Effect, value: int) -> int:
    return value if effect.maximum is None else max(-effect.maximum, min(value, effect.maximum))


def tagged_class(effect: Effect) -> str:
    return next((tag.removeprefix("class:") for tag in effect.when if tag.startswith("class:")), "")


def counted_class(effect: Effect, source: Source) -> str:
    """The class whose levels an effect's steps count."""
    return source.class_key if effect.per == "class-level" and source.class_key else tagged_class(effect)


def comes_without_its_class(effect: Effect, source: Source) -> bool:
    """A class's grant, such as evasion, that a creature or ring gives. The class's limits stay behind."""
    is_once = effect.per == "class-level" and effect.operation == "grant" and not effect.every
    return is_once and not (source.class_key or tagged_class(effect))


def targets(effect: Effect, source: Source) -> list[str]:
    if "{choice}" not in effect.target:
        return [effect.target]
    return [effect.target.replace("{choice}", choice) for choice in source.choices]


def failing_tag(effect: Effect, tags: Collection[str]) -> str:
    """The first of the effect's tags that does not hold, or "" if all do."""
    for tag in effect.when:
        if (tag[1:] in tags) if tag.startswith("!") else (tag not in tags):
            return tag
    return ""
