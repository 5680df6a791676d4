"""Noticing that the database has gone silent or been replaced. No socket reports either."""

import asyncio
import datetime as dt
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import asyncpg

from puzzlery._base.db.faults import cause_of
from puzzlery._base.db.hosts import Hosts, RawConnection

# Time is counted in ticks, so that a stall of this process does not look like the database's.
TICK_SECONDS = 0.25
_TICKS_TO_SUSPECT = 4
_TICKS_TO_ANSWER = 12
_SILENT = "it does not answer."

_Prepare = Callable[[RawConnection], Awaitable[None]]

_log = logging.getLogger(__name__)


class ConnectionMonitor:
    """Opens the pools' connections, and drops them when their server is lost or replaced."""

    def __init__(self, hosts: Hosts, *, one_server: bool) -> None:
        self._hosts = hosts
        self._one_server = one_server
        self._connections: set[RawConnection] = set()
        self._server_started: dt.datetime | None = None
        self.is_away = False
        self.away_cause = _SILENT
        # Units of work that hold or wait for a connection, and those that have ended well.
        self.in_progress = 0
        self.done = 0

    async def connect(self, prepare: _Prepare, *_: Any, **options: Any) -> RawConnection:
        if self.is_away:
            raise ConnectionError(self.away_cause)
        try:
            connection = await self._open(prepare, options)
        except Exception as error:
            # Whatever the server's reason, requests should see an outage.
            raise ConnectionError(cause_of(error)) from error
        self._connections = {each for each in self._connections if not each.is_closed()} | {
            connection
        }
        return connection

    async def _open(self, prepare: _Prepare, options: dict[str, Any]) -> RawConnection:
        connection = await self._hosts.connect(**options)
        try:
            await prepare(connection)
            await self._check_for_restart(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection

    def reconnect_to_primary(self) -> None:
        """For when a write is refused. New connections try each host again."""
        if self._one_server:
            self._drop_connections()

    def _drop_connections(self) -> None:
        for connection in self._connections:
            connection.terminate()

    async def run(self) -> None:
        """Run until cancelled. It probes the database only when work has stalled."""
        stalled = 0
        while True:
            done = self.done
            await asyncio.sleep(TICK_SECONDS)
            stalled = stalled + 1 if self.in_progress and self.done == done else 0
            if self.is_away or stalled >= _TICKS_TO_SUSPECT:
                stalled = 0
                self._record(is_away=not await self._probe_in_time() and self.done == done)

    def _record(self, *, is_away: bool) -> None:
        was_away, self.is_away = self.is_away, is_away
        if is_away and not was_away:
            _log.error("The database does not answer. Requests get 503 until it does.")
            self._drop_connections()
        elif was_away and not is_away:
            _log.info("The database answers again.")

    async def _probe_in_time(self) -> bool:
        probing = asyncio.create_task(self._probe())
        try:
            for _ in range(_TICKS_TO_ANSWER):
                await asyncio.wait([probing], timeout=TICK_SECONDS)
                if probing.done():
                    return probing.result()
            self.away_cause = _SILENT
            return False
        finally:
            probing.cancel()

    async def _probe(self) -> bool:
        try:
            connection = await self._hosts.connect()
            try:
                await self._check_for_restart(connection)
            finally:
                connection.terminate()
        except Exception as error:
            self.away_cause = cause_of(error)
            # A server that has no room for this connection may still be serving the others.
            return isinstance(error, asyncpg.TooManyConnectionsError)
        return True

    async def _check_for_restart(self, connection: RawConnection) -> None:
        started = await connection.fetchval("select pg_postmaster_start_time()")
        if self._one_server and self._server_started not in (None, started):
            _log.warning("The database has restarted, or another server has taken its place.")
            self._drop_connections()
        self._server_started = started
