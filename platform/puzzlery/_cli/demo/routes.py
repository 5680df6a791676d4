"""Mounted on a demo site only."""

from litestar import get
from litestar.params import FromPath
from litestar.response import Redirect

from puzzlery._base.errors import NotFoundError
from puzzlery._base.public_url import url
from puzzlery._base.web import cookie
from puzzlery._catalog.players.store import player_by_token
from puzzlery._features.request import SiteRequest
from puzzlery._server.extension import Extension


@get("/internal/demo/{token:str}", role="anyone", include_in_schema=False)
async def enter(request: SiteRequest, token: FromPath[str]) -> Redirect:
    async with request.site.database.connection() as connection:
        if await player_by_token(connection, token) is None:
            raise NotFoundError("This link is not this demo's. Use the one that it printed.")
    cookie.remember(request, token)
    return Redirect(url("/"))


extension = Extension([enter])
