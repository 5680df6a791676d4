"""Middleware that lets pages of the listed origins call the API. Other sites never get it.

Not litestar's CORS, which would open the pages and /internal as well, and which runs too late to
mark the replies of an overloaded site.
"""

from collections.abc import Awaitable, Collection
from typing import Any

from litestar.types import ASGIApp

# Set in the scope of a request that comes from a listed origin's page.
IS_FROM_PUBLISHER = "puzzlery.is_from_publisher"

_VARY = (b"vary", b"Origin")
_EXPOSED = (b"access-control-expose-headers", b"Retry-After, ETag, Content-Disposition")
_PREFLIGHT = [
    (b"access-control-allow-methods", b"GET, POST, PUT, PATCH, DELETE"),
    (b"access-control-allow-headers", b"Authorization, Content-Type, If-Match, If-None-Match"),
    (b"access-control-max-age", b"7200"),
]


def allowing_origins(inner: ASGIApp, origins: Collection[str]) -> ASGIApp:
    listed = frozenset(origin.encode() for origin in origins)

    async def app(scope: Any, receive: Any, send: Any) -> None:
        if not scope.get("path", "").startswith("/api/"):
            return await inner(scope, receive, send)
        sent = dict(scope["headers"])
        added = [_VARY]
        if (origin := sent.get(b"origin")) in listed and not _is_own(origin, sent):
            added += [(b"access-control-allow-origin", origin), _EXPOSED]
            if scope["method"] == "OPTIONS" and b"access-control-request-method" in sent:
                headers = added + _PREFLIGHT
                await send({"type": "http.response.start", "status": 204, "headers": headers})
                await send({"type": "http.response.body", "body": b""})
                return None
            # A browser sends cookies from a sibling domain or port. Only a token may speak for it.
            scope["headers"] = [each for each in scope["headers"] if each[0] != b"cookie"]
            scope[IS_FROM_PUBLISHER] = True

        def send_marked(message: Any) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *added]
            sending: Awaitable[None] = send(message)
            return sending

        return await inner(scope, receive, send_marked)

    return app


def _is_own(origin: bytes, sent: dict[bytes, bytes]) -> bool:
    """A site under a path of its publisher's has a listed origin itself, and needs its cookies."""
    if relation := sent.get(b"sec-fetch-site"):
        return relation == b"same-origin"
    return origin.partition(b"://")[2] == sent.get(b"host", b"").lower()
