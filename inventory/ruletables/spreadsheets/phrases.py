"""Splits a cell into entries and words, keeping whatever is in quotation marks together."""

import re

QUOTED = r'"(?:[^"]|"")*"|“[^”]*”'


def quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def quoted_if_needed(text: str, breaks: str = r"\s,") -> str:
    return quoted(text) if re.search(f'[{breaks};"“”\n]', text) else text


def is_quoted(word: str) -> bool:
    return bool(re.fullmatch(QUOTED, word))


def unquoted(word: str) -> str:
    if not is_quoted(word):
        return word
    return word[1:-1].replace('""', '"') if word.startswith('"') else word[1:-1]


def split(text: str, breaks: str) -> list[str]:
    """`breaks` lists the characters to split at, as in a regular expression's brackets."""
    parts = [""]
    for piece in re.finditer(f'({QUOTED}|[^"“{breaks}]+)|(["“])|[{breaks}]', text):
        if piece[2]:
            raise ValueError("A quotation mark is never closed.")
        if piece[1]:
            parts[-1] += piece[1]
        else:
            parts.append("")
    return [part.strip() for part in parts if part.strip()]


def words_of(entry: str) -> list[str]:
    """In lower case, unless quoted."""
    return [word if is_quoted(word) else word.lower() for word in split(entry, r"\s,")]
