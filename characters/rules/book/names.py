"""Readable names for keys, even ones that the tables lack."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from characters.rules.book.rulebook import Rulebook
from inventory.goods.catalogue import Row

RowT = TypeVar("RowT", bound=Row)


def plain(key: str) -> str:
    return key.replace("-", " ")


def plural(name: str) -> str:
    """Of a natural weapon: claws, hooves, touches."""
    if name.endswith("f"):
        return f"{name[:-1]}ves"
    return name if name.endswith("s") else f"{name}es" if name.endswith(("ch", "sh")) else f"{name}s"


def name_in(table: Mapping[str, Row], key: str) -> str:
    return table[key].name if key in table else plain(key).capitalize()


def choice_name(book: Rulebook, key: str) -> str:
    """Of a feat's or feature's choice: a skill, a weapon, a creature or a school."""
    if key in book.skills:
        return book.skills[key].name
    row = book.catalogue.types.get(key) or book.creatures.get(key)
    return row.name.lower() if row else plain(key)


def feat_name(book: Rulebook, key: str, choice: str | None = None) -> str:
    name = name_in(book.feats, key)
    return f"{name} ({choice_name(book, choice)})" if choice else name


def class_line(classes: Iterable[tuple[str, str, int]]) -> str:
    """From each class's name, kind and level: "Fighter 4/Rogue 2", or "4 HD/Barbarian 2"."""
    classes = list(classes)
    # Hit Dice lead, since "Warrior 1/2 HD" would read as half of one.
    dice = sum(level for _, kind, level in classes if kind == "racial")
    levels = [f"{name} {level}" for name, kind, level in classes if kind != "racial"]
    return "/".join([f"{dice} HD"] * bool(dice) + levels)


def by_name(rows: Iterable[RowT]) -> list[RowT]:
    """Without the retired ones."""
    return sorted((row for row in rows if not row.retired), key=lambda row: row.name.casefold())
