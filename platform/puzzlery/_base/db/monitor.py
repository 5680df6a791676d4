"""Noticing a database that has gone silent or been replaced, which no socket would tell us."""

import asyncio
import datetime as dt
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import asyncpg

from puzzlery._base.db.hosts import Hosts, Link

# Time is counted in ticks, so that a stall of this process does not look like the database's.
TICK_SECONDS = 0.25
_TICKS_TO_SUSPECT = 4
_TICKS_TO_ANSWER = 12

_log = logging.getLogger(__name__)


class Lookout:
    """Makes a pool's connections, and ends them when their server is no longer the one to ask."""

    def __init__(
        self, hosts: Hosts, prepare: Callable[[Link], Awaitable[None]], *, one_server: bool
    ) -> None:
        self._hosts = hosts
        self._prepare = prepare
        self._one_server = one_server
        self._links: set[Link] = set()
        self._server_started: dt.datetime | None = None
        self._could_connect = False
        self.is_away = False
        # Units of work that hold or wait for a connection, and those that have ended well.
        self.in_hand = 0
        self.done = 0

    async def connect(self, *_: Any, **options: Any) -> Link:
        if self.is_away:
            raise ConnectionError("no answer")
        try:
            link = await self._open(options)
        except Exception as error:
            cause = str(error) or "no answer"
            # Once for each outage. A failure at the start is the caller's to explain.
            if self._could_connect:
                _log.error("Cannot connect to the database: %s", cause)
            self._could_connect = False
            # Whatever the server's reason, it is an outage and no fault of a request's.
            raise ConnectionError(cause) from error
        self._could_connect = True
        self._links = {each for each in self._links if not each.is_closed()} | {link}
        return link

    async def _open(self, options: dict[str, Any]) -> Link:
        link = await self._hosts.connect(**options)
        try:
            await self._prepare(link)
            await self._identify(link)
        except BaseException:
            link.terminate()
            raise
        return link

    def look_for_primary(self) -> None:
        """For when a write is refused. New connections try each host again."""
        if self._one_server:
            self._drop_connections()

    def _drop_connections(self) -> None:
        for link in self._links:
            link.terminate()

    async def run(self) -> None:
        """Run until cancelled. It asks the database only when work has stalled."""
        stalled = 0
        while True:
            done = self.done
            await asyncio.sleep(TICK_SECONDS)
            stalled = stalled + 1 if self.in_hand and self.done == done else 0
            if self.is_away or stalled >= _TICKS_TO_SUSPECT:
                stalled = 0
                self._note(is_away=not await self._answers() and self.done == done)

    def _note(self, *, is_away: bool) -> None:
        was_away, self.is_away = self.is_away, is_away
        if is_away and not was_away:
            _log.error("The database does not answer. Requests get 503 until it does.")
            self._drop_connections()
        elif was_away and not is_away:
            _log.info("The database answers again.")

    async def _answers(self) -> bool:
        asking = asyncio.create_task(self._ask())
        try:
            for _ in range(_TICKS_TO_ANSWER):
                await asyncio.wait([asking], timeout=TICK_SECONDS)
                if asking.done():
                    return asking.result()
            return False
        finally:
            asking.cancel()

    async def _ask(self) -> bool:
        try:
            link = await self._hosts.connect()
            try:
                await self._identify(link)
            finally:
                link.terminate()
        except Exception as error:
            # A server that has no room for one more may still be serving the rest.
            return isinstance(error, asyncpg.TooManyConnectionsError)
        return True

    async def _identify(self, link: Link) -> None:
        started = await link.fetchval("select pg_postmaster_start_time()")
        if self._one_server and self._server_started not in (None, started):
            _log.warning("The database has restarted, or another server has taken its place.")
            self._drop_connections()
        self._server_started = started
