from litestar import Router, get
from litestar.params import FromPath

from puzzlery._base.web.rendering import language_of
from puzzlery._base.wire.games import GameDetails, Games
from puzzlery._catalog.games.details import game_details
from puzzlery._catalog.games.listing import listed_games
from puzzlery._features.request import SiteRequest


@get("/games", role="anyone")
async def list_games(request: SiteRequest) -> Games:
    """The site's games, with what each offers for practice."""
    async with request.site.database.connection() as connection:
        return Games(await listed_games(connection, request.site, language_of(request)))


@get("/games/{game:str}", role="anyone")
async def get_game(request: SiteRequest, game: FromPath[str]) -> GameDetails:
    """One game, with its help and the JSON Schemas of its moves, results, views and settings."""
    async with request.site.database.connection() as connection:
        return await game_details(connection, request.site, game, language_of(request))


router = Router("/", route_handlers=[list_games, get_game], tags=["Games"])
