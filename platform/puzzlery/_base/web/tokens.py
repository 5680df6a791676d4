"""Finding the caller's token in a request."""

from typing import Any

from litestar.connection import ASGIConnection

from puzzlery._base.web import cookie
from puzzlery._base.web.headers import header


def token_of(request: ASGIConnection[Any, Any, Any, Any]) -> str:
    """The token that the request's player was known by."""
    return bearer_token(request) or cookie.token_in_use(request)


def bearer_token(request: ASGIConnection[Any, Any, Any, Any]) -> str | None:
    scheme, _, token = header(request, b"authorization").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None
