"""CSV that a spreadsheet opens as it was meant."""

import codecs
import csv
import io
from collections.abc import Iterable

import msgspec

# Without this mark, Excel would garble whatever is not ASCII.
CSV_START = codecs.BOM_UTF8
# Some spreadsheets take the full-width signs as well.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def csv_rows(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode()


def _cell(value: object) -> object:
    if isinstance(value, str):
        would_run = value.startswith(("\t", "\r")) or value.lstrip().startswith(_FORMULA_SIGNS)
        return f"'{value}" if would_run else value
    return msgspec.json.encode(value).decode() if isinstance(value, bool | list | dict) else value
