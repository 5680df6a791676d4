"""Middleware for a site that is under a path, such as /puzzles. Routes never see that part."""

from typing import Any

from litestar.types import ASGIApp

from puzzlery._base.public_url import base_path


def under_path(inner: ASGIApp, path: str) -> ASGIApp:
    """A request without the path is answered too, as from a health check or the command line."""
    folder = f"{path}/"

    async def app(scope: Any, receive: Any, send: Any) -> None:
        asked = scope.get("path", "")
        if asked == path or asked.startswith(folder):
            scope["path"] = asked.removeprefix(path) or "/"
        before = base_path.set(path)
        try:
            await inner(scope, receive, send)
        finally:
            base_path.reset(before)

    return app
