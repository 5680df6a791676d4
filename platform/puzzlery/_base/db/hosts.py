"""Connecting to whichever of a URL's hosts is the right one just now."""

import asyncio
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeAlias
from urllib.parse import parse_qsl, unquote, urlsplit

import asyncpg

if TYPE_CHECKING:
    Link: TypeAlias = asyncpg.Connection[asyncpg.Record]
else:
    Link = asyncpg.Connection

_HEAD_START_SECONDS = 0.25


class Hosts:
    """asyncpg gives all hosts one time limit, so a silent one would hide those after it."""

    def __init__(self, url: str, *, read_only: bool) -> None:
        self._url = url
        query = dict(parse_qsl(urlsplit(url).query))
        self._places = _places(urlsplit(url).netloc.rpartition("@")[2], query)
        wanted = query.get("target_session_attrs")
        if wanted is None and len(self._places) > 1 and not read_only:
            wanted = "read-write"
        elif wanted == "read-write" and read_only:
            # asyncpg would take our own read-only session for a server that cannot write.
            wanted = "primary"
        elif wanted == "prefer-standby":
            self._places = [{}]  # That choice needs all hosts side by side.
        self._wanted: Any = wanted

    async def connect(self, **options: Any) -> Link:
        """The host that answered last time gets a head start."""
        untried = list(self._places)
        attempts: dict[asyncio.Task[Link], dict[str, Any]] = {}
        failure: BaseException | None = None
        try:
            while untried or attempts:
                if untried:
                    place = untried.pop(0)
                    attempts[asyncio.create_task(self._connect(place | options))] = place
                done, _ = await asyncio.wait(
                    attempts,
                    timeout=_HEAD_START_SECONDS if untried else None,
                    return_when=asyncio.FIRST_COMPLETED,
                )
                for attempt in done:
                    place = attempts.pop(attempt)
                    if attempt.exception() is None:
                        self._places.sort(key=lambda each: each is not place)
                        return attempt.result()
                    failure = failure or attempt.exception()
        finally:
            for attempt in attempts:
                attempt.add_done_callback(_discard)
                attempt.cancel()
        assert failure is not None
        raise failure

    async def _connect(self, options: dict[str, Any]) -> Link:
        link: Link = await asyncpg.connect(self._url, target_session_attrs=self._wanted, **options)
        return link


def _discard(attempt: "asyncio.Task[Link]") -> None:
    with suppress(Exception, asyncio.CancelledError):
        attempt.result().terminate()


def _places(written: str, query: dict[str, str]) -> list[dict[str, Any]]:
    """Each host and port as options. A lone host needs none."""
    hosts = (written or query.get("host", "")).split(",")
    if len(hosts) == 1:
        return [{}]
    ports = query.get("port", "").split(",")
    places = []
    for host, port in zip(hosts, ports * len(hosts), strict=False):
        name, _, own_port = host.rpartition(":")
        if not (name and own_port.isdigit()):
            name, own_port = host, port
        places.append({"host": unquote(name).strip("[]"), "port": int(own_port or 0) or None})
    return places
