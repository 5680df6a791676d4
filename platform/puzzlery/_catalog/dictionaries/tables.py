"""Tables, however they were saved."""

import csv
import io
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from puzzlery._base.errors import FileError
from puzzlery._base.wire.problems import Problem
from puzzlery._catalog.dictionaries.alphabets import tidy

_DELIMITERS = ",;\t|"
_SNIFFED_ROWS = 200
_ROWS_ABOVE_HEADER = 20


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return tidy(self.cells[place]) if place < len(self.cells) else ""


def fault(file: str, line: int, message: str) -> FileError:
    return FileError([Problem(file, line, 1, "error", message)])


def read_table(text: str, file: str) -> list[Row]:
    """The rows that are not blank, split by the delimiter that most of them agree on."""
    lines = [line for line in text.split("\n", _SNIFFED_ROWS)[:_SNIFFED_ROWS] if line.strip()]

    def agreement(delimiter: str) -> tuple[int, int]:
        widths = Counter(map(len, csv.reader((line[:500] for line in lines), delimiter=delimiter)))
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    try:
        delimiter = max(_DELIMITERS, key=agreement)
    except csv.Error:
        delimiter = ","
    return list(_rows(text, file, delimiter))


def _rows(text: str, file: str, delimiter: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            # Excel's `sep=;` line is no row.
            if any(map(str.strip, cells)) and not (line == 1 and cells[0].startswith("sep=")):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise fault(file, line, f"This row is not CSV ({error}). Check its quotes.") from None


def below_header(rows: list[Row], names: Collection[str]) -> tuple[list[str], list[Row]] | None:
    """The first row that has all of `names`, in lower case, and the rows after it."""
    for place, row in enumerate(islice(rows, _ROWS_ABOVE_HEADER)):
        header = [tidy(cell).lower() for cell in row.cells]
        if all(name in header for name in names):
            return header, rows[place + 1 :]
    return None
