"""Text and tables, however they were saved."""

import codecs
import csv
import io
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple

from puzzlery._base.errors import FileError, InvalidError
from puzzlery._base.files.source import refusal
from puzzlery._base.files.text import decode_text
from puzzlery._base.wire.problems import Problem
from puzzlery._catalog.dictionaries.alphabets import tidy

_CYRILLIC_ENCODINGS = ("windows-1251", "koi8-r", "cp866")
_MOST_USED_FIRST = "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфъё"
# In places of that order. Each place makes a letter about an eighth less likely.
_CAPITAL_COST, _NON_LETTER_COST, _CONVINCING_LEAD = 3, 50, 25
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


def read_text(data: bytes, file: str, *, cyrillic: bool, encoding: str | None = None) -> str:
    encoding = encoding or (_cyrillic_encoding(data, file) if cyrillic else None)
    if encoding:
        try:
            data = data.decode(encoding).encode()
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise fault(file, line, f"This line is not {encoding} text.") from None
        except (LookupError, ValueError):
            message = f"There is no encoding {encoding!r}. Try utf-8, windows-1251 or koi8-r."
            raise InvalidError(message, field="encoding") from None
    return decode_text(data, file)


def _cyrillic_encoding(data: bytes, file: str) -> str | None:
    """The one whose letters are most like Russian. None if the file is Unicode."""
    marks = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    if data.startswith(marks) or b"\0" in data or b"\x04" in data:
        return None
    high = {byte: count for byte, count in Counter(data).items() if byte > 127}
    stray_bytes = len(data) - len(data.decode("utf-8", "ignore").encode())
    if stray_bytes * 4 <= sum(high.values()):
        return None
    (least, best), (next_least, other), *_ = sorted(
        (sum(_cost(byte, name) * count for byte, count in high.items()), name)
        for name in _CYRILLIC_ENCODINGS
    )
    if next_least - least < _CONVINCING_LEAD:
        advice = "Name its encoding (--encoding), or save it as UTF-8."
        raise refusal(file, f"This file could be {best} or {other}. {advice}")
    return best


def _cost(byte: int, encoding: str) -> int:
    character = bytes([byte]).decode(encoding, "replace")
    place = _MOST_USED_FIRST.find(character.lower())
    return _NON_LETTER_COST if place < 0 else place + _CAPITAL_COST * character.isupper()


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
