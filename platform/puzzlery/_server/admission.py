"""What every request passes through: it is admitted or shed, and counted. Keep it cheap."""

import asyncio
import logging
from bisect import bisect_left
from collections.abc import Awaitable
from time import perf_counter
from typing import Any

from litestar import Request
from litestar.types import ASGIApp

from puzzlery._base.errors import PuzzleryError, UnavailableError
from puzzlery._base.web import cookie
from puzzlery._features.operations.traffic import NO_ROUTE, SECONDS, Traffic
from puzzlery._server.problems import send_problem

MAX_IN_FLIGHT = 1_000
# Beyond those, so that an overloaded site can still be watched.
_KEPT_FOR_METRICS = 16
# A body gets this long, and more for each byte that has come.
BODY_SECONDS = 20.0
_BODY_BYTES_A_SECOND = 10_000
_LOOK_EVERY_SECONDS = 0.5
_SEE_OFF_SECONDS = 2
_BUSY = "The site is too busy just now. Try again shortly."
_METHODS = frozenset({"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"})

_Readers = dict["_Exchange", "asyncio.Task[Any] | None"]

_log = logging.getLogger("puzzlery.requests")


class _SlowBodyError(PuzzleryError):
    status = 408


class Door:
    def __init__(self, inner: ASGIApp, traffic: Traffic, *, logs_requests: bool) -> None:
        self._inner = inner
        self._traffic = traffic
        self._logs_requests = logs_requests
        self._readers: _Readers = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await self._inner(scope, receive, send)
        if scope["path"] == "/live":
            return await _say_alive(send)
        traffic = self._traffic
        if traffic.in_flight >= MAX_IN_FLIGHT and not self._has_spare_place(scope):
            traffic.shed += 1
            return await send_problem(Request(scope, receive, send), UnavailableError(_BUSY))
        began = perf_counter()
        exchange = _Exchange(scope, receive, send, self._readers, began + BODY_SECONDS)
        traffic.in_flight += 1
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

    async def end_slow_bodies(self) -> None:
        """Run until cancelled. A timer for each request would cost more than all the rest here."""
        while True:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            for exchange, task in list(self._readers.items()):
                if task and exchange.due and exchange.due < perf_counter():
                    del self._readers[exchange]
                    task.cancel()

    async def see_off(self) -> None:
        """granian waits only for requests whose clients are still there."""
        ends = perf_counter() + _SEE_OFF_SECONDS
        while self._traffic.in_flight and perf_counter() < ends:  # noqa: ASYNC110
            await asyncio.sleep(_LOOK_EVERY_SECONDS / 10)

    def _has_spare_place(self, scope: Any) -> bool:
        is_scrape: bool = scope["path"] == "/metrics"
        return is_scrape and self._traffic.in_flight < MAX_IN_FLIGHT + _KEPT_FOR_METRICS


class _Exchange:
    __slots__ = ("_readers", "_receive", "_scope", "_send", "due", "status")

    def __init__(self, scope: Any, receive: Any, send: Any, readers: _Readers, due: float) -> None:
        self._scope = scope
        self._receive = receive
        self._send = send
        self._readers = readers
        # When the body must have come. None once it has.
        self.due: float | None = due
        self.status = 500

    def send(self, message: Any) -> Awaitable[None]:
        if "status" in message:
            self.status = message["status"]
            cookie.add_to(message, self._scope)
        sending: Awaitable[None] = self._send(message)
        return sending

    async def receive(self) -> Any:
        if self.due is None:
            return await self._receive()
        task = self._readers[self] = asyncio.current_task()
        try:
            message = await self._receive()
        except asyncio.CancelledError:
            if self in self._readers or not task or task.uncancel():
                raise
            raise _SlowBodyError("The body came too slowly. Send it again.") from None
        finally:
            self._readers.pop(self, None)
        if message.get("more_body"):
            self.due += len(message["body"]) / _BODY_BYTES_A_SECOND
        elif message["type"] == "http.disconnect" and self._scope["method"] != "GET":
            raise PuzzleryError("The body ended early. Send it again.")
        else:
            self.due = None
        return message


async def _say_alive(send: Any) -> None:
    headers = [(b"content-type", b"text/plain"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"alive\n"})
