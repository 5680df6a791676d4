"""Who may call a route. Each one names its `role`, or "anyone"; one that does not is refused."""

import hmac
from typing import Any

from litestar.connection import ASGIConnection
from litestar.handlers import BaseRouteHandler

from puzzlery._errors import ForbiddenError, PuzzleryError, UnauthorizedError
from puzzlery._players.player import AUTOMATION, Player
from puzzlery._players.store import player_by_token
from puzzlery._site.site import Site
from puzzlery._web.request import NO_TOKEN

_READS = frozenset({"GET", "HEAD", "OPTIONS"})


async def guard(request: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
    """Runs before the body is read."""
    scope = request.scope
    method = scope.get("method")
    if method == "OPTIONS":
        return
    _refuse_nul(request)
    site: Site = request.app.state.site
    player = scope["user"] = await _identify(site, request.headers.get("authorization"))
    role = handler.opt["role"]
    if role != "anyone":
        if player is None:
            raise UnauthorizedError(NO_TOKEN)
        if role not in player.roles:
            raise ForbiddenError(f"This needs the {role} role. An admin can grant it.")
    if player is not None and player is not AUTOMATION and method not in _READS:
        site.rate_limits.count_write(player.id)


async def _identify(site: Site, authorization: str | None) -> Player | None:
    scheme, _, token = (authorization or "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    token = token.strip()
    admin_token = site.settings.admin_token
    if admin_token and hmac.compare_digest(token.encode(), admin_token.encode()):
        return AUTOMATION
    async with site.database.connection() as connection:
        player = await player_by_token(connection, token)
    if player is None:
        raise UnauthorizedError("This token is not known here, or was revoked.")
    return player


def _refuse_nul(request: ASGIConnection[Any, Any, Any, Any]) -> None:
    if "\0" in request.scope["path"] or b"%00" in request.scope["query_string"]:
        given = [*request.path_params.items(), *request.query_params.multi_items()]
        field = next((name for name, value in given if "\0" in str(value)), "query")
        raise PuzzleryError(f"{field}: text cannot hold a NUL character.", field=field)
