"""The cookie in which a browser keeps its token."""

from typing import Any

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie, MutableScopeHeaders
from litestar.types import Message, Scope

NAME = "puzzlery"
# The longest that browsers allow. Each page that is opened starts it again.
_LIFE_SECONDS = 400 * 24 * 60 * 60
_TO_SEND = "puzzlery.cookie"


def name(request: ASGIConnection[Any, Any, Any, Any]) -> str:
    """A host's ports share their cookies, and no other site may sign anyone out of the real one."""
    settings = request.app.state.settings
    if settings.developing:
        return f"{NAME}-dev-{request.url.port}"
    return f"{NAME}-demo" if settings.simulated else NAME


def remember(request: ASGIConnection[Any, Any, Any, Any], token: str | None) -> None:
    """Have the reply set the cookie, or clear it."""
    life = None if request.app.state.settings.developing else _LIFE_SECONDS
    request.scope["state"][_TO_SEND] = Cookie(
        name(request),
        value=token or "",
        max_age=life if token else 0,
        httponly=True,
        samesite="lax",
        secure=request.scope["scheme"] == "https",
    )


def add_to(message: Message, scope: Scope) -> None:
    """For the message that starts a reply."""
    if cookie := scope["state"].get(_TO_SEND):
        headers = MutableScopeHeaders.from_message(message)
        headers.add("set-cookie", cookie.to_header(header=""))
        headers["cache-control"] = "no-store"
