"""The cookie in which a browser keeps its token."""

from typing import Any

from litestar.connection import ASGIConnection
from litestar.datastructures import Cookie, MutableScopeHeaders
from litestar.types import Message, Scope

from puzzlery._base.public_url import base_path

NAME = "puzzlery"
# The longest that browsers allow. Each page that is opened starts it again.
_LIFE_SECONDS = 400 * 24 * 60 * 60
_TO_SEND = "puzzlery.cookies"
_IN_USE = "puzzlery.token"
# Each costs a look-up, and a request may bring any number of cookies.
_MOST_TRIED = 4

_Request = ASGIConnection[Any, Any, Any, Any]


def name(request: _Request) -> str:
    """A host's ports share their cookies, so each site on them needs a name of its own.

    It has the port and path as well as the site's id, because a copy from a backup has the same id.
    """
    if request.app.state.settings.developing:
        return f"{NAME}-dev-{request.url.port}"
    port = request.headers.get("host", "").rpartition(":")[2]
    named = _site_name(request) + (f"-{port}" if port.isascii() and port.isdigit() else "")
    return named + base_path.get().replace("/", "-")


def tokens(request: _Request) -> list[str]:
    """Those that may be this site's, with the likeliest first."""
    cookies, names = request.cookies, [name(request)]
    if not request.app.state.settings.developing:
        # Players stay signed in when a site moves to another port, or comes from release 0.1.
        names += [each for each in cookies if each.startswith(_site_name(request))]
        names = [*names[:_MOST_TRIED], _released_name(request)]
    return list(dict.fromkeys(cookies[each] for each in names if cookies.get(each)))


def note_in_use(request: _Request, token: str) -> None:
    request.scope["state"][_IN_USE] = token


def token_in_use(request: _Request) -> str:
    """The one among `tokens` that the player was known by, or an empty string."""
    token: str = request.scope["state"].get(_IN_USE, "")
    return token


def remember(request: _Request, token: str) -> None:
    """Have the reply set the cookie."""
    life = None if request.app.state.settings.developing else _LIFE_SECONDS
    request.scope["state"][_TO_SEND] = [_cookie(request, name(request), token, life)]


def forget(request: _Request, token: str) -> None:
    """Have the reply clear the cookie, if it holds this token."""
    request.scope["state"][_TO_SEND] = [
        _cookie(request, each, "", 0)
        for each in (name(request), _released_name(request))
        if request.cookies.get(each) == token
    ]


def add_to(message: Message, scope: Scope) -> None:
    """For the message that starts a reply."""
    for cookie in scope["state"].get(_TO_SEND, ()):
        headers = MutableScopeHeaders.from_message(message)
        headers.add("set-cookie", cookie.to_header(header=""))
        headers["cache-control"] = "no-store"


def _released_name(request: _Request) -> str:
    return f"{NAME}-demo" if request.app.state.settings.simulated else NAME


def _site_name(request: _Request) -> str:
    return f"{_released_name(request)}-{request.app.state.cookie_id}"


def _cookie(request: _Request, key: str, value: str, seconds: int | None) -> Cookie:
    return Cookie(
        key,
        value=value,
        path=base_path.get() or "/",
        max_age=seconds,
        httponly=True,
        samesite="lax",
        secure=request.scope["scheme"] == "https",
    )
