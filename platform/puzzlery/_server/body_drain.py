"""Middleware that reads and discards the rest of a large body after an early reply.

Closing a connection that has unread bytes resets it. A proxy that is still sending the body would
then report 502 instead of our refusal.
"""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import Any

from litestar.types import ASGIApp

DRAIN_SECONDS = 2
# A proxy hands over a smaller body in one write.
_LARGE_BYTES = 4_096


def draining_bodies(inner: ASGIApp) -> ASGIApp:
    def app(scope: Any, receive: Any, send: Any) -> Awaitable[None]:
        if scope["type"] == "http" and scope["method"] != "GET" and _is_large(scope):
            return _answer_then_drain(inner, scope, receive, send)
        return inner(scope, receive, send)

    return app


def _is_large(scope: Any) -> bool:
    for name, value in scope["headers"]:
        if name == b"content-length":
            return int(value) > _LARGE_BYTES
    return False


async def _answer_then_drain(inner: ASGIApp, scope: Any, receive: Any, send: Any) -> None:
    has_more = True

    async def read() -> Any:
        nonlocal has_more
        message = await receive()
        has_more = message.get("more_body", False)
        return message

    await inner(scope, read, send)
    with suppress(TimeoutError):
        async with asyncio.timeout(DRAIN_SECONDS):
            while has_more:
                await read()
