"""An inventory holds each name once, whatever its letter case."""

import re
import unicodedata
from collections.abc import Container

LONGEST_NAME = 100  # what a character file can hold
NUMBERED = re.compile(r"(.*\S) ([1-9][0-9]{0,3})", re.DOTALL)


def fold(name: str) -> str:
    """What names are compared and searched by. Databases fold only ASCII, so this is done here."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def stem(name: str) -> str:
    """The name without the number that `free_name` adds."""
    match = NUMBERED.fullmatch(name)
    return match[1] if match else name


def free_name(name: str, taken: Container[str]) -> str:
    """The name itself if it is free, else "Dagger 2", "Dagger 3" and so on. `taken` holds folded names."""
    if fold(name) not in taken:
        return name
    base, number = stem(name)[: LONGEST_NAME - len(" 9999")].rstrip(), 2
    while fold(f"{base} {number}") in taken:
        number += 1
    return f"{base} {number}"
