"""Tables, however they were saved."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from puzzlery._base.errors import FileError
from puzzlery._base.wire.problems import Problem

_DELIMITERS = ",;\t|"
_SNIFFED_ROWS = 200
ROWS_ABOVE_HEADER = 20
# Soft hyphens, zero-width spaces and stray byte-order marks come along with pasted text.
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


def tidy(typed: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", typed).strip())


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, place: int) -> str:
        return tidy(self.cells[place]) if place < len(self.cells) else ""


def fault(file: str, line: int, message: str) -> FileError:
    return FileError([Problem(file, line, 1, "error", message)])


def read_table(text: str, file: str) -> list[Row]:
    lines = text.split("\n")
    return list(table_rows(lines, file, delimiter_of(lines)))


def delimiter_of(lines: Sequence[str]) -> str:
    """The one that most of the rows agree on."""
    sample = [line[:500] for line in lines[:_SNIFFED_ROWS] if line.strip()]

    def agreement(delimiter: str) -> tuple[int, int]:
        widths = Counter(map(len, csv.reader(sample, delimiter=delimiter)))
        return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))

    try:
        return max(_DELIMITERS, key=agreement)
    except csv.Error:
        return ","


def table_rows(lines: Iterable[str], file: str, delimiter: str) -> Iterator[Row]:
    """The rows that are not blank. `lines` are without their line ends."""
    ended = (f"{line}\n" for line in lines)
    reader = csv.reader(ended, delimiter=delimiter, skipinitialspace=True, strict=True)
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
    for place, row in enumerate(islice(rows, ROWS_ABOVE_HEADER)):
        header = [tidy(cell).lower() for cell in row.cells]
        if all(name in header for name in names):
            return header, rows[place + 1 :]
    return None
