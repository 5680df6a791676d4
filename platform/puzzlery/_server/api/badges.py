from litestar import Router, get

from puzzlery._base.wire.badges import Badges
from puzzlery._features.request import SiteRequest
from puzzlery._results.badges.showing import own_badges


@get("/me/badges", role="player")
async def get_my_badges(request: SiteRequest) -> Badges:
    """Your badges and those still to earn, each with how rare it is."""
    async with request.site.database.connection() as connection:
        return await own_badges(connection, request.site, request.site.rarity, request.player.id)


router = Router("/", route_handlers=[get_my_badges], tags=["Stats"])
