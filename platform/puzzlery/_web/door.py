"""What every request passes through: it is admitted or shed, and counted. Keep it cheap."""

import asyncio
import logging
from bisect import bisect_left
from collections.abc import Awaitable
from time import perf_counter
from typing import Any

from litestar import Request
from litestar.types import ASGIApp

from puzzlery._errors import PuzzleryError, UnavailableError
from puzzlery._operations.traffic import NO_ROUTE, SECONDS, Traffic
from puzzlery._web.problems import present

MAX_IN_FLIGHT = 1_000
# Beyond those, so that an overloaded site can still be watched.
_KEPT_FOR_METRICS = 16
# A body gets this long, and more for each byte that has come.
BODY_SECONDS = 20.0
_BODY_BYTES_A_SECOND = 10_000
_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"})

_log = logging.getLogger("puzzlery.requests")


class _SlowBodyError(PuzzleryError):
    status = 408


class Door:
    def __init__(self, inner: ASGIApp, traffic: Traffic, *, logs_requests: bool) -> None:
        self._inner = inner
        self._traffic = traffic
        self._logs_requests = logs_requests

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await self._inner(scope, receive, send)
        if scope["path"] == "/live":
            return await _say_alive(send)
        traffic = self._traffic
        if traffic.in_flight >= MAX_IN_FLIGHT and not self._has_spare_place(scope):
            traffic.shed += 1
            return await _turn_away(scope, receive, send)
        exchange = _Exchange(receive, send)
        traffic.in_flight += 1
        began = perf_counter()
        try:
            await self._inner(scope, exchange.receive, exchange.send)
        finally:
            seconds = perf_counter() - began
            traffic.in_flight -= 1
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route = scope.get("path_template", NO_ROUTE)
            counts = traffic.requests[method, route, exchange.status]
            counts[bisect_left(SECONDS, seconds)] += 1
            counts[-1] += seconds
            if self._logs_requests:
                facts = {"method": method, "route": route, "status": exchange.status}
                facts["seconds"] = round(seconds, 4)
                _log.info("%s %s %d", method, route, exchange.status, extra={"facts": facts})
        return None

    def _has_spare_place(self, scope: Any) -> bool:
        is_scrape: bool = scope["path"] == "/metrics"
        return is_scrape and self._traffic.in_flight < MAX_IN_FLIGHT + _KEPT_FOR_METRICS


class _Exchange:
    __slots__ = ("_patience", "_receive", "_send", "status")

    def __init__(self, receive: Any, send: Any) -> None:
        self._receive = receive
        self._send = send
        self._patience: float | None = BODY_SECONDS
        self.status = 500

    def send(self, message: Any) -> Awaitable[None]:
        if "status" in message:
            self.status = message["status"]
        sending: Awaitable[None] = self._send(message)
        return sending

    async def receive(self) -> Any:
        if self._patience is None:
            return await self._receive()
        began = perf_counter()
        try:
            async with asyncio.timeout(self._patience):
                message = await self._receive()
        except TimeoutError:
            raise _SlowBodyError("The body came too slowly. Send it again.") from None
        if message.get("more_body"):
            self._patience += len(message["body"]) / _BODY_BYTES_A_SECOND - perf_counter() + began
        else:
            self._patience = None
        return message


async def _say_alive(send: Any) -> None:
    headers = [(b"content-type", b"text/plain"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"alive\n"})


async def _turn_away(scope: Any, receive: Any, send: Any) -> None:
    request: Request[Any, Any, Any] = Request(scope, receive, send)
    reply = present(request, UnavailableError("The site is too busy just now. Try again shortly."))
    await reply.to_asgi_response(None, request)(scope, receive, send)
