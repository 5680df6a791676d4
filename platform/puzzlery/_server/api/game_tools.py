"""A route for each tool of each installed game, so that the API's reference has their shapes."""

import datetime as dt
from typing import Annotated, Any

from litestar import Router, post
from litestar.handlers import HTTPRouteHandler
from litestar.params import Body

from puzzlery._base.errors import InvalidError
from puzzlery._base.games import AnyGame, GameCode, installed, working
from puzzlery._catalog.players.rate_limits import Limit
from puzzlery._features.request import SiteRequest
from puzzlery._play.plays import gates
from puzzlery._rules.games.bodies import Lists
from puzzlery_games import Tool, ToolError

MAX_TOOL_BYTES = 1024 * 1024
TOOL_CALLS = Limit("uses of a tool from this address", 240, dt.timedelta(minutes=1))


def tools() -> Router:
    handlers = [
        _handler(slug, game, name, tool)
        for slug in installed()
        if (game := working(slug))
        for name, tool in game.tools.items()
    ]
    return Router("/", route_handlers=handlers, tags=["Tools"])


def _handler(slug: str, game: AnyGame, name: str, tool: Tool) -> HTTPRouteHandler:
    def answer(data: Any, lists: Lists) -> Any:
        with GameCode(game, f"the tool {name}"):
            return tool.answer(data, lists)

    async def ask(request: SiteRequest, data: Any) -> Any:
        site = request.site
        await site.rate_limits.count(TOOL_CALLS, request.network)
        async with site.database.connection() as connection:
            content = (await site.revisions.production(connection)).content
        content.config(slug)
        gates.refuse_if_locked(site, content, request.viewer, slug)
        try:
            return await site.workers.tools(answer, data, await site.dictionaries.current())
        except ToolError as error:
            raise InvalidError(str(error), field=error.field) from None

    ask.__name__ = f"ask_{slug}_{name}".replace("-", "_")
    ask.__doc__ = tool.request_type.__doc__ or f"The {name} tool of {slug}."
    ask.__annotations__ |= {"data": Annotated[tool.request_type, Body()], "return": tool.reply_type}
    route = post(
        f"/games/{slug}/tools/{name}",
        role="anyone",
        status_code=200,
        request_max_body_size=MAX_TOOL_BYTES,
    )
    return route(ask)
