"""The limits on a file, and how a refusal says where and why."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

from inventory.goods.lookup import shown as shown

MAX_BYTES = 10 * 2**20
MAX_ROWS = 50_000
MAX_COLUMNS = 256
TOO_LONG = f"The file has more than {MAX_ROWS:,} rows. Split it into smaller files."

# Told what is being done, and how many rows are done.
Progress = Callable[[str, int], None]


def quietly(stage: str, done: int) -> None:
    """The Progress for callers that show none."""


class Problem(NamedTuple):
    """`row` counts as a spreadsheet does, from the top of the file. It is 0 for the file as a whole."""

    cause: str
    row: int = 0
    column: str = ""

    def __str__(self) -> str:
        place = f"Row {self.row}" + (f", column {self.column}" if self.column else "")
        return f"{place}: {self.cause}" if self.row else self.cause


class Refused(Exception):
    def __init__(self, *problems: Problem | str) -> None:
        found = [Problem(each) if isinstance(each, str) else each for each in problems]
        self.problems = sorted(dict.fromkeys(found), key=lambda problem: problem.row)
        super().__init__(str(self.problems[0]))


def suggestion(word: str, known: Iterable[str]) -> str:
    close = get_close_matches(word[:80].lower(), list(islice(known, 1000)), n=1, cutoff=0.75)
    return f" Did you mean “{close[0]}”?" if close else ""
