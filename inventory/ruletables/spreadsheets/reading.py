"""Finds the table in a file: its header, wherever that is, and the rows below it."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from inventory.ruletables.spreadsheets.names import folded
from inventory.ruletables.spreadsheets.refusals import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_LONG,
    Problem,
    Progress,
    Refused,
    shown,
    suggestion,
)
from inventory.ruletables.spreadsheets.text_files import DELIMITERS, csv_rows, read_text, unguarded
from inventory.ruletables.spreadsheets.workbooks import ROOM_FOR_TITLES, Workbook

Row = tuple[int, list[str]]
Source = Callable[[], Any]

OLD_EXCEL = b"\xd0\xcf\x11\xe0"
REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")
INVISIBLE = "\ufeff\u200b"


@dataclass
class Grid:
    """`rows` are by row number. A short row has None for the cells that it lacks."""

    columns: list[str]
    headings: list[str]
    rows: dict[int, list[str | None]]
    encoding: str = ""  # a workbook has none to guess

    def how_it_was_read(self) -> str:
        """Shows a wrong guess of encoding, by the first few words that it would have garbled."""
        if not self.encoding:
            return ""
        cells = (cell for row in self.rows.values() for cell in row if cell and not cell.isascii())
        words = (word for cell in cells for word in cell.split(" ") if not word.isascii())
        samples = ", ".join(shown(word, 30) for word in dict.fromkeys(islice(words, 5)))
        advice = f" If these look wrong, save it as “CSV UTF-8” or XLSX: {samples}." if samples else ""
        return f"The file was read as {self.encoding}.{advice}"


def tidy(cell: str) -> str:
    text = cell.replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text).strip().strip(INVISIBLE).strip()


def _sources(raw: bytes, table: str) -> tuple[list[Source], str]:
    """Each way to get rows from the file, one for each sheet or for each delimiter; and its encoding."""
    if len(raw) > MAX_BYTES:
        raise Refused(f"The file is over {MAX_BYTES // 2**20} MB. Split it into smaller files.")
    if not raw.strip():
        raise Refused("The file is empty.")
    if raw.startswith(OLD_EXCEL):
        raise Refused("The file is an old XLS workbook, or has a password. Save it as plain XLSX or CSV.")
    if raw.startswith(b"PK\x03\x04"):
        book = Workbook(raw)
        named = [title for title in book.titles if folded(title) == table]
        return [partial(book.rows, title) for title in named or book.titles], ""
    text, encoding = read_text(raw)
    return [partial(csv_rows, text, delimiter) for delimiter in DELIMITERS], encoding


def _find_header(sources: list[Source], known: Mapping[str, str]) -> tuple[Source, Row]:
    """Of the early rows with a key column, the one that names the most columns."""
    candidates = []
    damage = None
    for source in sources:
        try:
            with closing(source()) as rows:
                for number, cells in islice(rows, ROOM_FOR_TITLES):
                    named = {known.get(folded(cell)) for cell in cells[:MAX_COLUMNS] if 0 < len(cell) < 100}
                    if "key" in named:
                        candidates.append((len(named - {None}), source, (number, cells)))
        except Refused as error:
            # A quotation mark can look unclosed under the wrong delimiter.
            damage = damage or error
    if not candidates:
        raise damage or Refused("No row near the top is a header with a “key” column. Start from an export.")
    return max(candidates, key=lambda candidate: candidate[0])[1:]


def _places(header: Row, known: Mapping[str, str]) -> dict[str, int]:
    """Where each column is. An unknown heading, other than a remark, may be a slip, so it is refused."""
    number, cells = header
    if len(cells) > MAX_COLUMNS and any(cells[MAX_COLUMNS:]):
        raise Refused(Problem(f"There are more than {MAX_COLUMNS} columns.", number))
    places: dict[str, int] = {}
    problems = []
    for at, heading in enumerate(map(tidy, cells[:MAX_COLUMNS])):
        column = known.get(folded(heading))
        if not heading or heading.startswith("#") or (not column and folded(heading) in REMARKS):
            continue
        if not column:
            hint = suggestion(heading, known.values()) or " Start its heading with # to have it ignored."
            problems.append(Problem(f"This table has no such column.{hint}", number, shown(heading)))
        elif places.setdefault(column, at) != at:
            problems.append(Problem("The header has this column twice.", number, column))
    if problems:
        raise Refused(*problems)
    return places


def _body(rows: Iterator[Row], header: Row, progress: Progress) -> list[Row]:
    body = []
    for number, cells in rows:
        # Files that were joined repeat their header.
        if number > header[0] and cells != header[1]:
            body.append((number, cells))
            if len(body) > MAX_ROWS:
                raise Refused(TOO_LONG)
            progress("Reading", len(body))
    return body


def read_grid(raw: bytes, table: str, known: Mapping[str, str], progress: Progress) -> Grid:
    """`known` gives the column for each heading that may be used, folded."""
    sources, encoding = _sources(raw, table)
    source, header = _find_header(sources, known)
    places = _places(header, known)
    headed = {at for at, heading in enumerate(header[1]) if tidy(heading)}
    grid = Grid(list(places), [header[1][at] for at in places.values()], {}, encoding)
    problems = []
    for number, cells in _body(source(), header, progress):
        stray = next((at for at, cell in enumerate(cells) if cell and at not in headed and tidy(cell)), None)
        if stray is not None:
            cause = f"{shown(cells[stray])} has no heading. In CSV, quote a cell that holds the delimiter."
            problems.append(Problem(cause, number, str(stray + 1)))
        row = [unguarded(tidy(cells[at])) if at < len(cells) else None for at in places.values()]
        if any(row):
            grid.rows[number] = row
    if problems:
        raise Refused(*problems)
    return grid
