"""Several statements in one round trip to the database, where round trips are most of the cost."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar, overload

from puzzlery._base.db.pool import Connection

T = TypeVar("T")
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")

Rows = Sequence[Sequence[Any]]

_PARAMETER = re.compile(r"\$(\d+)")


class Write(NamedTuple):
    """One insert or update, with no `with` of its own."""

    statement: str
    arguments: Sequence[Any]


class Read(NamedTuple, Generic[T]):
    """A query, and a function that parses its rows. It must take columns by position."""

    statement: str
    arguments: Sequence[Any]
    parse: Callable[[Rows], T]

    async def on(self, connection: Connection) -> T:
        if not self.statement:
            return self.parse(())
        rows: Any = await connection.fetch(self.statement, *self.arguments)
        return self.parse(rows)


def nothing_to_read(result: T) -> Read[T]:
    """Stands in for a query that has nothing to ask. It never reaches the database."""
    return Read("", (), lambda _: result)


async def write(connection: Connection, writes: Iterable[Write]) -> None:
    """Runs them as one statement. None sees what another wrote, or may write the same row.

    PostgreSQL runs them in no promised order, so at most one of them may have to wait for a lock.
    The caller must already hold the locks that the others need.
    """
    if writes := list(writes):
        parts = _joined("write{0} as ({1})", *((w.statement, len(w.arguments)) for w in writes))
        await connection.execute(f"with {parts} select", *(a for w in writes for a in w.arguments))


@overload
async def read(connection: Connection, a: Read[A], b: Read[B], /) -> tuple[A, B]: ...
@overload
async def read(connection: Connection, a: Read[A], b: Read[B], c: Read[C], /) -> tuple[A, B, C]: ...
@overload
async def read(
    connection: Connection, a: Read[A], b: Read[B], c: Read[C], d: Read[T], /
) -> tuple[A, B, C, T]: ...
@overload
async def read(
    connection: Connection, a: Read[A], b: Read[B], c: Read[C], d: Read[D], e: Read[T], /
) -> tuple[A, B, C, D, T]: ...
@overload
async def read(connection: Connection, /, *reads: Read[Any]) -> tuple[Any, ...]: ...
async def read(connection: Connection, /, *reads: Read[Any]) -> tuple[Any, ...]:
    """All see the database at one moment. None may have a column that is an array."""
    row: Iterable[Rows] = ()
    if asked := [each for each in reads if each.statement]:
        parts = _joined(
            "array(select q from ({1}) q)", *((r.statement, len(r.arguments)) for r in asked)
        )
        [row] = await connection.fetch(f"select {parts}", *(a for r in asked for a in r.arguments))
    found = iter(row)
    return tuple(each.parse(next(found) if each.statement else ()) for each in reads)


@lru_cache(maxsize=256)
def _joined(form: str, *statements: tuple[str, int]) -> str:
    parts, earlier = [], 0
    for number, (statement, count) in enumerate(statements):
        parts.append(form.format(number, _renumbered(statement, earlier)))
        earlier += count
    return ", ".join(parts)


def _renumbered(statement: str, earlier: int) -> str:
    return _PARAMETER.sub(lambda parameter: f"${earlier + int(parameter[1])}", statement)
