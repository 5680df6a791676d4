"""From PostgreSQL's CSV to a Parquet file, without making a Python object for any row.

Imported only when it is asked for, since pyarrow is an extra.
"""

from pathlib import Path
from typing import Any

import pyarrow as pa  # type: ignore[import-untyped,unused-ignore]
import pyarrow.csv as pa_csv  # type: ignore[import-untyped,unused-ignore]
import pyarrow.parquet as pq  # type: ignore[import-untyped,unused-ignore]

from puzzlery._features.analytics.export.parquet import MEMORY, schema_of
from puzzlery._features.analytics.export.table import Columns


def take_whole_rows(csv: bytearray, least: int) -> bytes:
    """Removes the fewest first rows that make `least` bytes, or none if it has too few."""
    start = quotes = 0
    while end := csv.find(b"\n", max(start, least - 1)) + 1:
        quotes += csv.count(b'"', start, end)
        # A line break that is inside quotes ends no row.
        if quotes % 2 == 0:
            rows = bytes(csv[:end])
            del csv[:end]
            return rows
        start = end
    return b""


def write_empty(path: Path, columns: Columns) -> None:
    pq.ParquetWriter(path, schema_of(columns)).close()


class Draft:
    """The file is made with the first rows, so a table that has none gets no file."""

    def __init__(self, path: Path, columns: Columns) -> None:
        self._path = path
        self._schema = schema_of(columns)
        self._writer: Any = None

    def add_row_group(self, csv: bytes) -> None:
        if not csv:
            return
        rows = pa_csv.read_csv(
            pa.BufferReader(csv),
            pa_csv.ReadOptions(
                column_names=self._schema.names, use_threads=False, block_size=len(csv) + 1
            ),
            pa_csv.ParseOptions(newlines_in_values=True),
            # PostgreSQL writes null as nothing, and empty text as two quotes.
            pa_csv.ConvertOptions(
                column_types=self._schema,
                null_values=[""],
                strings_can_be_null=True,
                quoted_strings_can_be_null=False,
                true_values=["t"],
                false_values=["f"],
            ),
            memory_pool=MEMORY,
        )
        if self._writer is None:
            self._writer = pq.ParquetWriter(
                self._path, self._schema, compression="zstd", memory_pool=MEMORY
            )
        self._writer.write_table(rows)

    def close(self) -> None:
        if self._writer is not None:
            self._writer.close()
