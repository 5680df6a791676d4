"""Reading one header of a request."""

from typing import Any

from litestar.connection import ASGIConnection


def header(request: ASGIConnection[Any, Any, Any, Any], name: bytes) -> str:
    """Its first value, or an empty string. Far quicker than building `request.headers`."""
    for sent, value in request.scope["headers"]:
        if sent == name:
            return value.decode("latin-1")
    return ""


def accepts_gzip(request: ASGIConnection[Any, Any, Any, Any]) -> bool:
    return "gzip" in header(request, b"accept-encoding")
