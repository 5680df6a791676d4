"""Connecting to a database whose URL may list several hosts."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.parse import parse_qsl, unquote, urlsplit

import asyncpg

if TYPE_CHECKING:
    RawConnection: TypeAlias = asyncpg.Connection[asyncpg.Record]
else:
    RawConnection = asyncpg.Connection

_HEAD_START_SECONDS = 0.25


class Hosts:
    """Tries the hosts side by side. asyncpg would spend its whole time limit on a silent one."""

    def __init__(self, url: str, *, read_only: bool) -> None:
        self._url = url
        query = dict(parse_qsl(urlsplit(url).query))
        self._addresses = _addresses(urlsplit(url).netloc.rpartition("@")[2], query)
        wanted = query.get("target_session_attrs")
        if wanted is None and len(self._addresses) > 1 and not read_only:
            wanted = "read-write"
        elif wanted == "read-write" and read_only:
            # asyncpg would take our own read-only session for a server that cannot write.
            wanted = "primary"
        elif wanted == "prefer-standby":
            self._addresses = [{}]  # That choice needs all hosts side by side.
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
            self._url, target_session_attrs=self._wanted, **options
        )
        return connection


def _discard(attempt: "asyncio.Task[RawConnection]") -> None:
    with suppress(Exception, asyncio.CancelledError):
        attempt.result().terminate()


def _addresses(written: str, query: dict[str, str]) -> list[dict[str, Any]]:
    """Each host and port as options. A lone host needs none."""
    hosts = (written or query.get("host", "")).split(",")
    if len(hosts) == 1:
        return [{}]
    ports = query.get("port", "").split(",")
    addresses = []
    for host, port in zip(hosts, ports * len(hosts), strict=False):
        name, _, own_port = host.rpartition(":")
        if not (name and own_port.isdigit()):
            name, own_port = host, port
        addresses.append({"host": unquote(name).strip("[]"), "port": int(own_port or 0) or None})
    return addresses
