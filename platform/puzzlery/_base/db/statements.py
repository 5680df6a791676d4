"""Several statements in one round trip to the database, where round trips are most of the cost."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Generic, NamedTuple, TypeVar, overload

from puzzlery._base.db.pool import Connection

T = TypeVar("T")
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")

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

    async def on(self, connection: Connection, also: Iterable[Write] = ()) -> T:
        """The writes in `also` share its statement, as in `write`. It does not see them."""
        if not self.statement:
            await write(connection, also)
            return self.parse(())
        rows: Any = await connection.fetch(*_with(list(also), self.statement, self.arguments))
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
        await connection.execute(*_with(writes, "select", ()))


def _with(writes: Sequence[Write], query: str, arguments: Sequence[Any]) -> list[Any]:
    """The text of one statement, and then its arguments."""
    if not writes:
        return [query, *arguments]
    sizes = [(each.statement, len(each.arguments)) for each in writes]
    text = f"with {_joined('write{0} as ({1})', len(arguments), *sizes)} {query}"
    return [text, *arguments, *chain.from_iterable(each.arguments for each in writes)]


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
async def read(
    connection: Connection,
    a: Read[A],
    b: Read[B],
    c: Read[C],
    d: Read[D],
    e: Read[E],
    f: Read[T],
    /,
) -> tuple[A, B, C, D, E, T]: ...
@overload
async def read(
    connection: Connection, /, *reads: Read[Any], also: Iterable[Write] = ()
) -> tuple[Any, ...]: ...
async def read(
    connection: Connection, /, *reads: Read[Any], also: Iterable[Write] = ()
) -> tuple[Any, ...]:
    """All see the database at one moment, before `also`. None may have an array as a column."""
    row: Iterable[Rows] = ()
    if asked := [each for each in reads if each.statement]:
        sizes = [(each.statement, len(each.arguments)) for each in asked]
        query = "select " + _joined("array(select q from ({1}) q)", 0, *sizes)
        arguments = [argument for each in asked for argument in each.arguments]
        [row] = await connection.fetch(*_with(list(also), query, arguments))
    else:
        await write(connection, also)
    found = iter(row)
    return tuple([each.parse(next(found) if each.statement else ()) for each in reads])


@lru_cache(maxsize=256)
def _joined(form: str, earlier: int, *statements: tuple[str, int]) -> str:
    """`earlier` is how many parameters come before the first of these statements' own."""
    parts = []
    for number, (statement, count) in enumerate(statements):
        parts.append(form.format(number, _renumbered(statement, earlier)))
        earlier += count
    return ", ".join(parts)


def _renumbered(statement: str, earlier: int) -> str:
    return _PARAMETER.sub(lambda parameter: f"${earlier + int(parameter[1])}", statement)
