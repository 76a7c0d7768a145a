"""XLSX files. Their size is checked before anything parses them.

openpyxl parses with defusedxml because that is installed, and so refuses XML that declares entities.
"""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from inventory.ruletables.spreadsheets.refusals import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_ROWS,
    TOO_LONG,
    Problem,
    Refused,
)
from inventory.ruletables.spreadsheets.text_files import FORMULA, guarded

MAX_UNPACKED_BYTES = 10 * MAX_BYTES
# Real sheets pack to about a tenth, and very repetitive ones to a fiftieth.
MAX_PACKING = 100
MAX_PARTS = 1000
LAST_ROW = 2**20
LONGEST_CELL = 32_767
ROOM_FOR_TITLES = 50
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
WRITTEN_CONTROL = re.compile(r"_x(00[01][0-9A-F]|FFF[EF])_")
UNREADABLE = "The file is not a workbook that can be read. Save it again as XLSX or CSV."


@contextmanager
def _reading() -> Iterator[None]:
    """On a damaged file, zipfile, the XML parser and openpyxl raise errors of almost every type."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Refused:
        raise
    except Exception as error:
        raise Refused(UNREADABLE) from error


def _check_size(raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = archive.infolist()
        size = sum(part.file_size for part in parts)
        if size > min(MAX_UNPACKED_BYTES, max(MAX_BYTES, MAX_PACKING * len(raw))) or len(parts) > MAX_PARTS:
            raise Refused(
                f"The workbook is too large: it unpacks to {size / 2**20:,.0f} MB. Save the table as CSV."
            )
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Refused(UNREADABLE)
            # Asking for a size stops the unpacking there, even if the archive understates it.
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)
            filled = sum(b"</v>" in row or b"</is>" in row for row in content.split(b"</row>"))
            if filled > MAX_ROWS + ROOM_FOR_TITLES:
                raise Refused(TOO_LONG)


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return WRITTEN_CONTROL.sub(lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return f"{value * 100:.15g}%" if "%" in cell.number_format else f"{value:.15g}"
    if isinstance(value, datetime.timedelta):
        value = datetime.datetime(1900, 1, 1) + value
    return str(value).removesuffix(" 00:00:00")


class Workbook:
    def __init__(self, raw: bytes) -> None:
        self.raw = raw
        with _reading():
            _check_size(raw)
            self.typed = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, keep_links=False)
        self.titles = [sheet.title for sheet in self.typed.worksheets if sheet.sheet_state == "visible"]

    @cached_property
    def computed(self) -> Any:
        """The same workbook, with the saved result in place of each formula."""
        return openpyxl.load_workbook(io.BytesIO(self.raw), read_only=True, keep_links=False, data_only=True)

    @staticmethod
    def _cells(book: Any, title: str) -> Iterator[tuple[int, Any]]:
        sheet, previous = book[title], None
        sheet.reset_dimensions()
        rows = enumerate(sheet.iter_rows(max_col=MAX_COLUMNS), 1)
        for number, cells in rows:
            if number > LAST_ROW:
                raise Refused(TOO_LONG)
            # One and the same tuple stands for every row of a gap.
            if cells is not previous:
                yield number, cells
            previous = cells

    def rows(self, title: str) -> Iterator[tuple[int, list[str]]]:
        """The rows that hold something, with their numbers."""
        results = None
        with _reading():
            for number, cells in self._cells(self.typed, title):
                filled = {at: cell for at, cell in enumerate(cells) if cell.value is not None}
                if formulas := [at for at, cell in filled.items() if cell.data_type == "f"]:
                    results = results or self._cells(self.computed, title)
                    saved = next(row for found, row in results if found == number)
                    # A formula that was never computed is text that some program took for one.
                    computed = (
                        at for at in formulas if (saved[at].value, saved[at].data_type) != (None, "n")
                    )
                    filled |= {at: saved[at] for at in computed}
                texts = [""] * MAX_COLUMNS
                for at, cell in filled.items():
                    texts[at] = _text(cell)
                if "".join(texts).strip():
                    yield number, texts


def _cell(sheet: Any, value: object) -> object:
    if not isinstance(value, str):
        return value
    if not value:
        return None
    # Reading drops an apostrophe before a formula, so text that starts with one needs a second.
    text = guarded(value) if value.startswith("'") else value
    cell = WriteOnlyCell(sheet, CONTROL.sub(lambda found: f"_x{ord(found[0]):04X}_", text))
    cell.data_type = "s"
    if FORMULA.match(text):
        cell.quotePrefix = True
    return cell


def write_xlsx(title: str, headers: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet(title[:31])
    sheet.freeze_panes = "C2"
    for at, header in enumerate(headers):
        lengths = [len(header), *(len(str(row[at])) for row in rows)]
        if (longest := max(lengths)) > LONGEST_CELL:
            cause = f"A workbook's cell holds only {LONGEST_CELL:,} characters. Export as CSV."
            raise Refused(Problem(cause, lengths.index(longest) + 1, header))
        sheet.column_dimensions[get_column_letter(at + 1)].width = min(longest + 2, 40)
    headings = [WriteOnlyCell(sheet, header) for header in headers]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for row in rows:
        sheet.append([_cell(sheet, value) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
