"""Imported only when it is asked for, since pyarrow is an extra."""

import io
from collections.abc import Sequence
from typing import Any

import msgspec
import pyarrow as pa  # type: ignore[import-untyped,unused-ignore]
import pyarrow.parquet as pq  # type: ignore[import-untyped,unused-ignore]

from puzzlery._features.analytics.export.table import Columns, ColumnType, Row

# A row group is held in memory until it is written.
_GROUP_BYTES = 4 * 1024 * 1024
# With its default allocator, a longer export takes more memory.
MEMORY = pa.system_memory_pool()
_TYPES = {
    "integer": pa.int64(),
    "number": pa.float64(),
    "text": pa.string(),
    "boolean": pa.bool_(),
    "date": pa.date32(),
    "time": pa.timestamp("us", "UTC"),
    "json": pa.string(),
}


def schema_of(columns: Columns) -> Any:
    return pa.schema([(name, _TYPES[type_]) for name, type_ in columns.items()])


class Parquet:
    def __init__(self, columns: Columns) -> None:
        self._types = list(columns.values())
        self._schema = schema_of(columns)
        # pyarrow counts its own offsets, so the sink can be emptied as it fills.
        self._sink = io.BytesIO()
        self._writer = pq.ParquetWriter(
            self._sink, self._schema, compression="zstd", memory_pool=MEMORY
        )
        self._batches: list[Any] = []
        self._held_bytes = 0

    def start(self) -> bytes:
        return self._drain()

    def write(self, rows: Sequence[Row]) -> bytes:
        arrays = list(map(_array, self._types, zip(*rows, strict=True)))
        self._batches.append(pa.record_batch(arrays, schema=self._schema))
        self._held_bytes += self._batches[-1].nbytes
        if self._held_bytes >= _GROUP_BYTES:
            self._write_group()
        return self._drain()

    def finish(self) -> bytes:
        if self._batches:
            self._write_group()
        self._writer.close()
        return self._drain()

    def _write_group(self) -> None:
        self._writer.write_table(pa.Table.from_batches(self._batches))
        self._batches, self._held_bytes = [], 0

    def _drain(self) -> bytes:
        written = self._sink.getvalue()
        self._sink.seek(0)
        self._sink.truncate()
        return written


def _array(type_: ColumnType, values: Sequence[Any]) -> Any:
    if type_ == "json":
        values = [None if each is None else msgspec.json.encode(each) for each in values]
    elif type_ == "number":
        # pyarrow refuses to round an integer beyond 2**53.
        values = [None if each is None else float(each) for each in values]
    return pa.array(values, _TYPES[type_], memory_pool=MEMORY)
