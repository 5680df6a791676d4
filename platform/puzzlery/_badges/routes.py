from litestar import Router, get

from puzzlery._badges.showing import own_badges
from puzzlery._badges.wire import Badges
from puzzlery._web.request import SiteRequest


@get("/me/badges", role="player")
async def get_my_badges(request: SiteRequest) -> Badges:
    """Your badges and those still to earn, each with how rare it is."""
    async with request.site.database.connection() as connection:
        return await own_badges(connection, request.site, request.player.id)


router = Router("/", route_handlers=[get_my_badges], tags=["Stats"])
