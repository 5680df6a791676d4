"""The site's own addresses: whole ones, and those that a request asks to be sent back to."""

from typing import Any

from litestar.connection import ASGIConnection

from puzzlery._base.public_url import PublicURL, url
from puzzlery._base.web.headers import header


def full_url(request: ASGIConnection[Any, Any, Any, Any], path: str) -> str:
    """With the scheme and host, for use away from the site. Like `url`, it takes a plain path."""
    return origin_of(request) + url(path)


def origin_of(request: ASGIConnection[Any, Any, Any, Any]) -> str:
    public: PublicURL | None = request.app.state.settings.public_url
    return public.origin if public else f"{request.scope['scheme']}://{header(request, b'host')}"


def own_hosts(request: ASGIConnection[Any, Any, Any, Any]) -> list[str]:
    """The names that a browser may know the site by. A proxy may have changed the request's."""
    public: PublicURL | None = request.app.state.settings.public_url
    return list(dict.fromkeys([header(request, b"host"), *([public.host] if public else [])]))


def own_address(given: str) -> str | None:
    """The address if it is a path on this site, and otherwise None. It has yet to pass `url`."""
    # Browsers read `//host` and `/\host` as another site, even with a tab or a line break inside.
    is_path = given[:1] == "/" and given[1:2] not in ("/", "\\")
    return given if is_path and given.isprintable() and given.isascii() else None
