"""Finds a rule by its key or its name, however either was typed."""

import re
from collections.abc import Iterable

_GAPS = re.compile(r"[\W_]+")


def folded(text: str) -> str:
    """Makes "Hit Die", "hit_die" and "HIT-DIE" the same."""
    return _GAPS.sub("-", text.casefold().replace("'", "").replace("’", "")).strip("-")


def shown(text: str, most: int = 60) -> str:
    """A cell for a message: quoted, short and on one line."""
    line = "".join(letter if letter.isprintable() else " " for letter in text[:most])
    return f"“{line}{'…' if len(text) > most else ''}”"


class Index:
    """Finds a table's rows by key or by name."""

    def __init__(self, noun: str, names: Iterable[tuple[str, str]]) -> None:
        self.noun = noun
        self.keys: dict[str, None] = {}
        self.named: dict[str, set[str]] = {}
        self.add(names)

    def add(self, names: Iterable[tuple[str, str]]) -> None:
        for key, name in names:
            self.keys[key] = None
            self.named.setdefault(folded(name), set()).add(key)

    def __contains__(self, text: str) -> bool:
        return folded(text) in self.keys or folded(text) in self.named

    def key_or_text(self, text: str) -> str:
        """For a caller that has its own refusal."""
        try:
            return self.find(text)
        except ValueError:
            return text

    def find(self, text: str) -> str:
        for key in (text, folded(text)):
            if key in self.keys:
                return key
        keys = self.named.get(folded(text), set())
        if len(keys) > 1:
            raise ValueError(f"{shown(text)} is ambiguous. Give its key: {', '.join(sorted(keys)[:5])}.")
        if not keys:
            raise ValueError(f"There is no {self.noun} {shown(text)}.")
        return next(iter(keys))
