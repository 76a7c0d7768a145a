"""The short notations in a template's list columns. Each reader raises ValueError with a message to show."""

from collections.abc import Iterable
from typing import NamedTuple

from characters.rules.book import creature_notation as notation
from characters.rules.book.templates import TemplatePick
from characters.rules.book.words import ABILITIES, ALIGNMENTS, CREATURE_SIZES
from inventory.goods.dice import parse_dice
from inventory.goods.lookup import folded, shown


class NamedAnimal(NamedTuple):
    name: str
    animal: str
    alignment: str = ""


def scores(entries: Iterable[str]) -> dict[str, int]:
    """Such as "str:4" and "dex:-2"."""
    found = notation.numbered(entries)
    if unknown := found.keys() - set(ABILITIES):
        raise ValueError(f"{shown(min(unknown))} is not one of {', '.join(ABILITIES)}.")
    return {ability: int(number) for ability, number in found.items()}


def _by_size(entries: Iterable[str], example: str) -> dict[str, str]:
    """A value without a size is the smallest size's."""
    found = {}
    for size, _, value in (entry.lower().rpartition(":") for entry in entries):
        if (size := size.strip() or CREATURE_SIZES[0]) not in CREATURE_SIZES:
            raise ValueError(f"{shown(size)} is not a size. Write it like {example}.")
        found[size] = value.strip()
    return found


def armor_at(entries: Iterable[str], size: str = "medium") -> int:
    """From "4", or from "small:1, medium:2", where each holds from that size up."""
    found = _by_size(entries, "large:3")
    if not all(value.removeprefix("+").isdecimal() and len(value) < 4 for value in found.values()):
        raise ValueError("Give one number, or a number from each size up: small:1, medium:2.")
    reached = CREATURE_SIZES[: CREATURE_SIZES.index(size) + 1]
    return next((int(found[each]) for each in reversed(reached) if each in found), 0)


def dice_by_size(entries: Iterable[str]) -> dict[str, str]:
    """Such as "huge:2d4". "none" is no attack at that size."""
    found = _by_size(entries, "huge:2d4")
    for dice in set(found.values()) - {"none"}:
        parse_dice(dice)
    return found


def challenge_at(entries: Iterable[str], hit_dice: float = 1) -> float:
    """From "2", or from "4:1, 8:2", where each holds from so many Hit Dice up."""
    steps = {}
    for least, _, value in (entry.rpartition(":") for entry in entries):
        if least and not (least.strip().isdecimal() and len(least) < 5):
            raise ValueError(f"{shown(least)} is not a number of Hit Dice. Write it like 4:1, 8:2.")
        steps[int(least or 0)] = notation.rating(value.strip().removeprefix("+"))
    return next((steps[least] for least in sorted(steps, reverse=True) if least <= hit_dice), 0)


def named_animals(entries: Iterable[str]) -> list[NamedAnimal]:
    """Such as "werewolf:wolf:ce"."""
    found = []
    for entry in entries:
        name, *keys = entry.split(":")
        keys = [folded(key) for key in keys]
        if len(keys) not in (1, 2) or not set(keys[1:]) <= ALIGNMENTS.keys():
            raise ValueError(f"{shown(entry)} should be a name, a creature's key and any alignment: a:b:ce.")
        found.append(NamedAnimal(name.strip().lower(), *keys))
    return found


def written_pick(pick: TemplatePick) -> str:
    """As a command or a creature's row takes it."""
    return ":".join(filter(None, [pick.template, pick.animal or "+".join(pick.abilities)]))
