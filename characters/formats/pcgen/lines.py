"""From the bytes of a `.pcg` file to its lines.

A line is `TAG:value` fields joined by `|`, and `TAG:[…]` nests.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from characters.formats.parsing import MAX_BYTES
from characters.formats.shapes import UNSTORABLE, FileRefused, quote

GAME_MODE = "35e"
MOST_LINES, LONGEST_LINE, MOST_DEPTH = 10_000, 50_000, 8
MOST_VALUES = 60_000  # a large character has 2,000
MOST_LISTED = 200  # of anything that has no limit of its own
LONGEST_NAME = 200
_MARK = re.compile(r"^[ \t]*PCGVERSION:", re.MULTILINE | re.IGNORECASE)
_ENTITIES = {
    "nl": "\n", "cr": "", "lf": "\n", "colon": ":", "pipe": "|", "lbracket": "[", "rbracket": "]", "amp": "&",
}  # fmt: skip
_ENTITY = re.compile(f"&({'|'.join(_ENTITIES)});")
_NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d{0,60})?|\.\d{1,60})(E[-+]?\d{1,2})?", re.ASCII | re.IGNORECASE)


@dataclass(slots=True)
class Field:
    """A line is its first field, with the others as its `parts`."""

    tag: str
    value: str
    line: int
    parts: list["Field"] = field(default_factory=list)

    def all(self, tag: str) -> list["Field"]:
        return [part for part in self.parts if part.tag == tag]

    def first(self, tag: str) -> "Field":
        """An empty one if there is none."""
        return next(iter(self.all(tag)), None) or Field(tag, "", self.line)

    def within(self, tag: str) -> Iterator["Field"]:
        """At any depth."""
        for part in self.parts:
            if part.tag == tag:
                yield part
            yield from part.within(tag)

    @property
    def name(self) -> str:
        return " ".join(self.value.split())[:LONGEST_NAME]

    def number(self, least: float, most: float, default: float | None = None) -> float:
        if not self.value and default is not None:
            return default
        if not _NUMBER.fullmatch(self.value) or not least <= float(self.value) <= most:
            wanted = f"a number from {least:,} to {most:,}"
            raise FileRefused(f"Line {self.line}: {self.tag} is {quote(self.value)}, and should be {wanted}.")
        return float(self.value)

    def whole(self, least: int, most: int, default: int | None = None) -> int:
        return round(self.number(least, most, default))


def _text(raw: bytes) -> str:
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError:
        text = raw.decode("cp1252", "replace")  # as older versions saved it on Windows
    return re.sub(r"\r\n?", "\n", text)


def is_pcgen(raw: bytes) -> bool:
    """No line of JSON can start as one of these files does."""
    return bool(_MARK.search(_text(raw)[:4096]))


def _fields(text: str, line: int) -> list[Field]:
    """Brackets that open no nested value are text, since a few tags are saved unescaped."""
    open_lists: list[list[Field]] = [[]]
    for piece in re.findall(r"[^|\]:]*:\[|\]|[^|\]]+" if ":[" in text else r"[^|]+", text):
        if piece == "]":
            del open_lists[max(1, len(open_lists) - 1) :]
        elif piece.strip():
            tag, _, value = piece.partition(":")
            nests = value == "[" and len(open_lists) < MOST_DEPTH
            value = "" if nests else _ENTITY.sub(lambda found: _ENTITIES[found[1]], value).strip()
            open_lists[-1].append(Field(tag.strip().upper(), value, line))
            if nests:
                open_lists.append(open_lists[-1][-1].parts)
    return open_lists[0]


def read_lines(raw: bytes) -> Field:
    """The whole file, with its lines as parts. Raises FileRefused."""
    if len(raw) > MAX_BYTES:
        raise FileRefused("The file is too large: a PCGen file is at most 2 MB.")
    text, file = _text(raw), Field("", "", 0)
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise FileRefused(f"The file has {len(lines):,} lines, and the most is {MOST_LINES:,}.")
    if (values := len(lines) + sum(map(text.count, "|],"))) > MOST_VALUES:
        raise FileRefused(f"The file has {values:,} values, and the most is {MOST_VALUES:,}.")
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise FileRefused(f"Line {number} has over {LONGEST_LINE:,} characters.")
        if UNSTORABLE.search(line):
            raise FileRefused(f"Line {number} holds something that is not text, so the file is damaged.")
        if not line.lstrip().startswith("#") and (fields := _fields(line, number)):
            fields[0].parts += fields[1:]
            file.parts.append(fields[0])
    marks, mode = file.all("PCGVERSION"), file.first("GAMEMODE").name
    if not marks:
        raise FileRefused("This is not a PCGen file: it has no PCGVERSION line.")
    if len(marks) > 1:
        raise FileRefused(f"The file holds more than one character: another starts at line {marks[1].line}.")
    if not mode:
        raise FileRefused("The file has no GAMEMODE line, so it may be cut short.")
    if mode.lower() != GAME_MODE:
        raise FileRefused(
            f"The file is for the game mode {quote(mode)}, and this site reads only {GAME_MODE}."
        )
    return file


def limited(lines: list[Field], most: int, things: str) -> list[Field]:
    if len(lines) > most:
        raise FileRefused(f"The file has {len(lines):,} {things}, and the most is {most:,}.")
    return lines
