"""Mounted on a demo site only."""

from litestar import get
from litestar.params import FromPath
from litestar.response import Redirect

from puzzlery._errors import NotFoundError
from puzzlery._players.store import player_by_token
from puzzlery._web import cookie
from puzzlery._web.request import SiteRequest


@get("/internal/demo/{token:str}", role="anyone", include_in_schema=False)
async def enter(request: SiteRequest, token: FromPath[str]) -> Redirect:
    async with request.site.database.connection() as connection:
        if await player_by_token(connection, token) is None:
            raise NotFoundError("This link is not this demo's. Use the one that it printed.")
    cookie.remember(request, token)
    return Redirect("/")
