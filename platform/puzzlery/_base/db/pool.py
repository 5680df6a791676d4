"""Connections. Hold one for a unit of work, and never take a second inside it."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from enum import IntEnum
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg

from puzzlery._base.db import session
from puzzlery._base.db.faults import OUTAGES, WRITE_FAILURES, cause_of
from puzzlery._base.db.hosts import Connection as Connection
from puzzlery._base.db.hosts import Hosts, RawConnection
from puzzlery._base.db.monitor import ConnectionMonitor
from puzzlery._base.db.url import parse_url
from puzzlery._base.errors import DatabaseUnavailableError, ForbiddenError, UnavailableError
from puzzlery._base.languages import english_json

if TYPE_CHECKING:
    Pool: TypeAlias = asyncpg.Pool[asyncpg.Record]
else:
    Pool = asyncpg.Pool

POOL_SIZE = 6
BUSY_POOL_SIZE = 4
ANALYSTS_POOL_SIZE = 3
WAIT_SECONDS = 5
LOCK_SECONDS = 2
_CLOSING_SECONDS = 2
# About a megabyte in a new file, since a small write may fit in a page that is already on the disk.
_TRIAL_WRITE = """
    create temporary table trial_write on commit drop as
    select repeat('x', 1000) from generate_series(1, 1000)
"""


class Lock(IntEnum):
    """Advisory locks, numbered away from those of any other program in the database."""

    MIGRATE = 0x50555A01
    CONTENT = 0x50555A02
    SCHEDULE = 0x50555A03


class Database:
    def __init__(
        self,
        pool: Pool,
        busy_pool: Pool,
        monitor: ConnectionMonitor,
        transaction_settings: dict[str, str] | None,
    ) -> None:
        """`transaction_settings` are for a pooler in transaction mode, which keeps no session."""
        self._transaction_settings = transaction_settings
        self._write_has_failed = False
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
            await self._apply_settings(connection)
            yield connection

    @asynccontextmanager
    async def snapshot(self, exported: str | None = None) -> AsyncIterator[Connection]:
        """For several reads that must agree with each other, or with an `exported` snapshot."""
        async with (
            self.connection() as connection,
            connection.transaction(isolation="repeatable_read", readonly=True),
        ):
            if exported:
                await _import_snapshot(connection, exported)
            await self._apply_settings(connection)
            yield connection

    async def check_writes(self) -> None:
        """After a write has failed, as on a full disk, raise until a trial write succeeds."""
        if not self._write_has_failed:
            return
        # A role that may not make temporary tables has no way to try.
        with suppress(asyncpg.InsufficientPrivilegeError):
            async with self.transaction() as connection:
                await connection.execute(_TRIAL_WRITE)
        self._write_has_failed = False

    async def _apply_settings(self, connection: Connection) -> None:
        if self._transaction_settings is not None:
            await session.begin_pooled(self._transaction_settings, connection)

    @asynccontextmanager
    async def _borrow(self, pool: Pool) -> AsyncIterator[Connection]:
        """Turns every outage into one error, which the server answers with 503."""
        monitor = self._monitor
        if monitor.is_away:
            raise DatabaseUnavailableError(monitor.away_cause)
        monitor.in_progress += 1
        try:
            connection = await _acquire(pool)
            try:
                yield connection
            except (asyncpg.InterfaceError, OSError) as error:
                # These may also be our own mistakes, or the errors of some file.
                if _is_closed(connection):
                    # asyncpg's rollback fails on a closed connection, and hides the first error.
                    first = error.__context__
                    cause = cause_of(first if isinstance(first, OUTAGES) else error)
                    raise DatabaseUnavailableError(cause) from error
                raise
            finally:
                await pool.release(connection, timeout=WAIT_SECONDS)
            monitor.done += 1
        except OUTAGES as error:
            self._write_has_failed |= isinstance(error, WRITE_FAILURES)
            if isinstance(error, asyncpg.ReadOnlySQLTransactionError):
                monitor.reconnect_to_primary()
            raise DatabaseUnavailableError(cause_of(error)) from error
        finally:
            monitor.in_progress -= 1


async def _import_snapshot(connection: Connection, exported: str) -> None:
    """`exported` is from `pg_export_snapshot`. This must be the transaction's first statement."""
    try:
        await connection.execute(f"set transaction snapshot '{exported}'")
    # The second is from PostgreSQL 17.
    except (asyncpg.InvalidParameterValueError, asyncpg.UndefinedObjectError):
        raise DatabaseUnavailableError(
            "a second connection did not find the first one's snapshot. If the URL leads to "
            "several servers, name just one."
        ) from None


