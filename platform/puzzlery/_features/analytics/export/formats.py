"""Rows to bytes, a batch at a time."""

from collections.abc import Sequence
from importlib.util import find_spec
from typing import Protocol

import msgspec

from puzzlery._base.errors import InvalidError
from puzzlery._base.spreadsheets import CSV_START, csv_rows
from puzzlery._base.wire.export import Format
from puzzlery._features.analytics.export.table import Columns, Row

MEDIA_TYPES: dict[Format, str] = {
    "csv": "text/csv",
    "jsonl": "application/x-ndjson",
    "parquet": "application/vnd.apache.parquet",
}


class Writer(Protocol):
    def start(self) -> bytes: ...
    def write(self, rows: Sequence[Row]) -> bytes: ...
    def finish(self) -> bytes: ...


def has_parquet() -> bool:
    return find_spec("pyarrow") is not None


def require_parquet(field: str) -> None:
    if not has_parquet():
        raise InvalidError(
            f"{field}: Parquet needs pyarrow, which this site lacks. Its host can add it with "
            "`pip install 'puzzlery[parquet]'`. CSV and JSON lines work without it.",
            field=field,
        )


def writer_for(form: Format, columns: Columns) -> Writer:
    if form != "parquet":
        return _Csv(columns) if form == "csv" else _JsonLines(columns)
    require_parquet("format")
    from puzzlery._features.analytics.export.parquet import Parquet

    return Parquet(columns)


class _JsonLines:
    def __init__(self, columns: Columns) -> None:
        self._names = list(columns)

    def start(self) -> bytes:
        return b""

    def write(self, rows: Sequence[Row]) -> bytes:
        objects = [dict(zip(self._names, row, strict=True)) for row in rows]
        return msgspec.json.Encoder().encode_lines(objects)

    def finish(self) -> bytes:
        return b""


class _Csv:
    def __init__(self, columns: Columns) -> None:
        self._names = list(columns)

    def start(self) -> bytes:
        return CSV_START + csv_rows([self._names])

    def write(self, rows: Sequence[Row]) -> bytes:
        # This turns dates and times into ISO 8601, as in JSON.
        return csv_rows(msgspec.to_builtins(rows))

    def finish(self) -> bytes:
        return b""
