from collections.abc import Callable, Collection, Sequence
from typing import Any, Literal, NamedTuple

from asyncpg import Record

# `json` is for lists, objects, and columns that hold several kinds.
ColumnType = Literal["integer", "number", "text", "boolean", "date", "time", "json"]
Columns = dict[str, ColumnType]
Row = Sequence[Any]

_PLAIN: tuple[ColumnType, ...] = ("number", "text", "boolean")


class Table(NamedTuple):
    columns: Columns
    sql: str
    parameters: Sequence[Any]
    row: Callable[[Record], Row]
    # Given the first record, if there is one.
    warnings: Callable[[Record | None], list[str]]


def column_type(kinds: Collection[str]) -> ColumnType:
    return next((plain for plain in _PLAIN if set(kinds) == {plain}), "json")
