"""Connections. Hold one for a unit of work, and never take a second inside it."""

import asyncio
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from enum import IntEnum
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg
import msgspec
from asyncpg.pool import PoolConnectionProxy

from puzzlery._base.db.hosts import Hosts
from puzzlery._base.db.monitor import Lookout
from puzzlery._base.errors import UnavailableError

if TYPE_CHECKING:
    Connection: TypeAlias = PoolConnectionProxy[asyncpg.Record]
else:
    Connection = PoolConnectionProxy

POOL_SIZE = 10
WAIT_SECONDS = 5
STATEMENT_SECONDS = 30
_CLOSING_SECONDS = 2
_AWAY = "The database is busy or away. Try again shortly."
_OLDEST_POSTGRES = 15
_JSONB_VERSION = b"\x01"

_SESSION = {
    "application_name": "puzzlery",
    # Statements here are short index look-ups, where planning would cost more than running.
    "jit": "off",
    "plan_cache_mode": "force_generic_plan",
    # Such a plan is kept, so one that was made while a table was empty must still use its index.
    # For the same reason, arrays of keys meet a growing table through `lateral (... limit 1)`.
    "enable_seqscan": "off",
    "enable_bitmapscan": "off",
    "enable_hashjoin": "off",
    "enable_mergejoin": "off",
    # A server that hangs in mid-transaction must not hold its locks for long.
    "idle_in_transaction_session_timeout": f"{STATEMENT_SECONDS}s",
}

ANALYSTS_POOL_SIZE = 3
ANALYSTS_SECONDS = 15
# Each of these statements reads much and runs once, so it gets the whole planner.
_ANALYSTS_SESSION = {
    "application_name": "puzzlery analytics",
    "jit": "off",
    "plan_cache_mode": "force_custom_plan",
    "default_transaction_read_only": "on",
    "statement_timeout": f"{ANALYSTS_SECONDS}s",
    "idle_in_transaction_session_timeout": "60s",
    "work_mem": "64MB",
    "datestyle": "ISO",
    "extra_float_digits": "1",
}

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
    def __init__(self, pool: "asyncpg.Pool[asyncpg.Record]", lookout: Lookout) -> None:
        self._pool = pool
        self._lookout = lookout

    def usage(self) -> dict[str, int]:
        """Connections that are busy or idle, and work that is waiting for one."""
        idle = self._pool.get_idle_size()
        busy = self._pool.get_size() - idle
        return {"busy": busy, "idle": idle, "waiting": max(0, self._lookout.in_hand - busy)}

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        lookout = self._lookout
        if lookout.is_away:
            raise UnavailableError(_AWAY)
        lookout.in_hand += 1
        try:
            # A deadline costs a task and a timer, and an idle connection needs none.
            wait = None if self._pool.get_idle_size() else WAIT_SECONDS
            connection = await self._pool.acquire(timeout=wait)
            try:
                yield connection
            finally:
                await self._pool.release(connection, timeout=WAIT_SECONDS)
            lookout.done += 1
        except (*_OUTAGES, asyncpg.InterfaceError) as error:
            # asyncpg reports both a closed connection and our own misuse as InterfaceError.
            if isinstance(error, asyncpg.InterfaceError) and not _is_closed(error):
                raise
            if isinstance(error, asyncpg.ReadOnlySQLTransactionError):
                lookout.look_for_primary()
            raise UnavailableError(_AWAY) from error
        finally:
            lookout.in_hand -= 1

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
async def open_database(url: str, *, for_analysts: bool = False) -> AsyncIterator[Database]:
    """The analysts' connects only when asked, so that a replica that is away stops nothing else."""
    with _explained():
        hosts = Hosts(url, read_only=for_analysts)
        lookout = Lookout(hosts, _prepare, one_server=not for_analysts)
        pool = await asyncpg.create_pool(
            min_size=0,
            max_size=ANALYSTS_POOL_SIZE if for_analysts else POOL_SIZE,
            timeout=WAIT_SECONDS,
            # The writes of a batch come in many combinations.
            statement_cache_size=500,
            command_timeout=STATEMENT_SECONDS,
            server_settings=_ANALYSTS_SESSION if for_analysts else _SESSION,
            connect=lookout.connect,
            reset=_keep_session,
        )
        if not for_analysts:
            await pool.release(await pool.acquire(timeout=WAIT_SECONDS))
    watching = asyncio.create_task(lookout.run())
    try:
        yield Database(pool, lookout)
    finally:
        watching.cancel()
        with suppress(*_OUTAGES):
            await asyncio.wait_for(pool.close(), _CLOSING_SECONDS)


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


async def _prepare(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    version = connection.get_server_version().major
    if version < _OLDEST_POSTGRES:
        raise ValueError(f"it is PostgreSQL {version}, and {_OLDEST_POSTGRES} or later is needed")
    if connection.get_settings().server_encoding != "UTF8":
        raise ValueError("its encoding is not UTF8")
    encode, decode = msgspec.json.encode, msgspec.json.decode
    await connection.set_type_codec(
        "json", schema="pg_catalog", format="binary", encoder=encode, decoder=decode
    )
    await connection.set_type_codec(
        "jsonb",
        schema="pg_catalog",
        format="binary",
        encoder=lambda value: _JSONB_VERSION + encode(value),
        decoder=lambda data: decode(data[1:]),
    )
    # A reply promises a durable commit, whatever the database's default is.
    await connection.execute(
        "select set_config('synchronous_commit', 'on', false)"
        " where current_setting('synchronous_commit') = 'off'"
    )


async def _keep_session(_connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    """Nothing here changes a session, so the pool's reset query would be a wasted round trip."""


def _is_closed(error: asyncpg.InterfaceError) -> bool:
    return any(word in str(error) for word in ("closed", "closing", "released"))