async def _acquire(pool: Pool) -> Connection:
    try:
        # A deadline costs a task and a timer, and an idle connection needs none.
        return await pool.acquire(timeout=None if pool.get_idle_size() else WAIT_SECONDS)
    except TimeoutError as error:
        cause = f"no connection was free, or could be made, within {WAIT_SECONDS} seconds."
        raise DatabaseUnavailableError(cause) from error
    except asyncpg.InterfaceError as error:
        # The pool is closing.
        raise DatabaseUnavailableError(cause_of(error)) from error


@asynccontextmanager
async def open_database(url: str, *, for_analysts: bool = False) -> AsyncIterator[Database]:
    """The analysts' pool connects on first use, so a replica that is away stops nothing else."""
    parsed = parse_url(url)
    monitor = ConnectionMonitor(Hosts(parsed, read_only=for_analysts), one_server=not for_analysts)
    connect_seconds = parsed.connect_seconds or WAIT_SECONDS

    async def new_pool(size: int, settings: dict[str, str]) -> Pool:
        is_pooled = parsed.pools_transactions
        prepare = session.prepare_pooled if is_pooled else partial(session.prepare, settings)
        name = "puzzlery analytics" if for_analysts else "puzzlery"
        return await asyncpg.create_pool(
            min_size=0,
            max_size=size,
            timeout=connect_seconds,
            # The writes of a batch come in many combinations.
            statement_cache_size=500,
            command_timeout=session.STATEMENT_SECONDS,
            # The other settings are not start-up parameters, since PgBouncer refuses those.
            server_settings={"application_name": name},
            connect=partial(monitor.connect, prepare),
            reset=_keep_session,
        )

    settings = session.ANALYSTS if for_analysts else session.ORDINARY
    pool = await new_pool(ANALYSTS_POOL_SIZE if for_analysts else POOL_SIZE, settings)
    busy_pool = await new_pool(BUSY_POOL_SIZE, session.BUSY)
    if not for_analysts:
        try:
            await pool.release(await pool.acquire(timeout=connect_seconds))
        except OUTAGES as error:
            raise UnavailableError(f"Cannot connect to the database: {cause_of(error)}") from error
    monitoring = asyncio.create_task(monitor.run())
    try:
        yield Database(pool, busy_pool, monitor, settings if parsed.pools_transactions else None)
    except asyncpg.InsufficientPrivilegeError as error:
        raise ForbiddenError(
            f"The database refuses this role: {cause_of(error)} It needs CREATE on the database "
            "and on the schema public, and must own the site's tables. Making it the database's "
            "owner gives it the first two: ALTER DATABASE name OWNER TO role."
        ) from None
    finally:
        monitoring.cancel()
        with suppress(*OUTAGES, OSError):
            await asyncio.wait_for(
                asyncio.gather(pool.close(), busy_pool.close()), _CLOSING_SECONDS
            )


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
    written = english_json(tuple(values))[1:-1].decode()
    if "\\" in written:
        written = ",".join("null" if text is None else _quoted(text) for text in values)
    return "{" + written + "}"


def text_columns(rows: Iterable[Sequence[Any]]) -> list[str]:
    """As `array_text` of each column."""
    fields = columns(rows)
    # One call encodes them all, unless some text needs an escape or looks like a column's end.
    written = english_json(fields)[2:-2].decode()
    if "\\" not in written and len(parts := written.split("],[")) == len(fields):
        return [f"{{{part}}}" for part in parts]
    return [array_text(column) for column in fields]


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


async def limit_lock_waits(connection: Connection) -> None:
    """For a transaction that locks a whole table. Plays queue behind it even while it waits."""
    await connection.execute(f"set local lock_timeout = '{LOCK_SECONDS}s'")
