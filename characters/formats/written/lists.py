"""Splits a typed or pasted list into its entries, and reads the counts in them."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise

MOST_ENTRIES = 400
LONGEST_ENTRY = 150
LONGEST_LIST = 12_000

_BULLET = re.compile(r"^(?:[-–—*•·▪◦]+\s*|\d{1,3}[.)]\s+)")
_WORD = re.compile(r"[^\W\d]{3}")
_HEADING = re.compile(r"([^:,;]{1,40}):(.*)")
_SPELL_LEVEL = re.compile(r"(\d(?:st|nd|rd|th)?(?: ?\([^)]*\))?) ?(?:[–—]|- )(.*)")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT = r"(\d{1,3}(?:,\d{3})+|\d{1,7})"
_COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?[x×] | ?×| )(.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(rf"(.+?),?(?: x ?{_COUNT}| ?× ?{_COUNT}| ?\([x×]? ?{_COUNT}[x×]?\))", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Entry:
    text: str
    heading: str = ""  # what stood before a colon on its line, or alone on a line above


def _pieces(line: str) -> Iterator[str]:
    """Split at commas and semicolons, but for those in brackets and in numbers such as 1,000."""
    depth = start = 0
    last_closed = max(map(line.rfind, ")]"))
    for at, sign in enumerate(line):
        if sign in "([" and at < last_closed:
            depth += 1
        elif sign in ")]":
            depth = max(0, depth - 1)
        elif sign in ",;" and not depth and not (at and re.match(r"\d,\d{3}\b", line[at - 1 : at + 5])):
            yield line[start:at]
            start = at + 1
    yield line[start:]


def _cells_apart(line: str) -> str:
    """A spreadsheet's cells are entries, but a count or a number of ranks stays with its name."""
    cells = [cell.strip() for cell in line.split("\t") if cell.strip()]
    return "".join(
        (", " if _WORD.search(before) and _WORD.match(cell) else " ") + cell
        for before, cell in pairwise(["", *cells])
    )


def _one_line(line: str) -> str:
    if line.lstrip().startswith("```"):  # around what was copied from a chat
        return ""
    spaced = " ".join(unicodedata.normalize("NFC", _cells_apart(line)).split())
    return _BULLET.sub("", "".join(sign for sign in spaced if sign.isprintable()))


def check_length(text: str) -> None:
    if len(text) > LONGEST_LIST:
        raise ValueError(f"A list can have {LONGEST_LIST:,} characters, and this one has {len(text):,}.")


def entries(
    text: str,
    belong_together: Callable[[str, str], bool] = lambda first, second: False,
    is_heading: Callable[[str], bool] = lambda text: True,
) -> list[Entry]:
    """`belong_together` knows names with a comma, such as "Sword, short". Raises ValueError past a limit."""
    check_length(text)
    found: list[Entry] = []
    above = ""
    for line in map(_one_line, text.splitlines()):
        heading, first = above, len(found)
        headed = _HEADING.fullmatch(line) or _SPELL_LEVEL.fullmatch(line)
        if headed and (not headed[2].strip() or is_heading(headed[1])):
            heading, line = headed[1].strip(), headed[2]
            above = above if line.strip() else heading
        for piece in _pieces(line):
            piece = re.sub(r"^(and|&) ", "", piece.strip()).rstrip(".*† ")
            if len(piece) > LONGEST_ENTRY:
                raise ValueError(
                    f"“{piece[:30]}…” is over {LONGEST_ENTRY} characters. Put commas between the entries."
                )
            may_join = len(found) > first and piece and len(found[-1].text + piece) < LONGEST_ENTRY - 1
            if may_join and belong_together(found[-1].text, piece):
                found[-1] = Entry(f"{found[-1].text}, {piece}", heading)
            elif any(sign.isalnum() for sign in piece):
                found.append(Entry(piece, heading))
            if len(found) > MOST_ENTRIES:
                raise ValueError(f"A list can have {MOST_ENTRIES} entries.")
    return found


def count_in(text: str) -> tuple[int | None, str]:
    """The count in "2 daggers", "two daggers", "dagger x2" or "dagger (2)", and the rest."""
    word, _, rest = text.partition(" ")
    if rest and word.lower() in _NUMBER_WORDS:
        return _NUMBER_WORDS.index(word.lower()) + 1, rest
    if last := _COUNT_LAST.fullmatch(text):
        return int((last[2] or last[3] or last[4]).replace(",", "")), last[1]
    if first := _COUNT_FIRST.fullmatch(text):
        return int(first[1].replace(",", "")), first[2]
    return None, text
