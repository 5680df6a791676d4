"""Who may call a route. Each one names its `role`, or "anyone"; one that does not is refused."""

import hmac
from collections.abc import Sequence
from typing import Any, cast

from litestar.connection import ASGIConnection

from puzzlery._base.errors import ForbiddenError, PuzzleryError, UnauthorizedError
from puzzlery._base.web import cookie
from puzzlery._base.web.addresses import own_hosts
from puzzlery._base.web.headers import header
from puzzlery._base.web.rendering import PRODUCTION
from puzzlery._base.web.tokens import bearer_token
from puzzlery._catalog.catalog import Catalog
from puzzlery._catalog.players.player import AUTOMATION, Player
from puzzlery._catalog.players.store import players_and_production
from puzzlery._catalog.revisions.store import Revision
from puzzlery._features.request import NO_TOKEN, SiteRequest
from puzzlery._features.site import Site
from puzzlery._server.cross_origin import IS_FROM_PUBLISHER

_READS = frozenset({"GET", "HEAD", "OPTIONS"})


async def guard(request: ASGIConnection[Any, Any, Any, Any]) -> None:
    """Runs before the body is read.

    Not a litestar guard, because litestar copies the handler for every guarded request.
    """
    scope = request.scope
    method = scope.get("method")
    if method == "OPTIONS":
        return
    if "\0" in scope["path"] or b"%00" in scope["query_string"]:
        raise _nul_refusal(request)
    site: Site = request.app.state["site"]
    if (token := bearer_token(request)) is not None:
        player: Player | None = await _bearer_player(site, request, token)
    else:
        if method not in _READS and IS_FROM_PUBLISHER not in scope:
            _refuse_other_sites(request)
        player = await _cookie_player(site, request) if header(request, b"cookie") else None
    scope["user"] = player
    options = scope["route_handler"].opt
    if options.get("has_identity") and method in _READS:
        await cast(SiteRequest, request).production()
    role = options["role"]
    if role != "anyone":
        if player is None:
            raise UnauthorizedError(NO_TOKEN)
        if role not in player.roles:
            raise ForbiddenError(f"This needs the {role} role. An admin can grant it.")
    if player is not None and player is not AUTOMATION and method not in _READS:
        site.rate_limits.count_write(player.id)


async def _look_up(catalog: Catalog, tokens: Sequence[str]) -> list[tuple[Player | None, Revision]]:
    async with catalog.database.busy_connection() as connection:
        players, revision_id = await players_and_production(connection, tokens)
        production = await catalog.revisions.as_production(connection, revision_id)
    return [(player, production) for player in players]


async def _bearer_player(
    site: Site, request: ASGIConnection[Any, Any, Any, Any], token: str
) -> Player:
    admin_token = site.settings.admin_token
    if admin_token and hmac.compare_digest(token.encode(), admin_token.encode()):
        return AUTOMATION
    player, request.scope["state"][PRODUCTION] = await site.batched(_look_up, token)
    if player is None:
        raise UnauthorizedError("This token is not known here, or was revoked.")
    return player


async def _cookie_player(site: Site, request: ASGIConnection[Any, Any, Any, Any]) -> Player | None:
    # Static files are the same for everyone, and should not wait for the database.
    if request.scope["path"].startswith(("/static/", "/builds/")):
        return None
    for token in cookie.tokens(request):
        player, request.scope["state"][PRODUCTION] = await site.batched(_look_up, token)
        if player is not None:
            cookie.note_in_use(request, token)
            # Only pages renew the cookie. A slow API call could put an old token back after a
            # sign-in.
            if "text/html" in request.headers.get("accept", ""):
                cookie.remember(request, token)
            return player
    return None


def _refuse_other_sites(request: ASGIConnection[Any, Any, Any, Any]) -> None:
    """A browser says where a write comes from. A program sends neither header."""
    headers = request.headers
    if (relation := headers.get("sec-fetch-site")) is not None:
        is_ours = relation in ("same-origin", "none")
    elif (origin := headers.get("origin")) is not None:
        is_ours = any(_names_host(origin, host) for host in own_hosts(request))
    else:
        is_ours = True
    if not is_ours:
        raise ForbiddenError("A write that comes from another site needs a bearer token.")


def _names_host(origin: str, host: str) -> bool:
    return origin.partition("://")[2].lower() == host.lower() != ""


def _nul_refusal(request: ASGIConnection[Any, Any, Any, Any]) -> PuzzleryError:
    given = [*request.path_params.items(), *request.query_params.multi_items()]
    field = next((name for name, value in given if "\0" in str(value)), "query")
    return PuzzleryError(f"{field}: text cannot hold a NUL character.", field=field)
