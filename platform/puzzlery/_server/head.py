"""Middleware that answers HEAD as GET would, without the body. litestar would say 405."""

from collections.abc import Awaitable
from typing import Any

from litestar.types import ASGIApp


def answering_head(inner: ASGIApp) -> ASGIApp:
    def app(scope: Any, receive: Any, send: Any) -> Awaitable[None]:
        if scope.get("method") != "HEAD":
            return inner(scope, receive, send)

        async def send_without_body(message: Any) -> None:
            if message["type"] == "http.response.start":
                await send(message)
                # The reply ends here, so that the client does not wait for a long download.
                await send({"type": "http.response.body", "body": b""})

        scope["method"] = "GET"
        return inner(scope, receive, send_without_body)

    return app
