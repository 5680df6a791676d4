"""Finding the caller's token in a request."""

from typing import Any

from litestar.connection import ASGIConnection

from puzzlery._base.web import cookie


def token_of(request: ASGIConnection[Any, Any, Any, Any]) -> str:
    """The token that the request's player was known by."""
    return bearer_token(request) or cookie.token_in_use(request)


def bearer_token(request: ASGIConnection[Any, Any, Any, Any]) -> str | None:
    # Reading the one header is far quicker than building `request.headers`.
    sent = next(
        (value for name, value in request.scope["headers"] if name == b"authorization"), b""
    )
    scheme, _, token = sent.decode("latin-1").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None
