"""Connecting to a database whose URL may list several hosts."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg
from asyncpg.pool import PoolConnectionProxy

from puzzlery._base.db.url import DatabaseUrl

if TYPE_CHECKING:
    RawConnection: TypeAlias = asyncpg.Connection[asyncpg.Record]
    Connection: TypeAlias = PoolConnectionProxy[asyncpg.Record]
else:
    Connection = PoolConnectionProxy
    RawConnection = asyncpg.Connection

_HEAD_START_SECONDS = 0.25


class Hosts:
    """Tries the hosts side by side. asyncpg would spend its whole time limit on a silent one."""

    def __init__(self, url: DatabaseUrl, *, read_only: bool) -> None:
        self._url = url
        self._addresses = list(url.addresses)
        wanted = url.target_session_attrs
        if wanted is None and len(self._addresses) > 1 and not read_only:
            wanted = "read-write"
        elif wanted == "read-write" and read_only:
            # Analysts may use a primary on which writing has been turned off.
            wanted = "primary"
        elif wanted == "prefer-standby":
            self._addresses = [{}]  # asyncpg makes that choice, and needs all the hosts for it.
        self._wanted: Any = wanted

    async def connect(self, **options: Any) -> RawConnection:
        """The host that answered last time gets a head start."""
        untried = list(self._addresses)
        attempts: dict[asyncio.Task[RawConnection], dict[str, Any]] = {}
        failure: BaseException | None = None
        try:
            while untried or attempts:
                if untried:
                    address = untried.pop(0)
                    attempts[asyncio.create_task(self._connect(address | options))] = address
                done, _ = await asyncio.wait(
                    attempts,
                    timeout=_HEAD_START_SECONDS if untried else None,
                    return_when=asyncio.FIRST_COMPLETED,
                )
                for attempt in done:
                    address = attempts.pop(attempt)
                    if attempt.exception() is None:
                        self._addresses.sort(key=lambda each: each is not address)
                        return attempt.result()
                    failure = failure or attempt.exception()
        finally:
            for attempt in attempts:
                attempt.add_done_callback(_discard)
                attempt.cancel()
        assert failure is not None
        raise failure

    async def _connect(self, options: dict[str, Any]) -> RawConnection:
        connection: RawConnection = await asyncpg.connect(
            self._url.dsn, target_session_attrs=self._wanted, **options | self._url.options
        )
        return connection


def _discard(attempt: "asyncio.Task[RawConnection]") -> None:
    with suppress(Exception, asyncio.CancelledError):
        attempt.result().terminate()
