from litestar import Router, post

from puzzlery._players.guests import make_guest
from puzzlery._web import cookie
from puzzlery._web.request import SiteRequest
from puzzlery._wire import Me


@post("/guest", role="anyone", status_code=200)
async def ensure_player(request: SiteRequest) -> Me:
    if (player := request.viewer) is None:
        player, token = await make_guest(request.site, request.network)
        cookie.remember(request, token)
    return player.as_me()


internal = Router("/internal", route_handlers=[ensure_player], include_in_schema=False)
