"""CSV as programs really save it, and the apostrophe that keeps text from running as a formula."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from charset_normalizer import from_bytes

from inventory.ruletables.spreadsheets.refusals import MAX_BYTES, Problem, Refused

DELIMITERS = ",;\t|"
FORMULA = re.compile(r"[\s']*[=+\-@]|[\t\r]")
# With the names that people know. Where several fit a file, the first is meant: UTF-8 never fits by chance.
ENCODINGS = {
    "utf_8": "UTF-8",
    "utf_16": "UTF-16",
    "utf_32": "UTF-32",
    "cp1252": "Windows-1252",
    "utf_16_le": "UTF-16",
    "utf_16_be": "UTF-16",
}
UTF8_LETTER = re.compile(rb"\xc3[\x80-\xbf]|\xe2\x80[\x80-\xbf]|\xef\xbb\xbf")
NOT_TEXT = "is not text in UTF-8, UTF-16 or Windows-1252. Save the file as “CSV UTF-8” or XLSX."
# A lone surrogate, which no decoded file can hold.
END = "\ud800"

csv.field_size_limit(MAX_BYTES + 2)


def guarded(text: str) -> str:
    return f"'{text}" if FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and FORMULA.match(text, 1) else text


def read_text(raw: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding.

    The library's own ranking expects prose, and takes some short UTF-8 tables for Windows-1252. So it is
    asked for every reading that fits, and the one that shows a table's key column is taken.
    """
    readings = from_bytes(raw, cp_isolation=list(ENCODINGS), threshold=math.inf, preemptive_behaviour=False)
    tables = [reading for reading in readings if "key" in str(reading).lower()]
    reading = min(tables, key=lambda each: list(ENCODINGS).index(each.encoding), default=readings.best())
    # Nearly any bytes can pass for UTF-16, as a run of Chinese characters.
    if reading is None or not any(map(str.isascii, str(reading) or " ")):
        raise Refused(f"The file {NOT_TEXT}")
    if reading.encoding == "cp1252" and UTF8_LETTER.search(raw):
        # It is partly UTF-8, and either reading would garble the other part.
        line = raw.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise Refused(f"Line {line} {NOT_TEXT}")
    return str(reading).rstrip("\x1a"), ENCODINGS[reading.encoding]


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
