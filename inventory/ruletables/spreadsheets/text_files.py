"""CSV as programs really save it, and the apostrophe that keeps text from running as a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from inventory.ruletables.spreadsheets.refusals import MAX_BYTES, Problem, Refused

DELIMITERS = ",;\t|"
FORMULA = re.compile(r"[\s']*[=+\-@]|[\t\r]")
# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# A lone surrogate, which no decoded file can hold.
END = "\ud800"

csv.field_size_limit(MAX_BYTES + 2)


def guarded(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text, 1) else text


def _encoding(raw: bytes) -> str:
    for mark, encoding in MARKS.items():
        if raw.startswith(mark):
            return encoding
    start = raw[:400]
    if start.count(0) > len(start) / 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        raw.decode()
    except UnicodeDecodeError:
        # Read as Windows-1252, a file that is partly UTF-8 would be garbled without a word.
        return "utf-8" if UTF8_LETTER.search(raw) else "cp1252"
    return "utf-8"


def decode(raw: bytes) -> str:
    encoding = _encoding(raw)
    try:
        return raw.decode(encoding).rstrip("\x1a")
    except UnicodeDecodeError as error:
        line = raw[: error.start].decode(encoding, "replace").count("\n") + 1
        raise Refused(
            f"Line {line} is not text in UTF-8, UTF-16 or Windows-1252. Save the file as “CSV UTF-8” or XLSX."
        ) from error


def csv_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that hold something, with their numbers."""
    lines = chain(io.StringIO(text, newline=""), [END])
    for number, cells in enumerate(csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 1):
        if not cells or cells == [END]:
            continue
        if cells[-1].endswith(END):
            raise Refused(Problem('A quotation mark (") is never closed. The file may be cut short.', number))
        if "".join(cells).strip():
            yield number, cells


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [guarded(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode()
