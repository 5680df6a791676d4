from litestar import Router, delete, put

from puzzlery._errors import InvalidError
from puzzlery._players.store import lock_players, player_by_id
from puzzlery._social import store
from puzzlery._social.reports import routes as reports
from puzzlery._web.request import Id, SiteRequest

MAX_FOLLOWED = 1_000


@put("/me/following/{id:int}", role="player", status_code=204)
async def follow(request: SiteRequest, id: Id) -> None:
    """Follow a player, to see them on a board with `among=following`."""
    me = request.player.id
    if id == me:
        raise InvalidError("You cannot follow yourself.", field="id")
    async with request.site.database.transaction() as connection:
        await player_by_id(connection, id)
        await lock_players(connection, [me])
        if len({id, *await store.followed_by(connection, me)}) > MAX_FOLLOWED:
            raise InvalidError(f"You can follow at most {MAX_FOLLOWED:,} players.", field="id")
        await store.follow(connection, me, id)


@delete("/me/following/{id:int}", role="player")
async def unfollow(request: SiteRequest, id: Id) -> None:
    """Stop following a player."""
    async with request.site.database.connection() as connection:
        await store.unfollow(connection, request.player.id, id)


router = Router("/", route_handlers=[follow, unfollow, *reports.api], tags=["Players"])
