"""An inventory holds each name once, whatever its letter case."""

import re
import unicodedata
from collections.abc import Container, Iterator
from itertools import chain, count

LONGEST_NAME = 100  # what a character file can hold
NUMBERED = re.compile(r"(.*\S) ([1-9][0-9]{0,3})", re.DOTALL)
_NUMBERED_IN_BRACKETS = re.compile(r"(.*\d) \(([1-9][0-9]{0,3})\)", re.DOTALL)


def fold(name: str) -> str:
    """What names are compared and searched by. Databases fold only ASCII, so this is done here."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def has_words(name: str, query: str) -> bool:
    """Whether a search finds the name: every word, in any order, whatever its accents and punctuation."""
    name = _plain(name)
    return all(word in name for word in _plain(query).split())


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", fold(text).replace("'", "").replace(",", " "))
    return letters if letters.isascii() else "".join(c for c in letters if not unicodedata.combining(c))


def stem(name: str) -> str:
    """The name without the number that `free_name` adds."""
    match = NUMBERED.fullmatch(name) or _NUMBERED_IN_BRACKETS.fullmatch(name)
    return match[1] if match else name


def free_name(name: str, taken: Container[str]) -> str:
    """The name itself if it is free, else the first free one of `numbered`. `taken` holds folded names."""
    return next(each for each in chain([name], numbered(name)) if fold(each) not in taken)


def numbered(name: str) -> Iterator[str]:
    """Dagger 2, Dagger 3 and so on. After a digit the number is in brackets: Cloak of resistance +1 (2)."""
    base = stem(name)
    ending = " ({})" if base[-1:].isdecimal() else " {}"
    base = base[: LONGEST_NAME - len(ending.format(9999))].rstrip()
    return (base + ending.format(number) for number in count(2))
