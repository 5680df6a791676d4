"""Middleware that admits or sheds each request, and counts it. Keep it cheap."""

import logging
from bisect import bisect_left
from collections.abc import Awaitable
from time import perf_counter
from typing import Any

from litestar import Litestar, Request

from puzzlery._base.errors import PuzzleryError, UnavailableError
from puzzlery._base.web import cookie
from puzzlery._features.operations.traffic import NO_ROUTE, SECONDS, Traffic
from puzzlery._server.deadlines import Deadlines
from puzzlery._server.problems import send_problem

MAX_IN_FLIGHT = 1_000
# Extra places for /metrics, so that an overloaded site can still be watched.
_KEPT_FOR_METRICS = 16
# A body gets this long, and more for each byte that has come.
BODY_SECONDS = 20.0
_BODY_BYTES_A_SECOND = 10_000
# A body that has arrived is not refused because the site was slow to ask for it.
_LEAST_WAIT_SECONDS = 0.5
_BUSY = "The site is too busy just now. Try again shortly."
_METHODS = frozenset({"GET", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"})


_log = logging.getLogger("puzzlery.requests")


class _SlowBodyError(PuzzleryError):
    status = 408


class AdmissionMiddleware:
    def __init__(self, app: Litestar) -> None:
        self._app = app
        self._deadlines = Deadlines()
        self._traffic: Traffic = app.state.traffic
        self._logs_requests: bool = app.state.settings.log_requests

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        if scope["path"] == "/live":
            return await _say_alive(send)
        traffic = self._traffic
        if traffic.in_flight >= MAX_IN_FLIGHT and not self._has_spare_place(scope):
            traffic.shed += 1
            # The error page needs what litestar would have put in the scope.
            scope.update(app=self._app, litestar_app=self._app, state=scope.get("state", {}))
            return await send_problem(Request(scope, receive, send), UnavailableError(_BUSY))
        began = perf_counter()
        channels = _RequestChannels(scope, receive, send, self._deadlines, began + BODY_SECONDS)
        traffic.in_flight += 1
        try:
            await self._app(scope, channels.receive, channels.send)
        finally:
            seconds = perf_counter() - began
            traffic.in_flight -= 1
            method = scope["method"] if scope["method"] in _METHODS else "other"
            route = scope.get("path_template", NO_ROUTE)
            counts = traffic.requests[method, route, channels.status]
            counts[bisect_left(SECONDS, seconds)] += 1
            counts[-1] += seconds
            if self._logs_requests:
                facts = {"method": method, "route": route, "status": channels.status}
                facts["seconds"] = round(seconds, 4)
                _log.info("%s %s %d", method, route, channels.status, extra={"facts": facts})
        return None

    def _has_spare_place(self, scope: Any) -> bool:
        is_scrape: bool = scope["path"] == "/metrics"
        return is_scrape and self._traffic.in_flight < MAX_IN_FLIGHT + _KEPT_FOR_METRICS


class _RequestChannels:
    """One request's `receive` and `send`. It times the body, and notes the reply's status."""

    __slots__ = ("_body_due", "_deadlines", "_receive", "_scope", "_send", "status")

    def __init__(
        self, scope: Any, receive: Any, send: Any, deadlines: Deadlines, body_due: float
    ) -> None:
        self._scope = scope
        self._receive = receive
        self._send = send
        self._deadlines = deadlines
        # When the whole body must have arrived. None once it has.
        self._body_due: float | None = body_due
        self.status = 500

    def send(self, message: Any) -> Awaitable[None]:
        if "status" in message:
            self.status = message["status"]
            cookie.add_to(message, self._scope)
        sending: Awaitable[None] = self._send(message)
        return sending

    async def receive(self) -> Any:
        if self._body_due is None:
            return await self._receive()
        due = max(self._body_due, perf_counter() + _LEAST_WAIT_SECONDS)
        try:
            message = await self._deadlines.wait_for(self._receive(), due)
        except TimeoutError:
            raise _SlowBodyError("The body came too slowly. Send it again.") from None
        if message.get("more_body"):
            self._body_due += len(message["body"]) / _BODY_BYTES_A_SECOND
        elif message["type"] == "http.disconnect" and self._scope["method"] != "GET":
            raise PuzzleryError("The body ended early. Send it again.")
        else:
            self._body_due = None
        return message


async def _say_alive(send: Any) -> None:
    headers = [(b"content-type", b"text/plain"), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    await send({"type": "http.response.body", "body": b"alive\n"})
