"""Connections. Hold one for a unit of work, and never take a second inside it."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg
import msgspec
from asyncpg.pool import PoolConnectionProxy

from puzzlery._base.db import session
from puzzlery._base.db.hosts import Hosts, RawConnection
from puzzlery._base.db.monitor import ConnectionMonitor
from puzzlery._base.errors import UnavailableError

if TYPE_CHECKING:
    Connection: TypeAlias = PoolConnectionProxy[asyncpg.Record]
    Pool: TypeAlias = asyncpg.Pool[asyncpg.Record]
else:
    Pool = asyncpg.Pool
    Connection = PoolConnectionProxy

POOL_SIZE = 6
BUSY_POOL_SIZE = 4
ANALYSTS_POOL_SIZE = 3
WAIT_SECONDS = 5
_CLOSING_SECONDS = 2
_AWAY = "The database is busy or away. Try again shortly."

_OUTAGES = (
    OSError,
    asyncpg.PostgresConnectionError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.InvalidAuthorizationSpecificationError,
    # What asyncpg raises for a query that is sent just as the server closes the connection.
    asyncpg.InternalClientError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.ReadOnlySQLTransactionError,
)


class Lock(IntEnum):
    """Advisory locks, numbered away from those of any other program in the database."""

    MIGRATE = 0x50555A01
    CONTENT = 0x50555A02
    SCHEDULE = 0x50555A03


class Database:
    def __init__(self, pool: Pool, busy_pool: Pool, monitor: ConnectionMonitor) -> None:
        self._pool = pool
        self._busy_pool = busy_pool
        self._monitor = monitor

    def usage(self) -> dict[str, int]:
        """Connections that are busy or idle, and work that is waiting for one."""
        pools = self._pool, self._busy_pool
        idle = sum(pool.get_idle_size() for pool in pools)
        busy = sum(pool.get_size() for pool in pools) - idle
        return {"busy": busy, "idle": idle, "waiting": max(0, self._monitor.in_progress - busy)}

    def connection(self) -> AbstractAsyncContextManager[Connection]:
        return self._borrow(self._pool)

    def busy_connection(self) -> AbstractAsyncContextManager[Connection]:
        """Only for the few statements that every player causes, such as a move or a commit.

        Each is planned once, and may use nothing but index scans and nested loops. That is slow
        for any other kind of statement. PostgreSQL keeps plans by connection, so these connections
        have a pool of their own.
        """
        return self._borrow(self._busy_pool)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.connection() as connection, connection.transaction():
            yield connection

    @asynccontextmanager
    async def snapshot(self) -> AsyncIterator[Connection]:
        """For several reads that must agree with each other."""
        async with (
            self.connection() as connection,
            connection.transaction(isolation="repeatable_read", readonly=True),
        ):
            yield connection

    @asynccontextmanager
    async def _borrow(self, pool: Pool) -> AsyncIterator[Connection]:
        monitor = self._monitor
        if monitor.is_away:
            raise UnavailableError(_AWAY)
        monitor.in_progress += 1
        try:
            # A deadline costs a task and a timer, and an idle connection needs none.
            connection = await pool.acquire(timeout=None if pool.get_idle_size() else WAIT_SECONDS)
            try:
                yield connection
            except asyncpg.InterfaceError as error:
                # asyncpg raises this both for a closed connection and for our own mistakes.
                if _is_closed(connection):
                    raise ConnectionError("the connection was closed") from error
                raise
            finally:
                await pool.release(connection, timeout=WAIT_SECONDS)
            monitor.done += 1
        except _OUTAGES as error:
            if isinstance(error, asyncpg.ReadOnlySQLTransactionError):
                monitor.reconnect_to_primary()
            raise UnavailableError(_AWAY) from error
        except asyncpg.InterfaceError as error:
            if pool.is_closing():
                raise UnavailableError(_AWAY) from error
            raise
        finally:
            monitor.in_progress -= 1


@asynccontextmanager
async def open_database(url: str, *, for_analysts: bool = False) -> AsyncIterator[Database]:
    """The analysts' pool connects on first use, so a replica that is away stops nothing else."""
    with _explained():
        monitor = ConnectionMonitor(Hosts(url, read_only=for_analysts), one_server=not for_analysts)
        if for_analysts:
            pool = await _new_pool(
                monitor, ANALYSTS_POOL_SIZE, session.ANALYSTS, "puzzlery analytics"
            )
        else:
            pool = await _new_pool(monitor, POOL_SIZE, session.ORDINARY, "puzzlery")
            await pool.release(await pool.acquire(timeout=WAIT_SECONDS))
        busy_pool = await _new_pool(monitor, BUSY_POOL_SIZE, session.BUSY, "puzzlery")
    monitoring = asyncio.create_task(monitor.run())
    try:
        yield Database(pool, busy_pool, monitor)
    finally:
        monitoring.cancel()
        with suppress(*_OUTAGES):
            await asyncio.wait_for(
                asyncio.gather(pool.close(), busy_pool.close()), _CLOSING_SECONDS
            )


async def _new_pool(
    monitor: ConnectionMonitor, size: int, settings: dict[str, str], name: str
) -> Pool:
    return await asyncpg.create_pool(
        min_size=0,
        max_size=size,
        timeout=WAIT_SECONDS,
        # The writes of a batch come in many combinations.
        statement_cache_size=500,
        command_timeout=session.STATEMENT_SECONDS,
        server_settings={"application_name": name},
        connect=partial(monitor.connect, partial(session.prepare, settings)),
        reset=_keep_session,
    )


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (*_OUTAGES, ValueError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        cause = str(error) or "no answer"
        raise UnavailableError(f"Cannot connect to the database: {cause}") from error


async def take_lock(connection: Connection, lock: Lock) -> None:
    """Wait for a site-wide lock, which the end of the transaction releases."""
    await connection.execute("select pg_advisory_xact_lock($1)", lock.value)


def columns(rows: Iterable[Sequence[Any]]) -> list[tuple[Any, ...]]:
    """Turn rows into one array a column, as `unnest` takes them."""
    return list(zip(*rows, strict=True))


def array_text(values: Collection[Any]) -> str:
    """For `$1::text::integer[]` and the like, on the busiest paths: asyncpg's arrays are slow.

    It takes finite numbers, booleans, dates, times, text and None. Bytes come as text, in base64.
    Unlike asyncpg, it does not turn the first and last dates into infinities.
    """
    # Until JSON needs an escape, it writes all of these as PostgreSQL does.
    written = msgspec.json.encode(tuple(values))[1:-1].decode()
    if "\\" in written:
        written = ",".join("null" if text is None else _quoted(text) for text in values)
    return "{" + written + "}"


def text_columns(rows: Iterable[Sequence[Any]]) -> list[str]:
    return [array_text(column) for column in zip(*rows, strict=True)]


def _quoted(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


async def _keep_session(_connection: RawConnection) -> None:
    """Nothing here changes a session, so the pool's reset query would be a wasted round trip."""


def _is_closed(connection: Connection) -> bool:
    try:
        return connection.is_closed()
    except asyncpg.InterfaceError:
        # The pool takes a connection back as soon as it closes, and then refuses any use of it.
        return True
